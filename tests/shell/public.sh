#!/usr/bin/env bash
# An account service and a game server of its fleet, with a real SMTP server and a mock of Agones' sidecar.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"
server=$fray-server
declare -A pids ports inputs
trap 'kill "${pids[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
export FRAY_FLEET_SECRET=0123456789abcdef

# usage: start NAME PORT [FLAG...]   It reads NAME.ini.
start() {
    local input
    rm -f "$1.in" "$1.out"
    mkfifo "$1.in"
    exec {input}<>"$1.in"
    inputs[$1]=$input
    "$server" --bind 127.0.0.1 --port "$2" --config "$1.ini" "${@:3}" <"$1.in" >"$1.out" 2>"$1.err" &
    pids[$1]=$!
    tell "$1" net
    eventually test -s "$1.out"
    ports[$1]=$(jq .port "$1.out")
}
tell() { echo "$2" >&"${inputs[$1]}"; }
ask() { curl --silent --noproxy '*' --write-out '\n%{http_code}\n' "127.0.0.1:${ports[$1]}$2" "${@:3}"; }
says() { grep -q -- "$1" <<<"$(ask "${@:2}")"; }
sign_up() { ask desk /register -d "name=$1" --data-urlencode "address=$2" -d password=purl-two "${@:3}"; }
play() { "$fray" run - <<<"login $url Purl purl-three"$'\n'"connect 127.0.0.1:${ports[$1]}"$'\n'"$2"; }

echo "account_url = https://a.example" >half.ini
expect 1 "takes account_url, account_key and fleet_secret" "$server" --bind 127.0.0.1 --port 0 --config half.ini
expect 1 "no/such.db: cannot be opened" "$server" --bind 127.0.0.1 --port 0 --accounts no/such.db

touch down mail calls
/usr/bin/python3 "$root/tests/shell/neighbours.py" >neighbours &
pids[neighbours]=$!
eventually test -s neighbours
common=$'map = flat\nteam_size = 1\nbehind_proxy = on'
printf '%s\n' "$common" "smtp_url = smtp://127.0.0.1:$(jq .smtp neighbours)" "mail_from = fray@example.org" >desk.ini
start desk 0 --accounts accounts.db
url=http://127.0.0.1:${ports[desk]}
printf '%s\n' "$common" "account_url = $url" "$(grep -o 'account_key = .*' desk.err)" >game.ini
AGONES_SDK_HTTP_PORT=$(jq .sidecar neighbours) start game 0

expect 0 'value="&#34;&#62;&#60;b&#62;"' sign_up '"><b>' a@example.org
expect 0 "does not look like" sign_up Purl $'a@example.org\r\nBcc: b@example.org'
expect 0 "Check your mail" sign_up Purl purl@example.org -H "Host: elsewhere.example"
eventually grep -q "will be tried again" desk.err
eventually grep -q "sidecar does not answer" game.err

# The sign-up outlasts both the mail server's outage and a kill.
restart_desk() {
    kill -KILL "${pids[desk]}"
    wait "${pids[desk]}" 2>/dev/null || true
    "$@"
    start desk "${ports[desk]}" --accounts accounts.db
}
echo "clock_skip_s = 60" >>desk.ini
restart_desk rm down
eventually grep -q "^$url/confirm?token=" mail
token=$(grep -o 'token=[0-9a-f]*' mail)
! grep -q "${token#*=}" accounts.db desk.err || fail "the token is kept in the clear"
expect 0 "Confirm my account" ask desk "/confirm?$token"
expect 0 "Welcome, <b>Purl" ask desk /confirm -d "$token"
expect 0 "used already" ask desk /confirm -d "$token"
expect 0 "Check your mail" sign_up Other Purl@example.org
eventually grep -q "belongs to the account Purl" mail

expect 0 "If <b>purl@example.org</b> has an account" ask desk /reset -d address=purl@example.org -H "X-Forwarded-For: 10.0.0.8"
eventually grep -q "^$url/password?token=" mail
token=$(grep -o 'password?token=[0-9a-f]*' mail)
expect 0 "Use this password" ask desk "/$token"
expect 0 "8 to 127 bytes" ask desk /password -d "${token#*\?}&password=short"
expect 0 "Purl</b> has a new password" ask desk /password -d "${token#*\?}&password=purl-three"
expect 0 "used already" ask desk /password -d "${token#*\?}&password=purl-four"

eventually says node.example:7777 desk /api/servers
expect 0 '"address":"node.example:7777"' "$fray" run - <<<"servers $url"
expect 1 "needs an account. Log in, or make one at $url/register" "$fray" run - <<<"connect 127.0.0.1:${ports[game]}"
# REG-3
expect 0 '"role":"client"' play game $'team 0\ntick 10\nnet'
grep -q "Purl joined to watch" game.err || fail "a new account could not watch"
! grep -q Seated game.err || fail "a new account played"
eventually grep -q "/allocate 200" calls
tell desk "set clock_skip_s 1260"
tell game "set clock_skip_s 1260"
is_ready_again() { [ "$(grep -c '/ready 200' calls)" -gt 1 ]; }
eventually is_ready_again
expect 0 '"role":"client"' play game net
eventually says "^fray_unstored_deeds 0" game /metrics
grep -q "Seated Purl" game.err || fail "after 20 minutes, the account could not play"

# A ban made while the service is down is held, stored when it is back, and then holds everywhere.
ban_meanwhile() {
    tell game "ban purl wool theft"
    eventually says "^fray_unstored_deeds 1" game /metrics
    eventually grep -q "held here until" game.err
    tell game bans
    eventually grep -q '"bans":.{"name":"Purl","reason":"wool theft, by the host"' game.out
}
echo "clock_skip_s = 1260" >>desk.ini
restart_desk ban_meanwhile
kill -TERM "${pids[game]}"
wait "${pids[game]}" || fail "SIGTERM gave status $?"
grep -q "/health 200" calls || fail "no health was reported"
[ "$(tail -n 1 calls)" = "/shutdown 200" ] || fail "the sidecar heard: $(cat calls)"
! says node.example desk /api/servers || fail "a server that has stopped is listed"
expect 1 "banned for 23 h: wool theft, by the host" play desk ""
expect 0 403 ask desk /api/report -d AAAA

for number in 1 2 3 4 5; do
    expect 0 "name is taken" sign_up Purl "$number@example.org"
done
expect 0 429 sign_up Purl 6@example.org
expect 0 "name is taken" sign_up Purl 6@example.org -H "X-Forwarded-For: 127.0.0.1, 10.0.0.9"
eventually says 429 desk /api/login -d "name=Purl&password=guess"
expect 0 ok ask desk /healthz
expect 0 'fray_tick_seconds_bucket{le="+Inf"}' ask desk /metrics
