"""The licence texts of whatever is in the bundle: one file a component, which About shows."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from installer.bundle.sources import OWN_NAMES, Entry
from installer.product import ROOT

_KEPT_HERE = ROOT / "installer" / "licences"  # for components whose packages carry no text
_COVERED_HERE = ("pyside6_essentials", "shiboken6")
_LICENCE_FILE = re.compile(r"-info/licenses/|/(LICEN[CS]E|COPYING|NOTICE)[^/]*$")


def licence_files(modules: Iterable[Entry], folder: Path) -> list[Entry]:
    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for component, text in _texts(name for name, _, _ in modules).items():
        file = folder / f"{component}.txt"
        file.write_text(text, encoding="utf-8")
        entries.append((str(Path("resources", "licences", file.name)), str(file), "DATA"))
    return entries


def _texts(modules: Iterable[str]) -> dict[str, str]:
    texts = {path.stem: path.read_text(encoding="utf-8") for path in _KEPT_HERE.glob("*.txt")}
    texts[f"Python {platform.python_version()}"] = _python_licence()
    owners = metadata.packages_distributions()
    packages = {module.partition(".")[0] for module in modules}.difference(OWN_NAMES)
    # PyInstaller's loader is part of each program file.
    for name in {"pyinstaller", *(name for each in packages for name in owners.get(each, ()))}:
        if name.lower().replace("-", "_") not in _COVERED_HERE:
            library = metadata.distribution(name)
            texts[f"{library.name} {library.version}"] = _library_licence(library)
    return texts


def _library_licence(library: metadata.Distribution) -> str:
    files = [file for file in library.files or () if _LICENCE_FILE.search(file.as_posix())]
    if not files:
        raise SystemExit(f"{library.name} carries no licence text. Add it to {_KEPT_HERE}.")
    files.sort(key=lambda file: (len(file.parts), file))  # its own before those of its parts
    return "\n\n".join(
        f"===== {'/'.join(file.parts[1:])} =====\n\n{file.read_binary().decode(errors='replace')}"
        for file in files
    ).replace("\r\n", "\n")


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path.read_text(encoding="utf-8")
    raise SystemExit("This Python has no LICENSE.txt.")
