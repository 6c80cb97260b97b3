"""Find the heading rows among a sheet's first rows, and name each column."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from core import vocabulary
from core.formatting import in_full
from core.problems import Question
from core.read.grid import UNCALCULATED, Grid, column_letter
from core.tidy.date_grammar import looks_like_date
from core.tidy.number_grammar import is_number, is_placeholder
from core.vocabulary import Role, role_of

_ROWS_SEARCHED = 120
_COLUMNS_SEARCHED = 200
_ROLE_BONUS = 4


@dataclass(frozen=True)
class Header:
    row_number: int  # of the main heading row; 0 if there is none
    body_start: int  # the position in the grid of the first row below the headings
    headings: dict[int, tuple[str, ...]]  # by column; top to bottom
    strength: int = 0  # how much the rows look like a table of forecasts


@dataclass(frozen=True)
class _Row:
    position: int
    number: int
    texts: dict[int, str]  # every filled cell

    @cached_property
    def numbers(self) -> set[int]:
        return {at for at, text in self.texts.items() if is_number(text) or text == UNCALCULATED}

    @cached_property
    def words(self) -> dict[int, str]:
        return {
            at: text
            for at, text in self.texts.items()
            if at not in self.numbers and not text.startswith("#") and not is_placeholder(text)
        }

    @cached_property
    def roles(self) -> set[Role | None]:
        short = [text for text in self.words.values() if len(text) < 80]
        return {role_of(text) for text in short} & {Role.ACTUAL, Role.FORECAST}


def find_header(grid: Grid, row_number: int | None = None) -> Header:
    if row_number == 0:
        return Header(0, 0, {})
    if row_number is None:
        position, strength = _best_heading_row(_rows(grid, 0, _ROWS_SEARCHED, _COLUMNS_SEARCHED))
        if position is None:
            return Header(0, 0, {})
    else:
        position, strength = int(np.searchsorted(grid.row_numbers, row_number)), 0

    nearby = _rows(grid, max(position - 3, 0), position + 12, len(grid.columns))
    main = next((row for row in nearby if row.position == position), None)
    if main is None or row_number not in (None, main.number):
        advice = "Choose the row that has the column headings."
        raise Question(f"Row {row_number} is empty.", advice, "header_row")
    below = [row for row in nearby if row.position > position]
    numeric = set().union(*(row.numbers for row in below))
    lower = _rows_continuing(main, below, numeric)
    upper = _rows_leading_to(main, [row for row in nearby if row.position < position], numeric)
    used = set().union(*(row.texts for row in [main, *below]))
    return Header(
        main.number,
        [main, *lower][-1].position + 1,
        _headings([*upper, main, *lower], sorted(grid.columns), used),
        strength,
    )


def column_names(headings: dict[int, tuple[str, ...]], indexes: list[int]) -> dict[int, str]:
    """Never empty, and never the same twice: a repeat gets its column letter."""
    names: dict[int, str] = {}
    seen: set[str] = set()
    for index in indexes:
        parts = headings.get(index, ())
        kept = [part for at, part in enumerate(parts) if part not in " ".join(parts[:at]).split()]
        name = " ".join(kept) or f"Column {column_letter(index)}"
        while name.casefold() in seen:
            name = f"{name} ({column_letter(index)})"
        seen.add(name.casefold())
        names[index] = name
    return names


def _rows(grid: Grid, start: int, stop: int, most_columns: int) -> list[_Row]:
    stop = min(stop, len(grid.row_numbers))
    rows = [_Row(at, int(grid.row_numbers[at]), {}) for at in range(start, stop)]
    for index, cells in list(grid.columns.items())[:most_columns]:
        if cells.texts is not None:
            for row, text in zip(rows, cells.texts[start:stop].to_pylist(), strict=False):
                if text and not text.isspace():
                    row.texts[index] = " ".join(text.split())
        if cells.numbers is not None:
            for row, value in zip(rows, cells.numbers[start:stop].tolist(), strict=False):
                if value == value:
                    row.texts[index] = in_full(value)
    return [row for row in rows if row.texts]


def _best_heading_row(rows: list[_Row]) -> tuple[int | None, int]:
    """The row whose words stand over the most numbers, preferring words such as Actual."""
    candidates = {at: heads for at in range(len(rows)) if (heads := _columns_headed(rows, at))}
    best, best_score = None, 0
    for at, heads in candidates.items():
        end = next(
            (
                later
                for later, others in candidates.items()
                if later > at and _starts_afresh(rows, later, len(others) > len(heads))
            ),
            len(rows),
        )
        score = sum(len(heads & row.numbers) for row in rows[at + 1 : end])
        score *= 1 + _ROLE_BONUS * len(rows[at].roles)
        if score > best_score:
            best, best_score = rows[at], score
    if best is not None:  # a header repeated on each page starts at its first copy
        return next(row.position for row in rows if row.texts == best.texts), best_score
    widest = max(rows, key=lambda row: len(row.texts), default=None)
    return (None if widest is None or widest.numbers else widest.position), 0


def _columns_headed(rows: list[_Row], at: int) -> set[int]:
    """The columns in which this row has a heading and numbers follow."""
    row, below = rows[at], rows[at + 1 :]
    periods = row.numbers if _has_numbered_periods(row, rows[at - 1] if at else None) else set()
    if len(row.numbers - periods) > len(row.words) or not (row.words or periods):
        return set()
    numeric = set().union(*(each.numbers for each in below))
    heads = (set(row.words) | periods) & numeric
    is_title = len(row.texts) == 1 and any(len(each.numbers) > 1 for each in below)
    return set() if is_title or len(heads) <= len(row.numbers - periods) else heads


def _has_numbered_periods(row: _Row, above: _Row | None) -> bool:
    """Headings such as 2024, 2025 or 1, 2, 3, unless the row above already names each column."""
    cells = [row.texts[at] for at in sorted(row.numbers)]
    if len(cells) < 2 or not all(cell.isascii() and cell.isdigit() for cell in cells):
        return False
    if above is not None:
        named = {above.texts.get(at) for at in row.numbers}
        if above.numbers & row.numbers or (None not in named and len(named) == len(cells)):
            return False
    values = [int(cell) for cell in cells]
    dated = all(1990 <= value <= 2100 or 199_001 <= value <= 210_053 for value in values)
    steps = Counter(later - earlier for earlier, later in pairwise(values))
    return (2 * steps[1] > steps.total() and (dated or (values[0] == 1 and len(values) > 2))) or (
        dated and above is not None and len(set(values)) < len(values)
    )


def _starts_afresh(rows: list[_Row], at: int, wider: bool) -> bool:
    """Do these words begin a table, rather than interrupt one, as "pending" would?"""
    row = rows[at]
    after_gap = row.number > rows[at - 1].number + 1 and len(set(row.words.values())) > 1
    return wider or after_gap or bool(row.roles and not row.numbers)


def _rows_continuing(main: _Row, below: list[_Row], numeric: set[int]) -> list[_Row]:
    """Rows of units or sub-headings straight under the main one."""
    rows = []
    for row in below[:2]:
        over_numbers = set(row.words) & numeric
        starts_with_data = looks_like_date(row.texts.get(min(main.texts), ""))
        if row.numbers or not over_numbers or starts_with_data or row.texts == main.texts:
            break
        if any(len(row.words[at]) > 12 for at in over_numbers) and not row.roles:
            break
        rows.append(row)
    return rows


def _rows_leading_to(main: _Row, above: list[_Row], numeric: set[int]) -> list[_Row]:
    """Rows above are headings only while those below them leave something unsaid."""
    rows = [main]
    for row in reversed(above):
        names = [tuple(each.texts.get(at) for each in rows) for at in numeric]
        repeats = len(set(names)) < len(names) or (None,) * len(rows) in names
        adds_roles = bool(row.roles) and not any(each.roles for each in rows)
        starts = set(row.texts) - {min(main.texts)}
        labels_gap = any(at not in main.texts for at in row.texts if at < min(main.texts))
        is_title = len(row.texts) == 1 and (not starts or len(next(iter(row.texts.values()))) > 24)
        if rows[0].number - row.number > 2 or is_title:
            break
        if not (repeats or (adds_roles and starts & numeric) or (labels_gap and len(rows) > 1)):
            break
        rows.insert(0, row)
    return rows[:-1]


def _headings(rows: list[_Row], indexes: list[int], used: set[int]) -> dict[int, tuple[str, ...]]:
    """An upper heading reaches right, over blanks, as far as the next heading or empty column."""
    lowest = rows[-1]
    is_units = len(rows) > 1 and not lowest.roles and all(map(_is_unit, lowest.texts.values()))
    headings: dict[int, list[str]] = {index: [] for index in indexes}
    for row in rows:
        reaching, previous = "", -1
        for index in indexes:
            has_lower = any(index in lower.texts for lower in rows[rows.index(row) + 1 :])
            reaches = index == previous + 1 and has_lower and index in used
            text = row.texts.get(index, reaching if reaches else "")
            reaching, previous = (text if has_lower else ""), index
            if text:
                as_unit = is_units and row is lowest and headings[index]
                headings[index].append(f"({text.strip('()[]')})" if as_unit else text)
    return {index: tuple(parts) for index, parts in headings.items() if parts}


def _is_unit(text: str) -> bool:
    is_period = text.isdigit() or looks_like_date(text)
    return len(text) <= 8 and not is_period and not vocabulary.MEASURED.within(text)
