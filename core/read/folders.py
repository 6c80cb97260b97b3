"""The spreadsheets in a folder. The first screen imports this, so it imports nothing heavy."""

import re
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from core.formatting import quoted
from core.problems import Problem
from core.read.source import SUFFIXES

MOST_FILES = 2_000


def stands_for_several(path: Path) -> bool:
    """A folder does, and so does a name with a star in it, such as "Forecast *.csv"."""
    try:
        return path.is_dir() or ("*" in path.name and not path.exists())
    except (OSError, ValueError):  # opening it as a file will say what is wrong
        return False


def files_at(path: Path) -> list[Path]:
    """In the order of their names. A folder that has none gives those of the folders in it."""
    if not stands_for_several(path):
        return [path]
    folder = path if path.is_dir() else path.parent
    try:
        entries = _entries(folder)
        if folder == path:
            files = _spreadsheets(entries) or _spreadsheets(
                [each for inner in entries if inner.is_dir() for each in _entries(inner)]
            )
        else:
            pattern = re.sub(r"[\[?]", r"[\g<0>]", path.name.casefold())
            files = _spreadsheets([e for e in entries if fnmatchcase(e.name.casefold(), pattern)])
    except OSError as error:
        advice = "Check that it is still there, and that you may read it."
        raise Problem(f"The folder {quoted(folder.name)} could not be opened.", advice) from error
    if not files:
        raise Problem(
            f"There is no spreadsheet in {quoted(path.name)}.",
            f"The files that are looked for end in {', '.join(SUFFIXES)}.",
        )
    if len(files) > MOST_FILES:
        raise Problem(
            f"{quoted(path.name)} has more than {MOST_FILES:,} spreadsheets.",
            "Put those that you need in a folder of their own.",
        )
    return files


def folders_in(folder: Path) -> list[Path]:
    """Those that have spreadsheets, and may be read."""
    found = []
    with suppress(OSError):
        for inner in filter(Path.is_dir, _entries(folder)):
            with suppress(OSError):
                found += [inner] if 0 < len(_spreadsheets(_entries(inner))) <= MOST_FILES else []
    return found


def _entries(folder: Path) -> list[Path]:
    """Without what is hidden, or the lock files that Excel keeps beside open workbooks."""
    shown = (each for each in folder.iterdir() if not each.name.startswith((".", "~$")))
    return sorted(shown, key=_with_numbers_in_order)


def _spreadsheets(paths: list[Path]) -> list[Path]:
    return [each for each in paths if each.suffix.lower() in SUFFIXES and each.is_file()]


def _with_numbers_in_order(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.casefold())
