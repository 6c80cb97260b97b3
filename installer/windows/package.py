"""Wrap the frozen program in a setup program."""

import re
import subprocess
import tempfile
from pathlib import Path

from installer import product
from installer.bundle import icons
from installer.bundle.trim import PART_OF_WINDOWS

_HERE = Path(__file__).parent
_SIGN = _HERE / "sign.sh"
_VISUAL_C_IMPORT = re.compile(r"DLL Name: ((?:msvcp|vcruntime|concrt|vcomp)\d\S*)", re.IGNORECASE)


def build_setup(bundle: Path, version: str, setup: Path) -> None:
    setup.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        icon = Path(scratch, "icon.ico")
        icon.write_bytes(icons.ico())
        suffixes = Path(scratch, "suffixes.nsh")
        suffixes.write_text(
            "".join(f"!insertmacro ${{ACTION}} .{each}\n" for each in product.MEDIA_TYPES)
        )
        defines = {
            "NAME": product.NAME,
            "SUMMARY": product.SUMMARY,
            "VERSION": version,
            "BUNDLE": bundle,
            "KIBIBYTES": sum(path.stat().st_size for path in bundle.rglob("*")) // 1024,
            "ICON": icon,
            "SUFFIXES": suffixes,
            "SIGN": _SIGN,
            "SETUP": setup,
        }
        options = [f"-D{name}={value}" for name, value in defines.items()]
        subprocess.run(["makensis", "-V2", "-WX", *options, _HERE / "setup.nsi"], check=True)


def _check_libraries(bundle: Path) -> None:
    """Two faults that wine would hide, and Windows would not."""
    binaries = [path for path in bundle.rglob("*") if path.suffix.lower() in (".dll", ".pyd")]
    names = {path.name.lower() for path in binaries}
    if stand_ins := sorted(filter(PART_OF_WINDOWS.fullmatch, names)):
        raise SystemExit(f"These belong to Windows, and must not be shipped: {stand_ins}")
    headers = subprocess.check_output(["objdump", "-p", *binaries], text=True, errors="replace")
    if missing := {name.lower() for name in _VISUAL_C_IMPORT.findall(headers)} - names:
        raise SystemExit(f"Wine has these, but Windows may not: {sorted(missing)}")


def main() -> None:
    bundle = product.BUILD / "windows" / product.WINDOW_PROGRAM
    _check_libraries(bundle)
    for program in bundle.glob("*.exe"):
        subprocess.run([_SIGN, program], check=True)
    build_setup(bundle, product.VERSION, product.WINDOWS_SETUP)
    product.check_size(product.WINDOWS_SETUP, 70)


if __name__ == "__main__":
    main()
