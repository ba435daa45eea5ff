#!/usr/bin/env bash
# Plays in a real window with keys and mouse: from the menu to moving, building and firing.
# The keyboard is French and there is no sound card. The game is asked how things stand through its own console.
if [ -z "${FRAY_OWN_DISPLAY:-}" ]; then
    FRAY_OWN_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1280x720x24 -noreset' "$0" "$@"
fi
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"

# X's numbers for keys by their place. On this layout the one called W here types a Z.
KEY_W=25 KEY_1=10 KEY_4=13 KEY_5=14
setxkbmap fr
mkdir fray
printf 'graphics = potato\nresolution = 0.3\n' >fray/settings.ini
ALSOFT_DRIVERS=none "$fray" >answers 2>messages &
game=$!
trap 'kill "$game" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

# What is typed before the console has opened is lost, so this may take a few tries.
is_answered() {
    local wanted=$(($(wc -l <answers) + 1))
    xdotool sleep 0.3 type "$1"
    xdotool key Return
    for _ in {1..30}; do
        [ "$(wc -l <answers)" -lt "$wanted" ] || return 0
        sleep 0.1
    done
    return 1
}

# Runs a query in the console. When it has been answered, all earlier input has been taken too.
ask() {
    xdotool key F1
    eventually is_answered "$1"
    xdotool key F1
}

field() {
    tail -n 1 answers | jq "$1"
}

player_is() {
    ask "get player"
    [ "$(field "$1")" = true ]
}

# usage: hold_until "INPUT DOWN" "INPUT UP" CONDITION
hold_until() {
    # shellcheck disable=SC2086 # Each is several words.
    xdotool sleep 0.4 $1 sleep 0.9 $2 sleep 0.3 && player_is "$3"
}

eventually grep -q "Playing in silence: no sound device" messages
xdotool mousemove 240 306
ask stats # Its first key also leaves the title.
[ "$(field .players)" = 12 ] || fail "no match runs behind the menu"

xdotool click 1
in_a_match() {
    ask stats
    [ "$(field .players)" = 16 ]
}
eventually in_a_match

# Among bots on a random island, a slow machine's player would be fragged or fall before the end.
xdotool key F1
eventually is_answered stats
xdotool type "arena flat bots=0"
xdotool key Return
eventually is_answered stats
xdotool key F1
[ "$(field .players)" = 1 ] || fail "the console did not start another match"
eventually player_is '.alive and .blocks == 900 and .mp == 100'
start=$(field '.pos[0]')

eventually hold_until "keydown $KEY_W" "keyup $KEY_W" ".pos[0] > $start + 1"
eventually hold_until "mousemove_relative 0 60" "mousemove_relative 0 60" '.aim[1] < -0.5'

eventually hold_until "key $KEY_4" "sleep 0" '.weapon == "block-tool"'
eventually hold_until "click 1" "sleep 0" '.blocks < 900'
left=$(field .blocks)
eventually hold_until "key $KEY_5" "sleep 0" '.weapon == "wall"'
eventually hold_until "click 1" "sleep 0.6" ".blocks < $left - 20"

eventually hold_until "key $KEY_1" "sleep 0" '.weapon == "sparkstream"'
eventually hold_until "mousedown 1" "sleep 0.6 mouseup 1" '.mp < 95 and .blocks_destroyed > 0'

xdotool key F1
eventually is_answered "set fov"
xdotool type "set fov 77"
xdotool key Return
xdotool type quit
xdotool key Return
eventually grep -qx "fov = 77" fray/settings.ini
wait "$game" || fail "the game ended with status $?: $(cat messages)"
