"""An opened file: its sheets, and their cells on request."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from operator import call
from typing import BinaryIO

import numpy as np

from core.jobs import checkpoint, in_parallel
from core.problems import Problem
from core.read import durations, failures, limits
from core.read.assemble import first_rows, stack
from core.read.formats import reader_for
from core.read.grid import Grid
from core.read.opened_file import is_online_only, open_shared
from core.read.reader import Bands, Request
from core.read.source import Source

PEEK_ROWS = 1_000


def open_book(source: Source) -> "Book":
    with failures.explained():
        return Book(source)


class Book:
    """Holds no file open between calls, so that Excel can save over it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        _refuse_non_files(source)
        self._stamp = _stamp(source)
        with self._opened() as file:
            size = file.seek(0, os.SEEK_END)
            limits.check_bytes(size, limits.MAX_BYTES)
            file.seek(0)
            self._reader = reader_for(file)
        visible = self._reader.visible
        if not visible:
            raise Problem(
                "This workbook has no sheet with cells.", "Open the one that holds the figures."
            )
        self.sheets: tuple[str, ...] = tuple(sorted(visible, key=lambda name: not visible[name]))
        self.hidden: frozenset[str] = frozenset(name for name in visible if not visible[name])

    def read(self, sheet: str, separator: str | None = None, encoding: str | None = None) -> Grid:
        """All cells of a sheet. The separator and encoding of a text file override the guesses."""
        request = Request(sheet, separator, encoding)
        # Once glibc has seen a block this large freed, it stops handing each band's scratch memory
        # back to the system, which took a quarter of the time. The block is never touched.
        np.empty(30 * 10**6, np.uint8)
        grid = self._parse(request, lambda bands: stack(in_parallel(call, bands)))
        with failures.explained(), self._opened() as file:
            hidden = np.fromiter(self._reader.hidden_rows(file, request.sheet), np.intp)
        checkpoint(1.0)
        return replace(grid, hidden_rows=hidden)

    def peek(
        self,
        sheet: str,
        separator: str | None = None,
        encoding: str | None = None,
        rows: int = PEEK_ROWS,
    ) -> Grid:
        """The first rows of what `read` gives, without reading on or looking for hidden ones."""
        request = Request(sheet, separator, encoding)
        return self._parse(request, lambda bands: first_rows(map(call, bands), rows))

    def _parse(self, request: Request, gather: Callable[[Bands], Grid]) -> Grid:
        if request.sheet not in self.sheets:
            raise Problem(
                f"This file has no sheet named “{request.sheet}”.",
                f"Choose one of these: {', '.join(self.sheets)}." if any(self.sheets) else "",
            )
        with (
            failures.explained(),
            self._opened() as file,
            closing(self._reader.bands(file, request)) as bands,
        ):
            grid = durations.settled(gather(bands))
            return replace(grid, structure=self._reader.structure(file, request.sheet))

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        path = self.source.path
        self._refuse_if_changed()
        try:
            with open_shared(path) if path else io.BytesIO(self.source.content or b"") as file:
                yield file
        except Exception as error:
            self._refuse_if_changed()  # a file that is being saved over only looks damaged
            if path and not isinstance(error, Problem) and is_online_only(path):
                raise failures.online_only() from error
            raise
        self._refuse_if_changed()

    def _refuse_if_changed(self) -> None:
        if _stamp(self.source) != self._stamp:
            raise failures.changed()


def _stamp(source: Source) -> tuple[int, ...]:
    if source.path is None:
        return ()
    status = source.path.stat()
    # Some of Windows' network drives give a file another number each time that they are asked.
    return status.st_size, status.st_mtime_ns, 0 if sys.platform == "win32" else status.st_ino


def _refuse_non_files(source: Source) -> None:
    path = source.path
    if path is None:
        return
    if path.is_dir():
        raise Problem("This is a folder, not a file.", "Open one of the spreadsheets inside it.")
    if path.exists() and not path.is_file():  # reading a pipe could wait for ever
        raise failures.not_a_spreadsheet("a device or a pipe")
    if path.name.startswith("~$") and path.stat().st_size < 1_000:
        raise Problem(
            "This is the small lock file that Excel keeps beside an open workbook.",
            f"Open the workbook itself: “{path.name[2:]}”.",
        )
