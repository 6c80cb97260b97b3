"""A log of where the program went wrong. It names code only, and never quotes the user's data."""

import faulthandler
import os
import traceback
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from core import __version__

_LARGEST_BYTES = 1_000_000


def log_exception(log: Path, kind: type[BaseException], trace: TracebackType | None) -> None:
    """The exception's message is left out, since it can quote the data."""
    import platform

    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} {__version__} {platform.platform()}\n"
    with suppress(OSError):
        _append(log, [heading, *traceback.format_tb(trace), f"{kind.__name__}\n\n"])


def log_crashes(log: Path) -> None:
    """If the process dies, each thread's place in the code is written. Until then, nothing is."""
    with suppress(OSError):
        _append(log, [])
        # Never closed: a dying process cannot open a file, and it can die even as it exits.
        faulthandler.enable(os.open(log, os.O_WRONLY | os.O_APPEND))


def _append(log: Path, lines: Iterable[str]) -> None:
    log.parent.mkdir(parents=True, exist_ok=True)
    too_long = log.exists() and log.stat().st_size > _LARGEST_BYTES
    with log.open("w" if too_long else "a", encoding="utf-8") as file:
        file.writelines(lines)
