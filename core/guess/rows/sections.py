"""Titles between the rows that tell like blocks apart: one for each product, method or scenario."""

import numpy as np

from core.arrays import Flags, Ints
from core.decision import Decision
from core.guess.area.top_rows import title_above
from core.notices import Reason
from core.read.grid import Grid
from core.reading import Sections
from core.table import Column, Kind, Table, any_value, combine, is_scored, key_of, label_columns

_MOST_ROWS = 50_000
_TITLE_ROWS = 3  # above a block's headings, in which its title is looked for
_MOST_REPEATS_LEFT = 0.25


def guess_sections(
    table: Table, grid: Grid, heading_rows: tuple[int, ...]
) -> tuple[Decision[Sections], Flags] | None:
    """Only where the rows' own labels repeat from block to block. Also gives the rows of titles."""
    if len(table) > _MOST_ROWS:
        return None
    labels = [each for each in label_columns(table.columns) if each.filled.mean() > 0.5]
    if not labels:
        return None
    has_figures = any_value((each.values for each in table.columns if each.is_quantity), len(table))
    data = is_scored(table.reasons) & has_figures
    cells = np.sum([each.filled for each in table.columns], axis=0)
    lone = is_scored(table.reasons) & ~has_figures & (cells == 1)
    repeated = table.reasons == Reason.REPEATED_HEADER
    if not (lone.any() or repeated.any()) or not (repeats := _repeats(labels, data, None)):
        return None
    titles = {row: _text_in(table, row) for row in np.flatnonzero(lone).tolist()}
    texts = list(titles.values())
    unique = {row: text for row, text in titles.items() if text and texts.count(text) == 1}
    for starts in (_under_headings(table, repeated, titles), unique):
        named = {0: title_above(grid, heading_rows, table.columns[0].index or 0)} | starts
        blocks = np.searchsorted(list(named), np.arange(len(table)), side="right")
        if starts and _repeats(labels, data, blocks) <= _MOST_REPEATS_LEFT * repeats:
            names = _told_apart(table, named, repeated)
            sections = Sections(tuple(table.row_numbers[list(named)].tolist()), names)
            why = "The same labels come again in each block, so its title tells them apart."
            return Decision(sections, why), lone
    return None


def _repeats(labels: list[Column], data: Flags, blocks: Ints | None) -> int:
    rows = np.flatnonzero(data)
    groups = combine([key_of(each).take(rows) for each in labels], len(rows))
    if blocks is None:
        return len(rows) - groups.count if 3 * groups.count <= 2 * len(rows) else 0
    return len(rows) - len(np.unique(blocks[rows] * groups.count + groups.codes))


def _text_in(table: Table, row: int) -> str:
    cells = (each.cell(row) for each in table.columns if each.filled[row])
    return next((" ".join(each.split()) for each in cells if isinstance(each, str)), "")


def _under_headings(table: Table, repeated: Flags, titles: dict[int, str]) -> dict[int, str]:
    starts = np.flatnonzero(repeated & ~np.roll(repeated, 1)).tolist()
    above = {row: [titles.get(row - back) for back in range(1, _TITLE_ROWS)] for row in starts}
    return {row: next(filter(None, above[row]), "") for row in starts}


def _told_apart(table: Table, titles: dict[int, str], repeated: Flags) -> tuple[str, ...]:
    """By their titles, or else by the corner of their headings, or else by number."""
    corner = next((each for each in table.columns if each.kind is not Kind.EMPTY), table.columns[0])
    corners = [str(corner.cell(row) or "") if repeated[row] else corner.name for row in titles]
    for names in (corners, list(titles.values())):
        if all(names[1:]) and len({each.casefold() for each in names}) == len(names):
            return tuple(each or "First block" for each in names)
    return tuple(f"Block {place}" for place in range(1, len(titles) + 1))
