#!/bin/bash
# Builds dist/forecast-check_VERSION_amd64.deb, on Debian 12.
set -euo pipefail
# shellcheck source=installer/common.sh
source "$(dirname "$0")/../common.sh"

# Qt's libraries must be present for the package's dependencies to be worked out.
need_debian_packages binutils dpkg-dev xz-utils libdbus-1-3 libegl1 libfontconfig1 libgl1 \
    libglib2.0-0 libwayland-client0 libwayland-cursor0 libx11-xcb1 libxcb-cursor0 libxcb-icccm4 \
    libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-sync1 \
    libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0

build_python -m PyInstaller --noconfirm --log-level WARN \
    --workpath build/linux/work --distpath build/linux installer/forecast-check.spec
build_python -m installer.linux.package
