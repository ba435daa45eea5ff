#!/usr/bin/env bash
# The Workshop as its own program: work that was never saved outlives a kill.
if [ -z "${FRAY_OWN_DISPLAY:-}" ]; then
    FRAY_OWN_DISPLAY=1 exec xvfb-run -n 150 -a -s '-screen 0 1280x720x24 -noreset' "$0" "$@"
fi
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"
export ALSOFT_DRIVERS=null

mkdir fray
printf 'graphics = potato\nresolution = 0.25\nmusic = off\n' >fray/settings.ini
echo '{"version": 1, "bones": 3}' >bad.body
expect 1 'bad.body: "bones" must be an object' "$fray" workshop bad.body

# usage: press_for FILE KEY...   Keys are lost until the window is there.
press_for() {
    xdotool mousemove 640 4 key --delay 300 "${@:2}" sleep 0.5
    [ -e "$1" ]
}

"$fray" workshop 2>messages &
game=$!
trap 'kill -KILL "$game" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
eventually press_for fray/workshop/autosave-1.json n
kill -KILL "$game"
wait "$game" || true

"$fray" workshop 2>messages &
game=$!
eventually press_for fray/bodies/hellion.body Return ctrl+s
[ "$(jq '.clips.idle.Hips | length' fray/bodies/hellion.body)" -gt 2 ] || fail "the new key was lost"
expect 0 '"clips"' "$fray" info fray/bodies/hellion.body
eventually test ! -e fray/workshop/autosave-1.json
