#!/usr/bin/env bash
# Tries the zipped Linux app as a new user would: in a folder with an awkward name, with no Python and no cache.
# Run it with a screen, such as `xvfb-run scripts/try_app.sh`. It needs xdotool and unzip.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2> /dev/null || true; rm -rf "$scratch"' EXIT
home="$scratch/Jeux de société"
unzip -q dist/tabletop-*-linux-*.zip -d "$home"
cd "$home"
app=(env -i HOME="$home" DISPLAY="$DISPLAY" XAUTHORITY="${XAUTHORITY:-}" LANG=C.UTF-8 PATH=/nowhere "$home/tabletop/tabletop")
window() { timeout 60 xdotool search --sync --name "$@"; }

"${app[@]}" los refinery marksman howler --png ruling.png | grep "No: hidden"
"${app[@]}" sheet refinery -o sheet.pdf

# A mesh, given as a file dropped on the program is. It is imported, placed and saved.
printf 'v 0 0 0\nv 50 0 0\nv 0 50 0\nv 0 0 50\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n' > "pièce.obj"
"${app[@]}" "pièce.obj" &
window "Refinery - tabletop" windowfocus sleep 5 key Return sleep 3 mousemove 500 450 sleep 1 click 1
window "Refinery \* - tabletop" key ctrl+s sleep 1 key Return
window "refinery.toml - tabletop" key ctrl+q
wait $!
grep "pièce.obj" refinery.toml
"${app[@]}" los refinery.toml marksman ripper | grep "Can Marksman see"

# With too old an OpenGL, a box says so.
MESA_GL_VERSION_OVERRIDE=2.1 "$home/tabletop/tabletop" 2> /dev/null &
sleep 5
window "^tabletop$" windowfocus key Return
wait $! || [ $? = 2 ]

[ -z "$(find "$home/.cache" -name 'kernels-*')" ]
echo "The app works, and compiled nothing"
