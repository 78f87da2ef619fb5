#!/usr/bin/env bash
# Tries the product with a real Windows Python under Wine: scripts/wine.sh [install] [commands] [tests] [window] [app]
# With no step named it takes them all. It works in build/wine, and needs micromamba and Debian's wine,
# binutils-mingw-w64-x86-64, xvfb and xdotool.
set -euo pipefail
cd "$(dirname "$0")/.."
work=${TABLETOP_WINE:-$PWD/build/wine}
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEPATH="$work/python;$work/python/Library/bin"
# Wine's own C library lacks functions that NumPy calls. A crash must end the program, not open a debugger.
export WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d"
unset PYTHONDONTWRITEBYTECODE

# Windows Python cannot start under Wine with a file as one of its streams, so they are all pipes.
windows() { true | wine "$@" 2>&1 | cat; }
python() { windows "$work/python/python.exe" "$@"; }

install() {
    local system=$WINEPREFIX/drive_c/windows/system32
    mkdir -p "$work"
    wineboot --init > /dev/null 2>&1
    winecfg -v win10
    [ -d "$work/python" ] || micromamba create -qy -p "$work/python" --platform win-64 -c conda-forge python=3.11 pip
    cp --remove-destination "$work/python/ucrtbase.dll" "$system"
    # Libraries written in Rust ask for random bytes by a name that Wine 8 lacks.
    echo "EXPORTS ProcessPrng = advapi32.SystemFunction036" > "$work/random.def"
    x86_64-w64-mingw32-ld --shared --entry 0 "$work/random.def" -o "$system/bcryptprimitives.dll"
    python -m ensurepip
    python -m pip install --quiet --disable-pip-version-check --no-compile -r requirements.lock
}

commands() {
    python -m tabletop los refinery marksman ripper
    python -m tabletop dispute --distance 12 --obstacle "5 0 1.2 kind=barricade"
}

tests() { python -m pytest --ignore tests/app; }

# Runs its arguments as the program, and has the window move a model, save, and quit.
play() {
    cp maps/refinery.toml "$work/game.toml"
    windows "$@" "$work/game.toml" &
    timeout 120 xdotool search --sync --name "game.toml - tabletop" windowfocus sleep 3 key n sleep 1 key Up
    timeout 60 xdotool search --sync --name "game.toml \* - tabletop" key ctrl+s
    timeout 60 xdotool search --sync --name "game.toml - tabletop" key ctrl+q
    wait $!
    grep saved_by "$work/game.toml"
}

window() { play "$work/python/python.exe" -m tabletop; }

app() {
    python scripts/build_app.py
    windows dist/tabletop/tabletop-cli.exe los refinery marksman ripper
    play dist/tabletop/tabletop.exe
}

exec 3< <(exec Xvfb -displayfd 1 -screen 0 1366x768x24 2> /dev/null)
screen=$!
trap 'wineserver --kill; kill $screen' EXIT
read -r number <&3
export DISPLAY=:$number
[ $# -gt 0 ] || set -- install commands tests window app
for step in "$@"; do
    echo "== $step"
    "$step"
done
