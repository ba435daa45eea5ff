#!/usr/bin/env bash
# GEAR-33: each way that we write glTF passes the Khronos validator.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/../shell/common.sh"
shopt -s nullglob
samples=$root/tests/samples

write() {
    expect 0 .glb "$fray" gear "$@"
}

write set -o .
write build "$samples/recipes-v1.ini" --all --out .
write rebase "$samples/piece-v1.glb" -o rebased.glb
write normalize angel-wings.glb -o normalised.glb
for source in "$samples/spike.gltf" "$root"/../shared/data/gltf/*.{glb,gltf}; do
    name=$(basename "$source")
    [[ $name != *Draco* ]] || continue
    write normalize "$source" -o "$name.plain.glb"
    write fit "$source" --socket Head --pca y --size 0.4 --mirror x --sep 0.5 -o "$name.rigid.glb"
    write fit "$source" --on mender --at LeftFoot --limb LeftLeg,LeftFoot --size 0.2 --mirrorx -o "$name.weighted.glb"
    write autofit "$source" --on hellion --slot legs -o "$name.auto.glb"
done
node "$root/tests/web/validate.js" ./*.glb
expect 0 meshes "$fray" gear verify ./*.{rigid,weighted,auto}.glb

# The validator must be able to object.
sed 's/"max": \[0.7/"max": [0.1/' "$samples/spike.gltf" >wrong.gltf
! node "$root/tests/web/validate.js" wrong.gltf >out 2>err || fail "the validator passed a wrong box"
