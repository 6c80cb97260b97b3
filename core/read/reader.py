"""What each file format provides."""

from collections.abc import Callable, Generator, Iterable
from typing import BinaryIO

from core.read.grid import Grid
from core.read.structure import NO_STRUCTURE, Structure
from core.records import record

# Parses a run of consecutive rows. Bands are cut in order, then parsed on any thread.
Band = Callable[[], Grid]
Bands = Generator[Band, None, None]


@record
class Request:
    sheet: str
    separator: str | None = None
    encoding: str | None = None


@record
class Reader:
    visible: dict[str, bool]  # for each worksheet, in the file's order
    bands: Callable[[BinaryIO, Request], Bands]
    structure: Callable[[BinaryIO, str], Structure] = lambda file, sheet: NO_STRUCTURE
    hidden_rows: Callable[[BinaryIO, str], Iterable[int]] = lambda file, sheet: ()
