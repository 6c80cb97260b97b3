"""Closes the gaps around an xls sheet's stray far cells, in memory, before calamine sees it.

Calamine lays out the whole rectangle in use, for every sheet. One cell at IV65536 costs it 1 GB,
and it aborts the process where that much is not to be had.
"""

import struct
from collections.abc import Sequence

import numpy as np

from core.jobs import checkpoint
from core.read import limits
from core.read.excel.compound_file import workbook_pieces
from core.read.excel.xls_records import records, sheet_starts
from core.records import record

_RUN_OF_NUMBERS, _DIMENSIONS = 0xBD, 0x200
# Each of these records starts with its row and its column. A run also ends with its last column.
_CELLS = frozenset((0x06, _RUN_OF_NUMBERS, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E))
_SMALL_RECTANGLE = 200_000  # cells


@record
class Places:
    """Where each row and column of a closed-up sheet stands in the real one, from 0."""

    rows: Sequence[int]
    columns: Sequence[int]


def without_gaps(content: bytes) -> tuple[bytes, dict[int, Places]]:
    """The file, and the places of each sheet that was closed up, by its position."""
    pieces = workbook_pieces(content)
    stream = bytearray(b"".join(content[piece] for piece in pieces))
    closed = {
        position: places
        for position, start in enumerate(sheet_starts(stream))
        if (places := _close_up(stream, start))
    }
    if not closed:
        return content, {}
    changed, done = bytearray(content), 0
    for piece in pieces:
        size = len(content[piece])
        changed[piece] = stream[done : done + size]
        done += size
    return bytes(changed), closed


def _close_up(stream: bytearray, start: int) -> Places | None:
    """Renumbers the rows and columns in use, if that makes the sheet much smaller."""
    checkpoint()
    cells: list[int] = []
    runs: list[tuple[int, int]] = []  # which cell, and where its last column is written
    dimensions = slice(0, 0)
    for kind, at, end in records(stream, start):
        if kind in _CELLS:
            if kind == _RUN_OF_NUMBERS:
                runs.append((len(cells), end - 2))
            cells.append(at)
        elif kind == _DIMENSIONS:
            dimensions = slice(at, end)
    codes = np.frombuffer(stream, np.uint8)
    words = np.ndarray(len(codes) - 1, "<u2", codes, strides=(1,))  # one at every byte
    starts = np.array(cells, np.intp)
    run_cells, run_ends = np.array(runs, np.intp).reshape(-1, 2).T
    rows, columns, last_columns = words[starts], words[starts + 2], words[run_ends]
    spans = set(zip(columns[run_cells].tolist(), last_columns.tolist(), strict=True))
    used_rows = np.unique(rows)
    used_columns = np.unique(np.concatenate([columns, *(np.arange(a, b + 1) for a, b in spans)]))
    size = len(used_rows) * len(used_columns)
    limits.check_spread(size, len(cells) + int((last_columns - columns[run_cells]).sum()))
    # The stated dimensions also take in cells that are only formatted, and memory is set aside.
    stated = _stated_size(stream[dimensions])
    rectangle = (int(rows.max(initial=0)) + 1) * (int(columns.max(initial=0)) + 1)
    if max(rectangle, stated) <= max(_SMALL_RECTANGLE, 4 * size):
        return None
    stream[dimensions] = bytes(dimensions.stop - dimensions.start)
    words[starts] = np.searchsorted(used_rows, rows)
    words[starts + 2] = np.searchsorted(used_columns, columns)
    words[run_ends] = np.searchsorted(used_columns, last_columns)
    return Places(used_rows.tolist(), used_columns.tolist())


def _stated_size(dimensions: bytearray) -> int:
    layout = {14: "<IIHHxx", 10: "<HHHHxx"}.get(len(dimensions))  # since Excel 97, and before
    top, bottom, left, right = struct.unpack(layout, dimensions) if layout else (0, 0, 0, 0)
    return int((bottom - top) * (right - left))
