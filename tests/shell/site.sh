#!/usr/bin/env bash
# What the dedicated server gives to a browser, and what it must not, with and without TLS.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"
server=$fray-server
pid=
trap 'kill $pid 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

# usage: configure SETTING...
configure() {
    printf '%s\n' "map = flat" "team_size = 1" "$@" >etc/server.ini
}

start() {
    rm -f answers
    "$server" --bind 127.0.0.1 --port 0 --config etc/server.ini <<<net >answers 2>log &
    pid=$!
    eventually test -s answers
    port=$(jq .port answers)
}

stop() {
    kill "$pid"
    wait "$pid" || fail "the server ended with status $?: $(cat log)"
}

# usage: fetch STATUS PATH [OPTION...]   It leaves the files head and body.
fetch() {
    local status
    : >body
    status=$(curl --silent --noproxy '*' --path-as-is --dump-header head --output body --write-out '%{http_code}' \
        "${@:3}" "$scheme://127.0.0.1:$port$2" || true)
    [[ $status == @($1) ]] || fail "$2 gave $status, not $1"
}

has_header() {
    grep -qiF -- "$1" head || fail "no \"$1\" in: $(cat head)"
}

refused() {
    expect 1 "$1" "$server" --bind 127.0.0.1 --port 0 --config etc/server.ini
}

mkdir -p etc/site/{sub,.git} etc/site-private
site=etc/site
echo "the page" >$site/index.html
seq 300000 >$site/fray.wasm
gzip --keep --fast $site/fray.wasm
touch $site/{a.js,a.webmanifest,a.png,a.svg,sub/a.js}
echo secret | tee etc/secret $site/.env $site/.git/config etc/site-private/key >/dev/null
ln -s ../secret $site/out
ln -s ../secret $site/a.js.gz
ln -s ../site-private $site/next-door
ln -s .env $site/hidden
ln -s index.html $site/inside.html
mkfifo $site/pipe

scheme=http
configure "web_folder = site" 'server_name = Zoë "Z"'
start
grep -qF "in a browser at http://127.0.0.1:$port" log || fail "the log gives no address: $(cat log)"
fetch 200 /server.json
jq --exit-status '.fray and .name == "Zoë \"Z\""' body >/dev/null || fail "server.json is $(cat body)"
for path in / '/?play=arena' /inside.html; do
    fetch 200 "$path"
    cmp body $site/index.html
done
for pair in index.html=text/html a.js=text/javascript a.webmanifest=application/manifest+json a.png=image/png \
    a.svg=image/svg+xml fray.wasm=application/wasm; do
    fetch 200 "/${pair%=*}"
    has_header "Content-Type: ${pair#*=}"
    cmp body "$site/${pair%=*}"
done

fetch 200 /fray.wasm --header "Accept-Encoding: br, gzip;q=0.5"
has_header "Content-Encoding: gzip"
has_header "Content-Type: application/wasm"
cmp body $site/fray.wasm.gz
fetch 200 /fray.wasm --header "Accept-Encoding: gzip; q=0, br"
cmp body $site/fray.wasm
touch --date=2001-01-01 $site/fray.wasm.gz
fetch 200 /fray.wasm --header "Accept-Encoding: gzip"
cmp body $site/fray.wasm

fetch 200 / --head
has_header "Cache-Control: no-cache"
tag=$(sed -n 's/^ETag: \(".*"\).*/\1/p' head)
fetch 304 / --header "If-None-Match: $tag"
echo "the new page" >$site/index.html
fetch 200 / --header "If-None-Match: $tag"

for path in /../secret /sub/../../secret /%2e%2e/secret /..%2fsecret /%252e%252e/secret '/..\secret' "/$PWD/etc/secret" \
    /out /next-door/key /hidden /.env /%2eenv /.git/config /sub /sub/ /pipe /missing; do
    fetch '403|404' "$path"
done
fetch 200 /a.js --header "Accept-Encoding: gzip"
[ ! -s body ] || fail "a link out was followed for a.js.gz"
fetch 405 /index.html --data x
fetch '000|4??' "/$(printf '%09000d' 0)"
fetch 200 /
stop

configure "web_folder = site-private"
refused "web_folder: etc/site-private: there is no index.html in it"

for name in own other; do
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=fray \
        -addext subjectAltName=IP:127.0.0.1 -keyout etc/$name.key -out etc/$name.crt 2>/dev/null
done
openssl pkey -in etc/own.key -aes128 -passout pass:sesame -out etc/locked.key
configure "tls_certificate = own.crt"
refused "tls_certificate and tls_key must be set together"
configure "tls_certificate = missing.crt" "tls_key = own.key"
refused "tls_certificate: etc/missing.crt: "
configure "tls_certificate = own.key" "tls_key = own.crt"
refused "tls_certificate: etc/own.key: this is not a certificate"
for key in other.key locked.key; do
    configure "tls_certificate = own.crt" "tls_key = $key"
    refused "tls_key: etc/$key: this is not the private key of etc/own.crt"
done

configure "web_folder = site" "tls_certificate = own.crt" "tls_key = own.key"
start
grep -qF "https://127.0.0.1:$port" log || fail "the log gives no secure address: $(cat log)"
fetch 301 /
has_header "Location: https://127.0.0.1:$port/"
scheme=https
fetch 200 /fray.wasm --cacert etc/own.crt
cmp body $site/fray.wasm
# This player never says who it is, so it is dismissed when the server stops.
curl --silent --noproxy '*' --include --no-buffer --cacert etc/own.crt --header "Upgrade: websocket" \
    --header "Connection: Upgrade" --header "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==" \
    --header "Sec-WebSocket-Version: 13" --header "Sec-WebSocket-Protocol: fray" --dump-header upgraded \
    "https://127.0.0.1:$port/" >/dev/null &
eventually grep -qs "HTTP/1.1 101" upgraded
stop
