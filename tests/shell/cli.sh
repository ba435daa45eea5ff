#!/usr/bin/env bash
# The command line, with no display: statuses, messages, files and pictures.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"
unset DISPLAY WAYLAND_DISPLAY

expect 0 "fray convert" "$fray" --help
for command in play run info convert replay bench; do
    expect 0 "usage: fray $command" "$fray" "$command" --help
done
expect 2 'there is no command "dance"' "$fray" dance
expect 2 "an argument is missing" "$fray" convert one
expect 2 "there is no option --fast" "$fray" run --fast x
expect 2 "--bots needs a value" "$fray" play arena --bots
expect 2 "--mode must be ctf, tdm, koth" "$fray" play arena --mode=chess
expect 2 "NAME must be load" "$fray" bench everything
expect 1 "missing.vxl: cannot be opened" "$fray" info missing.vxl

printf '\xef\xbb\xbfarena generated bots=0 seed=3\r\nsave "my île.vxl"\r\nstats\r\nquit\r\nnever reached\r\n' >script.txt
expect 0 '"tick":0' "$fray" run script.txt
blocks=$(jq .blocks out)
expect 0 "\"blocks\":$blocks," "$fray" run - <script.txt
expect 1 "-:2: there is no command" "$fray" run - <<<$'# one\ntwo'
"$fray" convert "my île.vxl" island.fray
"$fray" convert island.fray again.vxl
cmp "my île.vxl" again.vxl
expect 0 "\"blocks\":$blocks,\"size\":[512,64,512]" "$fray" info again.vxl
jq -e '.toxic_sea and .author == "Fray"' out >/dev/null || fail "the map's info was lost"

expect 1 "above the 64 layers" "$fray" convert "$root/tests/samples/map-v1.fray" again.vxl
cmp "my île.vxl" again.vxl || fail "a refused conversion touched its output"
head -c 100000 again.vxl >cut.vxl
expect 1 "cut.vxl: column " "$fray" convert cut.vxl cut.fray
[ ! -e cut.fray ] || fail "a failed conversion left a file"

expect 0 '"name":"tower"' "$fray" bench tower --json
jq -e '.ms > 0 and .fallen == 16000' out >/dev/null || fail "bench gave $(cat out)"
grep -q generated err || fail "bench did not say which map it used"
expect 0 '"scale":4,' "$fray" bench tower --scale 4 --json
jq -e '.fallen == 64000 and (has("met") | not)' out >/dev/null || fail "bench --scale gave $(cat out)"
expect 2 "--scale must be" "$fray" bench tower --scale 0

png_size() {
    od -An -j16 -N8 -tu4 --endian=big "$1" | xargs
}

# An edit must show, and a picture must not depend on what was drawn before it.
view=$'camera 20 12 20 30 6 30\nscreenshot'
expect 0 '"draw_calls"' "$fray" run - <<SCRIPT
arena flat bots=0
$view before.png 320 200
fill 45 10 45 55 20 55 placed
$view built.png 320 200
arena flat bots=0
$view after.png 320 200
stats
SCRIPT
[ "$(png_size before.png)" = "320 200" ] || fail "the picture is $(png_size before.png)"
[ "$(stat -c %s before.png)" -gt 30000 ] || fail "the picture is blank"
! cmp -s before.png built.png || fail "building did not change the picture"
cmp before.png after.png || fail "the old map shows in the new one's picture"

"$fray" 2>err
grep -q "there is no display" err || fail "no display was not explained: $(cat err)"
[ "$(png_size fray.png)" = "1280 720" ] || fail "no screenshot was written"
