# shellcheck shell=bash
# Sourced after common.sh: a Windows Python, and a wine that can run Qt 6, NumPy and Rust wheels.

WINDOWS_PYTHON=$PWD/build/windows/python
WINDOWS_ICU=$PWD/build/windows/icu

export LANG=C.UTF-8 WINEDEBUG=-all
# No offer to download Mono or Gecko, no entries in the host's menus, no debugger waiting for a
# click, and our own ucrtbase and mscms before wine's.
export WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe,winedbg.exe,wbemprox=d;ucrtbase,mscms=n,b"

fetch_windows_package() { # FOLDER PACKAGE
    [[ -e $1/.complete-$2 ]] && return
    need_command micromamba https://mamba.readthedocs.io/
    rm -rf "$1"
    micromamba create --yes --quiet --prefix "$1" --platform win-64 \
        --override-channels --channel conda-forge "$2"
    # Wine would confuse lib with Lib.
    rm -rf "${1:?}/lib" "${1:?}/bin"
    touch "$1/.complete-$2"
}

# Makes a wine prefix, unless it is there already, and selects it.
use_wine_prefix() { # FOLDER
    need_debian_packages wine wine64 binutils binutils-mingw-w64-x86-64 nsis xvfb xauth \
        fonts-liberation libegl1 libgl1 libglib2.0-0 libdbus-1-3 libxkbcommon0
    fetch_windows_package "$WINDOWS_PYTHON" "python=$PYTHON_VERSION"
    fetch_windows_package "$WINDOWS_ICU" icu
    export WINEPREFIX=$1
    [[ -e $WINEPREFIX/.complete ]] && return
    rm -rf "$WINEPREFIX"
    DISPLAY='' timeout 300 wineboot --init >/dev/null 2>&1
    DISPLAY='' timeout 60 wine winecfg -v win10 >/dev/null 2>&1
    timeout 60 wineserver --wait
    (add_missing_libraries)
    touch "$WINEPREFIX/.complete"
}

# Windows 10 has these four, and wine 8 lacks all or part of each. They are never shipped.
add_missing_libraries() {
    local icu=$WINDOWS_ICU/Library/bin system=$WINEPREFIX/drive_c/windows/system32 version
    version=$(find "$icu" -name 'icuuc[0-9]*.dll' -printf %f | tr -dc 0-9)
    mkdir "$WINEPREFIX/stand-ins"
    cd "$WINEPREFIX/stand-ins" || exit
    printf '.globl return_zero\nreturn_zero: xor %%eax,%%eax\n ret\n' |
        x86_64-w64-mingw32-as -o code.o

    # Windows's ICU has plain function names, where any other build appends its version.
    objdump -p "$icu/icuuc$version.dll" |
        sed -nE "s/^\s*\[ *[0-9]+\] (u\w+)_$version\$/\1 = icuuc$version.\1_$version/p" |
        link_library icuuc
    echo 'ProcessPrng = advapi32.SystemFunction036' | link_library bcryptprimitives
    printf '%s = return_zero\n' OpenColorProfileW CloseColorProfile WcsCreateIccProfile \
        GetColorProfileFromHandle | link_library mscms
    cp --remove-destination ./*.dll "$icu"/icu{uc,dt}"$version".dll \
        "$WINDOWS_PYTHON/ucrtbase.dll" "$system"
}

link_library() { # NAME, with its exports on standard input
    { printf 'LIBRARY %s.dll\nEXPORTS\n' "$1" && cat; } >"$1.def"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$1.dll" code.o "$1.def"
}
