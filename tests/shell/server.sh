#!/usr/bin/env bash
# The dedicated server as a host runs it, with scripted clients, in real time on loopback.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"
server=$fray-server

! ldd "$server" | grep -E 'SDL|GL|openal' || fail "the server needs graphics or sound"
expect 0 "usage: fray-server [--bind" "$server" --help
expect 2 "--port must be" "$server" --port 70000
echo "pasword = secret" >typo.ini
expect 1 'typo.ini: line 1: there is no setting "pasword": the nearest are password' "$server" --bind 127.0.0.1 --port 0 --config typo.ini
echo "version = 2" >later.ini
expect 1 "later.ini: line 1: it is version 2" "$server" --bind 127.0.0.1 --port 0 --config later.ini
expect 0 '{"server_name":"Zoë #1"}' "$server" --bind 127.0.0.1 --port 0 --config "$root/tests/samples/server-v1.ini" \
    --exec - <<<$'set server_name\nquit'

mkdir etc
cp "$root/tests/samples/map-v1.fray" etc/mine.fray
{
    grep -v '^map' "$root/deploy/server.ini"
    printf 'password = open sesame\nteam_size = 2\nmap = missing.vxl\nmap = mine\nmap = later.vxl\n'
} >etc/server.ini
printf 'record first.replay\ntick 3\nrecord\nrecord match.replay\nfill 5 10 5 6 11 6 placed\n' >start.txt
"$server" --bind 127.0.0.1 --port 0 --config etc/server.ini --exec start.txt <<<$'nonsense\nnet' >answers 2>log &
pid=$!
trap 'kill "$pid" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
eventually test -s answers
address=127.0.0.1:$(jq .port answers)
expect 1 "Address already in use" "$server" --bind 127.0.0.1 --port "${address#*:}"
expect 1 "-:1: $address: this server needs a password" "$fray" run - <<<"connect $address"

expect 0 '"alive":true' "$fray" run - <<SCRIPT
set name Zoë
connect $address "password=open sesame"
block 5 11 6
expect kind == placed
block 10 127 10
expect kind == placed
say hello there
input player forward=1
tick 180
get player
expect vel.x > 0
stats
expect players == 4
SCRIPT

eventually grep -q "Zoë left: disconnected" log
kill -TERM "$pid"
wait "$pid" || fail "SIGTERM gave status $?"
for words in "Passing over a map: missing.vxl" "map later.vxl is not in etc" 'there is no command "nonsense"' \
    "Zoë joined" "<Zoë> hello there" Stopping; do
    grep -qF "$words" log || fail "the log lacks \"$words\": $(cat log)"
done
expect 0 '"cut_short":false' "$fray" replay match.replay --verify
expect 0 '"cut_short":false' "$fray" replay first.replay --verify
expect 1 "start.txt: this is not a Fray replay" "$fray" replay start.txt --verify
