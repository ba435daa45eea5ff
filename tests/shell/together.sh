#!/usr/bin/env bash
# Two game windows, each on a display of its own, see each other build.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"

echo "arena flat bots=0" >start.txt
"$fray-server" --bind 127.0.0.1 --port 0 --exec start.txt <<<net >answers 2>log &
pid=$!
trap 'kill "$pid" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
eventually test -s answers

# usage: builder NAME DISPLAY   Raises a wall, waits for the other's, and draws what it sees.
builder() {
    mkdir -p "$1/fray"
    printf 'name = %s\nresolution = 0.25\ngraphics = low\n' "$1" >"$1/fray/settings.ini"
    XDG_CONFIG_HOME=$scratch/$1 ALSOFT_DRIVERS=null xvfb-run -a -n "$2" -s '-screen 0 1280x720x24' \
        "$fray" play arena --connect "127.0.0.1:$(jq .port answers)" --exec - >"$1.out" 2>"$1.err"
}

has_seen_both() {
    echo $'tick 6\nstats'
    [ "$(tail -n 1 "$1.out" | jq .blocks)" = $((2621440 + 2 * 48)) ]
}

# A client that waits for its next line sends nothing, so it is kept ticking.
while_ticking() {
    echo "tick 6"
    "$@"
}

orders() {
    eventually grep -q "$1 joined" log
    printf 'tick 60\naim player 153 -99 153\ninput player slot=4\ntick 30\ninput player fire=1\ntick 40\n'
    eventually has_seen_both "$1"
    touch "$1.done"
    eventually while_ticking test -e a.done -a -e b.done
    printf 'screenshot %s.png 320 180\n' "$1"
}

touch a.out b.out
{ orders a && echo quit; } | builder a 120 &
first=$!
{ orders b && echo quit; } | builder b 130 || fail "b: $(cat b.err)"
wait "$first" || fail "a: $(cat a.err)"
[ -s a.png ] || fail "a drew nothing"
! grep -q unseen a.err b.err || fail "there was no window"
