#!/usr/bin/env bash
# Both packages as a player gets them: unpacked far from the checkout, they play, host and serve the page.
# usage: package.sh BUILD_FOLDER
build=$(realpath "$1")
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/../shell/common.sh"
pid=
trap 'kill $pid 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

"$root/scripts/package" "$build" packages >/dev/null
dpkg-deb --extract packages/fray_*.deb deb
mkdir "a tar"
tar --extract --file packages/fray-*.tar.gz --directory "a tar" --strip-components 1

depends=$(dpkg-deb --field packages/fray_*.deb Depends)
for library in libsdl2 libopenal libgles libbullet libenet libwebsockets; do
    [[ $depends == *$library* ]] || fail "the .deb does not depend on $library: $depends"
    grep -q "apt install.* $library" "a tar/README.txt" || fail "the archive does not name $library"
done
[[ $depends != *fray* ]] || fail "the .deb depends on itself: $depends"

printf 'map = flat\nteam_size = 1\n' >server.ini
for prefix in deb/usr "a tar"; do
    for file in lib/libfray.{a,so} include/fray/scene.h share/applications/fray.desktop \
        share/icons/hicolor/scalable/apps/fray.svg share/man/man6/fray{,-server}.6.gz \
        share/doc/fray/{copyright,server.ini,hosting.md}; do
        [ -s "$prefix/$file" ] || fail "there is no $prefix/$file"
    done
    ! readelf --dynamic "$prefix"/bin/* "$prefix"/lib/*.so | grep -F "$build" || fail "$prefix looks in the build folder"

    expect 0 '"frags"' "$prefix/bin/fray" run - <<SCRIPT
set match_minutes 5
arena flat mode=tdm bots=2 seed=1
tick 18100
stats
expect winner != null
SCRIPT

    rm -f answers
    "$prefix/bin/fray-server" --bind 127.0.0.1 --port 0 --config server.ini <<<net >answers 2>log &
    pid=$!
    eventually test -s answers
    address=127.0.0.1:$(jq .port answers)
    grep -qF "served from $(realpath "$prefix")/" log || fail "it does not serve its own web build: $(cat log)"
    curl --silent --fail --noproxy '*' "http://$address/" | cmp - "$build/web/index.html"
    curl --silent --fail --noproxy '*' --header "Accept-Encoding: gzip" "http://$address/fray.wasm" |
        cmp - "$build/web/fray.wasm.gz"
    expect 0 '"alive":true' "$prefix/bin/fray" run - <<<"connect http://$address"$'\ntick 30\nget player'
    kill "$pid"
    wait "$pid"
done
echo "Both packages play, host and serve the page."
