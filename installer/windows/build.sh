#!/bin/bash
# Builds dist/forecast-check-VERSION-windows-setup.exe, on Debian 12, with wine.
# Signs it if WINDOWS_CERTIFICATE_FILE (a .pfx) and WINDOWS_CERTIFICATE_PASSWORD are set.
set -euo pipefail
# shellcheck source=installer/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=installer/windows/wine.sh
source installer/windows/wine.sh

need_command uv https://docs.astral.sh/uv/
[[ -z ${WINDOWS_CERTIFICATE_FILE:-} ]] || need_debian_packages osslsigncode
use_wine_prefix "$PWD/build/windows/wine"

uv export --quiet --locked --no-default-groups --group build --no-emit-project \
    --output-file build/windows/requirements.txt
uv pip sync --quiet --python-platform x86_64-pc-windows-msvc --python-version "$PYTHON_VERSION" \
    --only-binary :all: --link-mode copy --no-compile-bytecode \
    --target "$WINDOWS_PYTHON/Lib/site-packages" build/windows/requirements.txt

# An error box would wait for ever, and Python under wine dies if its output is a file.
WINEPATH="Z:$WINDOWS_PYTHON/Library/bin" xvfb-run --auto-servernum timeout 1800 \
    wine "$WINDOWS_PYTHON/python.exe" -m PyInstaller --noconfirm --log-level WARN \
    --workpath build/windows/work --distpath build/windows installer/forecast-check.spec \
    </dev/null 2>&1 | cat
build_python -m installer.windows.package
