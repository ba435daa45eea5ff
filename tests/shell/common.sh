#!/usr/bin/env bash
# What the shell tests share. They are given the path of `fray`, and work in a folder of their own.
set -euo pipefail

export fray=$1 root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# usage: expect STATUS WORDS COMMAND...   The words must be in what it prints to stderr, or to stdout if it succeeds.
expect() {
    local status=0 wanted=$1 words=$2
    "${@:3}" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || fail "${*:3}: status $status, not $wanted: $(cat err)"
    [ "$status" = 0 ] || [ ! -s out ] || fail "${*:3}: a failure printed to stdout"
    grep -qF -- "$words" "$([ "$status" = 0 ] && echo out || echo err)" || fail "${*:3}: no \"$words\" in: $(cat out err)"
}

# Waits up to a minute for a command to succeed, so that a slow machine only takes longer.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "never: $*; $(tail -n 3 answers messages log ./*.err 2>/dev/null)"
        sleep 0.1
    done
}
