#!/usr/bin/env bash
# libfray as a programmer gets it: installed, moved, and built against with pkg-config and with CMake.
# shellcheck source=tests/shell/common.sh
source "$(dirname "$0")/common.sh"

cmake --install "$(dirname "$fray")" --prefix "$scratch/installed" >/dev/null
mv installed prefix
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig
expect 0 Fray prefix/bin/fray --help
expect 0 fray-server prefix/bin/fray-server --help

for header in prefix/include/fray/*.h prefix/include/fray/*/*.h; do
    cc -std=c17 -Wall -Wextra -Werror -pedantic -fsyntax-only -Iprefix/include -x c "$header"
    c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -Iprefix/include -x c++ "$header"
done

cmake -S "$root/examples" -B with-cmake -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
cmake --build with-cmake >/dev/null
expect 0 "brought down 4003 blocks" with-cmake/undermine
expect 0 "Of 11.60 cubic metres" with-cmake/blast_wall
grep -q '^o shard_3$' wall.obj || fail "the OBJ has no shards"
expect 0 "of which 0 still move" with-cmake/own_physics
expect 0 "y = 0." with-cmake/topple
expect 0 "fell towards the cut" with-cmake/fell_tower
expect 0 "as it was: yes" with-cmake/rat
expect 0 '"blocks"' prefix/bin/fray info tail.vox
ldd with-cmake/topple >linked
grep -q Bullet linked || fail "ldd does not show Bullet even where it is used"
ldd with-cmake/own_physics >linked
! grep -E 'Bullet|GL|SDL|curl' linked || fail "breaking alone links more than it needs"

grep -rhE '^[A-Za-z]' prefix/include | grep -v '^static ' | grep -oE 'fray_\w+\(' | tr -d '(' | sort >declared
nm -D --defined-only --without-symbol-versions prefix/lib/libfray{,-dynamics}.so |
    awk 'NF == 3 && $2 != "A" { print $3 }' | sort >exported
diff declared exported || fail "the shared libraries do not export just what the headers declare"

# usage: build_with_pkg_config EXAMPLE PACKAGE [FLAG]
build_with_pkg_config() {
    # shellcheck disable=SC2046 # Each flag is a word.
    cc -o "$1" "$root/examples/$1.c" $(pkg-config --cflags --libs "${@:2}")
}
build_with_pkg_config topple fray-dynamics
LD_LIBRARY_PATH=prefix/lib expect 0 "tonnes lie" ./topple
rm prefix/lib/*.so*
build_with_pkg_config own_physics fray --static
build_with_pkg_config topple fray-dynamics --static
expect 0 "of which 0 still move" ./own_physics
expect 0 "tonnes lie" ./topple

nm -g --defined-only prefix/lib/libfray.a >defined
! awk 'NF == 3 && $3 !~ /^fray_/' defined | grep . || fail "libfray has names with no prefix"
nm -u prefix/lib/libfray.a >used
! grep -wE 'exit|_exit|abort|__assert_fail|printf|fprintf|puts|stdout|stderr' used || fail "libfray exits or prints"
size -A prefix/lib/libfray.a >sections
! awk '($1 == ".data" || $1 == ".bss" || $1 == ".data.rel.local") && $2 > 0' sections | grep . || fail "libfray has globals"
