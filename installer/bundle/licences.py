"""The licence texts of whatever is in the bundle: one file a component, which About shows.

The build stops at any library, plug-in or Rust crate that has none.
"""

import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

from installer.bundle import qt_parts
from installer.bundle.sources import OWN_NAMES, Entry
from installer.product import ROOT

_KEPT_HERE = ROOT / "installer" / "licences"  # for components whose packages carry no text
_QT_PACKAGES = ("pyside6_essentials", "shiboken6")
_ALWAYS_SHIPPED = ("pyinstaller",)  # its loader is part of each program file
_QT_FOLDERS = ("PySide6", "shiboken6")
_LICENCE_FILE = re.compile(r"-info/licenses/|/(LICEN[CS]E|COPYING|NOTICE)[^/]*$")
# Libraries that come with Python or Qt, by the kept text that covers them.
_LOOSE_LIBRARIES = {
    "Python libraries": re.compile(r"(lib)?(python|bz2|expat|ffi|lzma|zlib|z\.|crypto|ssl)", re.I),
    "Microsoft Visual C++": re.compile("msvcp|vcruntime", re.I),
    "Qt and PySide6": re.compile("libicu"),
}


def licence_files(modules: Iterable[Entry], binaries: Iterable[Entry], folder: Path) -> list[Entry]:
    folder.mkdir(parents=True, exist_ok=True)
    files = [Path(name) for name, _, kind in binaries if kind != "SYMLINK"]
    entries = []
    for component, text in licence_texts([name for name, _, _ in modules], files).items():
        file = folder / f"{component}.txt"
        file.write_text(text, encoding="utf-8")
        entries.append((str(Path("resources", "licences", file.name)), str(file), "DATA"))
    return entries


def licence_texts(modules: Iterable[str], binaries: Iterable[Path]) -> dict[str, str]:
    """By component. The binaries' paths are those within the bundle."""
    texts = {f"Python {platform.python_version()}": _python_licence()}
    texts |= {name: _kept(name) for name in ("Python libraries", "Qt and PySide6")}
    owners, installed = _owners()
    packages = {module.partition(".")[0] for module in modules}.difference(OWN_NAMES)
    names = {*_ALWAYS_SHIPPED, *(name for each in packages for name in owners.get(each, ()))}
    for binary in binaries:
        if binary.parts[0] not in _QT_FOLDERS and binary.as_posix() in installed:
            names.add(installed[binary.as_posix()])
        else:
            texts |= _for_loose_binary(binary)
    for library in map(metadata.distribution, names):
        if library.name.lower().replace("-", "_") not in _QT_PACKAGES:
            texts[f"{library.name} {library.version}"] = _library_licence(library)
            if crates := "\n".join(_crate_notices(library)):
                texts[f"{library.name}, Rust crates"] = f"{crates}\n{_kept('Rust')}"
    return texts


@cache
def _owners() -> tuple[Mapping[str, list[str]], dict[str, str]]:
    """Which installed libraries have each top-level module, and which has each file."""
    files: dict[str, str] = {}
    for library in metadata.distributions():
        files |= dict.fromkeys((each.as_posix() for each in library.files or ()), library.name)
    return metadata.packages_distributions(), files


def _for_loose_binary(binary: Path) -> dict[str, str]:
    """One of Qt's or Python's, which no package's own licence covers."""
    if module := qt_parts.module_of(binary.name):
        series = ".".join(metadata.version(_QT_PACKAGES[0]).split(".")[:2])
        return {f"{qt_parts.MODULES[module][0]}, parts by others": _kept(f"qt-{series}/{module}")}
    is_extension = binary.suffix == ".pyd" or ".cpython-" in binary.name
    if is_extension and binary.name.partition(".")[0] in sys.stdlib_module_names:
        return {}
    for name, pattern in _LOOSE_LIBRARIES.items():
        if pattern.match(binary.name):
            return {name: _kept(name)}
    raise _no_notice(binary.as_posix())


def _crate_notices(library: metadata.Distribution) -> Iterator[str]:
    """Of the crates that its wheel's bill of materials says are compiled into it."""
    for file in library.files or ():
        if not file.match("sboms/*.cyclonedx.json"):
            continue
        for crate in json.loads(file.read_binary()).get("components", ()):
            if crate.get("purl", "").startswith("pkg:cargo/") and crate.get("scope") != "excluded":
                text, declared = (
                    _kept(f"crates/{crate['name']}"),
                    crate["licenses"][0]["expression"],
                )
                if not text.startswith(f"Licence: {' '.join(declared.split())}\n"):
                    raise _no_notice(f"The crate {crate['name']}, now under {declared},")
                yield f"===== {crate['name']} {crate['version']} =====\n\n{text}"


def _library_licence(library: metadata.Distribution) -> str:
    files = [file for file in library.files or () if _LICENCE_FILE.search(file.as_posix())]
    if not files:
        raise _no_notice(library.name)
    files.sort(key=lambda file: (len(file.parts), file))  # its own before those of its parts
    return "\n\n".join(
        f"===== {'/'.join(file.parts[1:])} =====\n\n{file.read_binary().decode(errors='replace')}"
        for file in files
    ).replace("\r\n", "\n")


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path.read_text(encoding="utf-8")
    raise _no_notice("This Python")


def _kept(name: str) -> str:
    if not (path := _KEPT_HERE / f"{name}.txt").exists():
        raise _no_notice(name)
    return path.read_text(encoding="utf-8")


def _no_notice(part: str) -> SystemExit:
    return SystemExit(f"{part} has no licence notice. See Licences in docs/installers.md.")
