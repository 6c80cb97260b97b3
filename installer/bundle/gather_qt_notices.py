"""Rewrite the notices of the code inside Qt, from the qt_attribution.json files in Qt's sources.

uv run python -m installer.bundle.gather_qt_notices OUTPUT-FOLDER SOURCE-FOLDER...
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from installer.bundle.qt_parts import MODULES

_NEVER_SHIPPED = re.compile("android|webassembly|build system", re.IGNORECASE)
_LINUX_TOO = re.compile("linux", re.IGNORECASE)


def _notices(source: Path) -> Iterator[tuple[str, str, str]]:
    """Each one's module, name and text."""
    for path in sorted(source.rglob("qt_attribution.json")):
        listed = json.loads(path.read_bytes(), strict=False)  # some have line breaks in a text
        for entry in _as_list(listed):
            usage = entry["QtUsage"]
            if _NEVER_SHIPPED.search(usage) and not _LINUX_TOO.search(usage):
                continue
            if entry["QDocModule"] in MODULES:
                yield entry["QDocModule"], entry["Name"], _text(entry, path.parent, source)


def _text(entry: dict[str, Any], folder: Path, source: Path) -> str:
    def files(*keys: str) -> list[Path]:
        return [folder / name for key in keys for name in _as_list(entry.get(key, []))]

    licences = files("LicenseFile", "LicenseFiles") or [
        source / "LICENSES" / f"{name}.txt" for name in re.split(" AND | OR ", entry["LicenseId"])
    ]
    heading = [*_as_list(entry.get("Copyright", [])), f"Licence: {entry['License']}"]
    texts = [each.read_text(encoding="utf-8") for each in files("CopyrightFile") + licences]
    return "\n\n".join(["\n".join(heading), *(each.strip("\n") for each in texts)])


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def main(output: Path, *sources: Path) -> None:
    by_module: dict[str, dict[str, str]] = defaultdict(dict)
    for source in sources:
        for module, name, text in _notices(source):
            by_module[module][name] = text
    output.mkdir(exist_ok=True)
    for module, texts in by_module.items():
        sections = (f"===== {name} =====\n\n{text}\n" for name, text in texts.items())
        (output / f"{module}.txt").write_text("\n".join(sections), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
