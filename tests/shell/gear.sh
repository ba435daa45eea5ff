#!/usr/bin/env bash
# `fray gear`, as a modder uses it.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"
cp "$root"/tests/samples/{spike.gltf,piece-v1.glb,recipes-v1.ini,item-v1.item} .

# usage: holds FILTER COMMAND...
holds() {
    expect 0 "" "${@:2}"
    jq -e "$1" out >/dev/null || fail "${*:2}: not $1 in: $(cat out)"
}

for command in fit autofit preview probe measure build normalize rebase wings set verify generate check-key; do
    expect 0 "usage: fray gear $command" "$fray" gear "$command" --help
done
holds '.triangles == 4 and .max[0] == 0.7 and .joints == 0' "$fray" info spike.gltf

# The way that docs/gear.md shows, from a download to a mitten's hand.
mkdir -p fray/mods
holds '.max[0] == 0.7' "$fray" gear fit spike.gltf --socket RightHand --size 0.8 --offset 0.3,0,0 -o fray/mods/pike.glb
printf '\xef\xbb\xbfslot = MainHand\r\nmesh = pike.glb\r\nkind = rigid\r\nweapon = axe\r\n' >fray/mods/pike.item
holds '.worn.mainhand == "pike"' "$fray" run - <<<$'arena flat bots=0\nspawn hellion a 30 6 60\nhold a axe\ngear a'

expect 1 "the crop leaves nothing" "$fray" gear fit spike.gltf --socket Head --crop 'y>5' -o no.glb
expect 1 "the nearest are LeftFoot" "$fray" gear fit spike.gltf --on mender --at Hips --limb LeftFot -o no.glb
expect 1 "README.md" "$fray" gear normalize "$root/README.md" -o no.glb
expect 2 "give -o" "$fray" gear fit spike.gltf --socket Head
[ ! -e no.glb ] || fail "a refused fit left a file"

# GEAR-24
holds '.min[0] == -0.05 and .axis == "x" and [.sections[].max[1]] == [0.04375, 0.03125, 0.01875, 0.00625]' "$fray" gear measure piece-v1.glb --slices 4

# GEAR-21
holds '.up == "+y" and .front == "+z" and .slots.mainhand == "RightHand" and .frames.head.y == [0, 1, 0] and
    (.extents["LeftFoot+RightFoot"] | .min[1] == 0 and .min[0] == -.max[0]) and .extents.Head.max[1] == 1.7 and
    (.bones[] | select(.name == "Spine2").girth | 0.25 < .median and .median < .p95 and .p95 < .max and .max < 0.5)' \
    "$fray" gear probe hellion --girth --extent 'LeftFoot+RightFoot;Head' --frames head

# GEAR-25
expect 0 "crown (no source)" "$fray" gear build recipes-v1.ini --list
expect 0 "made/club.glb" "$fray" gear build recipes-v1.ini --all --preview --out made
grep -q 'crown.glb is missing' err || fail "a missing source was not told of"
grep -q 'the tip is still blunt' err || fail "a deferred recipe was not told of"
[ "$(echo made/*)" = "made/clogs.glb made/clogs.png made/club.glb made/club.png" ] || fail "it made: $(echo made/*)"

# GEAR-20
look() {
    "$fray" gear preview made/clogs.glb -o look.png "$@"
    cksum <look.png
}
sums=$(look && look --on hellion && look --on hellion --shading clay && look --on hellion --pose jog &&
    look --on hellion --focus LeftFoot --span 0.5)
[ "$(sort -u <<<"$sums" | wc -l)" = 5 ] || fail "some option of preview changes nothing"

# GEAR-28, GEAR-29
expect 0 "dragon-wings.glb" "$fray" gear wings --all -o wings
holds '.meshes == 6' "$fray" gear verify wings made
expect 0 "boots.glb" "$fray" gear set -o set
cp piece-v1.glb set/spare.glb
holds '.items == 12 and .unused == ["set/spare.glb"]' "$fray" gear verify set
rm set/sword.glb
expect 1 "set/sword.item: its mesh set/sword.glb is missing" "$fray" gear verify set
expect 1 "spike.gltf: it must be a GLB" "$fray" gear verify item-v1.item spike.gltf
mkdir empty
expect 1 "no .glb or .item file" "$fray" gear verify empty
