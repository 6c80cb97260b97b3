"""The values of a band's cells while they are being worked out, for xlsx and xlsb."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from core.arrays import Ints
from core.read import arrow_arrays, date_cells
from core.read.assemble import grid_of_cells
from core.read.grid import Grid

_NO_TEXTS = arrow_arrays.strings([])


class CellValues:
    """A number or a text for each cell; the last one set wins."""

    def __init__(self, count: int) -> None:
        self.numbers = np.full(count, np.nan)
        self._text_ids = np.full(count, -1, np.int32)
        self._texts = [_NO_TEXTS]
        self._durations: Ints = np.empty(0, np.intp)

    def set_texts(self, cells: Ints, texts: pa.Array) -> None:
        if not len(cells):
            return
        first = sum(map(len, self._texts))
        ids = np.arange(first, first + len(texts), dtype=np.int32)
        ids[arrow_arrays.lengths(texts) == 0] = -1
        self._text_ids[cells] = ids
        self.numbers[cells] = np.nan
        self._texts.append(texts)

    def show_dates(self, styles: Ints, style_kinds: Ints, from_1904: bool) -> None:
        kinds = style_kinds.take(styles, mode="clip")
        dated = np.flatnonzero((kinds != date_cells.NUMBER) & ~np.isnan(self.numbers))
        is_duration = kinds.take(dated) == date_cells.DURATION
        dated, self._durations = dated[~is_duration], dated[is_duration]
        self.numbers[self._durations] = date_cells.serial_hours(self.numbers[self._durations])
        for chosen, texts in date_cells.serial_texts(self.numbers[dated], from_1904):
            self.set_texts(dated[chosen], texts)

    def grid(self, rows: Ints, columns: Ints) -> Grid:
        texts = pa.concat_arrays(self._texts)
        grid = grid_of_cells(rows, columns, self.numbers, self._text_ids, texts)
        timed = np.flatnonzero(np.bincount(columns[self._durations]))
        return replace(grid, duration_columns=frozenset(timed.tolist()))
