#!/bin/bash
# Tests the built setup program in a new wine prefix.
set -euo pipefail
# shellcheck source=installer/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=installer/windows/wine.sh
source installer/windows/wine.sh

need_debian_packages "${SMOKE_TEST_PACKAGES[@]}"
rm -rf build/smoke/wine
mkdir -p build/smoke
use_wine_prefix "$PWD/build/smoke/wine"
# Python under wine dies if its output is a file.
build_python -m installer.smoke.wine 2>&1 | cat
