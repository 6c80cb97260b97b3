"""The cells that the user has selected in one input's sheet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import numpy as np

from core.arrays import Flags, Ints
from core.formatting import count, listed, number
from core.pointing.row_numbers import together
from core.read.letters import column_letter
from core.read.limits import MAX_COLUMNS, MAX_ROWS
from core.read.structure import Block
from core.records import record

_MOST_NAMED = 3


@record
class Selection:
    blocks: tuple[Block, ...]
    input: int = 0
    whole: Literal["rows", "columns"] | None = None  # selected by their numbers, or their letters

    @classmethod
    def of_rows(cls, numbers: Ints, input: int = 0) -> "Selection":
        numbers = together(numbers)
        starts = np.flatnonzero(np.diff(numbers, prepend=-2) > 1)
        runs = zip(numbers[starts].tolist(), numbers[np.roll(starts, -1) - 1].tolist(), strict=True)
        return cls(tuple(Block(a, 0, b, MAX_COLUMNS) for a, b in runs), input, "rows")

    @classmethod
    def of_columns(cls, columns: Iterable[int], input: int = 0) -> "Selection":
        return cls(tuple(Block(1, each, MAX_ROWS, each) for each in columns), input, "columns")

    @property
    def bounds(self) -> Block:
        tops, lefts, bottoms, rights = zip(*self.blocks, strict=True)
        return Block(min(tops), min(lefts), max(bottoms), max(rights))

    @property
    def is_one_cell(self) -> bool:
        top, left, bottom, right = self.bounds
        return top == bottom and left == right

    @property
    def runs_across(self) -> bool:
        """Whole rows, or cells side by side in rows that are not selected as a block."""
        return self.whole == "rows" or all(
            each.top == each.bottom and each.left < each.right for each in self.blocks
        )

    def columns_among(self, columns: Iterable[int]) -> list[int]:
        spans = {(each.left, each.right) for each in self.blocks}
        return [at for at in columns if any(left <= at <= right for left, right in spans)]

    def covers_rows(self, numbers: Ints) -> Flags:
        covered = np.zeros(int(numbers.max(initial=0)) + 1, bool)
        for each in self.blocks:
            covered[each.top : each.bottom + 1] = True
        covered[0] = False  # which stands for no row
        return covered[numbers]

    def covers(self, rows: Ints, columns: Ints) -> Flags:
        if self.whole == "rows":
            return self.covers_rows(rows)
        covered = np.zeros(len(rows), bool)
        for top, left, bottom, right in self.blocks:
            covered |= (rows >= top) & (rows <= bottom) & (columns >= left) & (columns <= right)
        return covered

    def in_column(self, column: int) -> "Selection":
        blocks = (each for each in self.blocks if each.left <= column <= each.right)
        own = tuple(each._replace(left=column, right=column) for each in blocks)
        return Selection(own, self.input, "columns" if self.whole == "columns" else None)

    def in_row(self, row: int) -> "Selection":
        blocks = (each for each in self.blocks if each.top <= row <= each.bottom)
        return replace(self, blocks=tuple(each._replace(top=row, bottom=row) for each in blocks))

    @property
    def name(self) -> str:
        """As in "B2:B7", "column C" or "rows 3 to 5"."""
        if self.whole == "rows":
            return self.rows_name
        if self.whole == "columns":
            return self.columns_name
        if len(self.blocks) > _MOST_NAMED:
            return count(len(self.blocks), "range")
        return listed([_address(each) for each in self.blocks])

    @property
    def rows_name(self) -> str:
        spans = _merged((each.top, each.bottom) for each in self.blocks)
        return _spans_name("row", spans, [[str(end) for end in span] for span in spans])

    @property
    def columns_name(self) -> str:
        spans = _merged((each.left, each.right) for each in self.blocks)
        return _spans_name("column", spans, [list(map(column_letter, span)) for span in spans])


def _address(block: Block) -> str:
    first = f"{column_letter(block.left)}{block.top}"
    last = f"{column_letter(block.right)}{block.bottom}"
    return first if first == last else f"{first}:{last}"


def _merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(merged[-1][1], last))
        else:
            merged.append((first, last))
    return merged


def _spans_name(noun: str, spans: list[tuple[int, int]], ends: list[list[str]]) -> str:
    size = sum(last - first + 1 for first, last in spans)
    if len(spans) > _MOST_NAMED:
        return f"{number(size)} {noun}s"
    names = listed([" to ".join(dict.fromkeys(each)) for each in ends])
    return f"{noun} {names}" if size == 1 else f"{noun}s {names}"
