"""Wrap the .app in a disk image, beside a link to Applications to drag it to."""

import os
import subprocess
from pathlib import Path

from dmgbuild import build_dmg  # type: ignore[import-not-found]  # installed on macOS only

from installer.product import BUILD, MACOS_IMAGE, NAME


def _build_image(application: Path) -> None:
    MACOS_IMAGE.parent.mkdir(exist_ok=True)
    settings = {
        "format": "ULFO",
        "files": [str(application)],
        "symlinks": {"Applications": "/Applications"},
        "icon_locations": {application.name: (140, 120), "Applications": (500, 120)},
        "background": "builtin-arrow",
    }
    build_dmg(str(MACOS_IMAGE), NAME, settings=settings)


def _notarise() -> None:
    account = [
        *("--apple-id", os.environ["APPLE_ID"]),
        *("--team-id", os.environ["APPLE_TEAM_ID"]),
        *("--password", os.environ["APPLE_APP_PASSWORD"]),
    ]
    # Not check=True, whose message would quote the password.
    if subprocess.call(["xcrun", "notarytool", "submit", "--wait", *account, MACOS_IMAGE]):
        raise SystemExit("Apple did not notarise the disk image.")
    subprocess.run(["xcrun", "stapler", "staple", MACOS_IMAGE], check=True)


def main() -> None:
    _build_image(BUILD / "macos" / f"{NAME}.app")
    if identity := os.environ.get("MACOS_SIGNING_IDENTITY"):
        subprocess.run(["codesign", "--timestamp", "--sign", identity, MACOS_IMAGE], check=True)
        if os.environ.get("APPLE_ID"):
            _notarise()


if __name__ == "__main__":
    main()
