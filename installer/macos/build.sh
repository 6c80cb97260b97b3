#!/bin/bash
# Builds dist/forecast-check-VERSION-macos-arm64.dmg, on a Mac with Apple silicon.
# Signs it if MACOS_SIGNING_IDENTITY is set, and has Apple notarise it if APPLE_ID is set too.
set -euo pipefail
# shellcheck source=installer/common.sh
source "$(dirname "$0")/../common.sh"

[[ $(uname -sm) == "Darwin arm64" ]] || fail "This needs a Mac with Apple silicon."
need_command codesign "run xcode-select --install"

build_python -m PyInstaller --noconfirm --log-level WARN \
    --workpath build/macos/work --distpath build/macos installer/forecast-check.spec
build_python -m installer.macos.package
