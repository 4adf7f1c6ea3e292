#!/usr/bin/env bash
# The test suite on Windows' own Python and wheels, under Wine: tests/wine.sh FOLDER [pytest's arguments]
# It needs Debian's wine, wine64 and binutils-mingw-w64-x86-64, micromamba, and .venv. FOLDER keeps what it sets up.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1" && cd "$1" && shift
python=$PWD/winpy
pip=$project/.venv/bin/pip

export WINEPREFIX=$PWD/prefix WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b'
export WINEPATH="Z:${python//\//\\};Z:${python//\//\\}\\Library\\bin"
wine=/usr/lib/wine/wine64

if [ ! -d prefix ]; then
    [ -d "$python" ] || micromamba create -qy --platform win-64 -p "$python" -c conda-forge python=3.12
    rm -f "$python/DLLs/_wmi.pyd" # Wine 8 aborts in it

    # Wheels made with Rust call ProcessPrng, which Wine 8 lacks. This one hands over to RtlGenRandom.
    cat >random.s <<'ASSEMBLY'
.globl ProcessPrng
ProcessPrng:
    sub $40, %rsp
    call *__imp_SystemFunction036(%rip)
    movzbl %al, %eax
    add $40, %rsp
    ret
ASSEMBLY
    printf 'LIBRARY advapi32.dll\nEXPORTS\nSystemFunction036\n' >random.def
    x86_64-w64-mingw32-dlltool -d random.def -l random.a
    x86_64-w64-mingw32-as random.s -o random.o
    x86_64-w64-mingw32-ld --shared -e 0 --export-all-symbols random.o random.a -o "$python/bcryptprimitives.dll"
    $wine wineboot -i
    $wine winecfg -v win10
fi

rm -rf source wheels
git -C "$project" ls-files -zco --exclude-standard | tar -C "$project" --null -T - -c | tar -x --one-top-level=source
"$pip" wheel -q --no-deps -w wheels ./source stop-words==2018.7.23 # which has no wheel of its own
"$pip" install -q --target tools --upgrade uv
tools/bin/uv pip install -q --python "$project/.venv/bin/python" --python-platform x86_64-pc-windows-msvc --python-version 3.12 \
    --only-binary :all: --target "$python/Lib/site-packages" --reinstall-package wordkin \
    wheels/stop_words-*.whl "$(echo wheels/wordkin-*.whl)[test]" pytest-timeout

cd source
$wine "$python/python.exe" -m pytest -q --timeout 120 "$@" </dev/null 2>&1 | cat
