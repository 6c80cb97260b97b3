"""Rows of a text file in which an unquoted separator has pushed the cells out of their columns."""

import numpy as np

from core.arrays import Flags, Ints
from core.regexes import regex
from core.table import Column, Table, spread_rows, texts_at

_PIECE_OF_A_NUMBER = regex(r"\d{1,3}|\d{3}[.,]\d+")
_MOST_COLUMNS_CHECKED = 40


def overfull_rows(table: Table, cell_counts: Ints | None, heading_cells: int | None) -> Flags:
    """Those with more cells than the headings, and a number where the other rows have none.

    A remark after a row's last cell, or a spare separator, moves nothing and does no harm.
    """
    shifted = np.zeros(len(table), bool)
    if cell_counts is None:
        return shifted
    width = heading_cells or int(np.bincount(cell_counts).argmax())
    long, usual = np.flatnonzero(cell_counts > width), np.flatnonzero(cell_counts <= width)
    if not len(long):
        return shifted
    usual = usual[spread_rows(len(usual))]
    beyond = [each for each in table.columns if (each.index or 0) >= width]
    # Where most rows are long, the extra cells may be a column that has no heading.
    if 2 * len(long) > len(table) and not all(_are_pieces(each, long) for each in beyond):
        return shifted
    for column in table.columns[-_MOST_COLUMNS_CHECKED:]:
        is_beyond = column in beyond
        if is_beyond or (len(usual) and np.isnan(column.take(usual).values).mean() > 0.5):
            shifted[long] |= ~np.isnan(column.take(long).values)
    return shifted


def _are_pieces(column: Column, rows: Ints) -> bool:
    texts = texts_at(column.cells, rows[spread_rows(len(rows))])
    return all(_PIECE_OF_A_NUMBER.fullmatch(text) for text in texts if text)
