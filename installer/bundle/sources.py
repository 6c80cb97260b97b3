"""The program's own files, and the libraries that they import.

PyInstaller analyses only the libraries, and all of our modules are added afterwards. So none is
missed for being imported lazily, and the slow analysis is reused until the set of imports changes.
"""

import ast
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from installer.product import ROOT

Entry = tuple[str, str, str]  # PyInstaller's: name in the bundle, source path, kind

_PACKAGES = ("core", "ui", "resources")
OWN_NAMES = ("main", *_PACKAGES)


def own_modules() -> list[Entry]:
    return [(_module_name(path), str(path), "PYMODULE") for path in _source_files()]


def own_resources() -> list[Entry]:
    return [
        (str(path.relative_to(ROOT)), str(path), "DATA")
        for path in sorted((ROOT / "resources").rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]


def imported_libraries() -> list[str]:
    names = {name for path in _source_files() for name in _imports(path)}
    return sorted(name for name in names if name.partition(".")[0] not in OWN_NAMES)


def _source_files() -> list[Path]:
    packaged = (path for package in _PACKAGES for path in (ROOT / package).rglob("*.py"))
    return [ROOT / "main.py", *sorted(packaged)]


def _module_name(path: Path) -> str:
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def _imports(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from filter(_is_module, (f"{node.module}.{each.name}" for each in node.names))


def _is_module(name: str) -> bool:
    """Tells `from a import submodule` from `from a import function`, without importing `a`."""
    folders: list[str] | None = None
    for part in name.split("."):
        if (spec := PathFinder.find_spec(part, folders)) is None:
            return False
        folders = list(spec.submodule_search_locations or ())
    return True
