#!/bin/bash
# Tests the built .deb in a chroot, so needs root. Takes a Debian release; bookworm by default.
set -euo pipefail
# shellcheck source=installer/common.sh
source "$(dirname "$0")/../common.sh"

((EUID == 0)) || fail "This makes a chroot, so run it as root."
need_debian_packages debootstrap desktop-file-utils "${SMOKE_TEST_PACKAGES[@]}"
mkdir -p build/smoke
LANG=C.UTF-8 build_python -m installer.smoke.debian "$@"
