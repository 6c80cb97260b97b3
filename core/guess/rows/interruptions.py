"""Rows that interrupt or follow the data: repeated headings, another table, notes and padding."""

import numpy as np

from core.arrays import Flags, Ints
from core.formatting import as_name
from core.guess.rows.wording import RowLabels
from core.guess.vocabulary import figure_words, meaning_of, meaning_of_column, total_words
from core.notices import Reason
from core.parse import fold, is_number
from core.table import Column, Kind, Reasons, Table, any_value, combine, key_of

_MOST_COLUMNS_CHECKED = 12
_MOST_ROWS_CHECKED = 20_000
_FIRST_ROWS = 30  # in which the table's own columns of figures have something
_FEWEST_NUMBERED_HEADINGS = 3


def find_interruptions(table: Table) -> Reasons:
    reasons = np.zeros(len(table), np.int8)
    figures = [each for each in table.columns if each.is_quantity]
    headed = [each for each in figures if each.headings or each.filled[:_FIRST_ROWS].any()]
    amounts = headed[:_MOST_COLUMNS_CHECKED]
    if not amounts:
        return reasons
    reasons[_repeat_numbered_headings(amounts)] = Reason.REPEATED_HEADER
    if _numbers_the_columns(table, amounts):
        reasons[0] = Reason.REPEATED_HEADER
    rows = np.unique(np.concatenate([column.numbers.unread for column in amounts]))
    if not len(rows):
        return reasons
    numbers = np.sum([~np.isnan(each.values[rows]) for each in amounts], axis=0)
    rows = rows[2 * numbers < len(amounts)]
    labels = RowLabels(table, np.ones(len(table), bool))
    gaps = np.diff(table.row_numbers, prepend=table.row_numbers[0])
    after_gap = gaps > max(np.median(gaps), 1)  # in a double-spaced file, one blank line is none
    seen: dict[tuple[str, ...], bool] = {}
    for row in rows[~labels.dated[rows]][:_MOST_ROWS_CHECKED].tolist():
        words = _words_in(amounts, row)
        key = tuple(words.get(each, "") for each in amounts)
        if key not in seen:
            seen[key] = bool(words) and all(_repeats(*each) for each in words.items())
        if seen[key] and (len(words) > 1 or len(amounts) == 1 or reasons[row - 1]):
            reasons[row] = Reason.REPEATED_HEADER
        elif not seen[key] and (start := _start_of_a_table(table, words, row, after_gap, reasons)):
            reasons[start:] = Reason.ANOTHER_TABLE
            break
    start = _start_of_another_view(amounts, labels, reasons)
    if start := start or _start_of_an_extract(table, reasons, after_gap):
        reasons[start:] = Reason.ANOTHER_TABLE
    return reasons


def _words_in(amounts: list[Column], row: int) -> dict[Column, str]:
    cells = {each: each.cell(row) for each in amounts if np.isnan(each.values[row])}
    return {
        column: cell
        for column, cell in cells.items()
        if isinstance(cell, str) and fold(cell) and not cell.startswith("#")
    }


def _repeats(column: Column, text: str) -> bool:
    """The column's heading, or the same in other words: "Budgeted" under "Budget"."""
    if any(fold(text) == fold(heading) for heading in column.headings):
        return True
    if all(map(figure_words.CHANGED_HANDS.are_all_of, (text, column.name))):
        return True
    own, theirs = meaning_of(text), meaning_of_column(column)
    return own.role is not None and own.role is theirs.role and own.subject <= theirs.subject


def _repeat_numbered_headings(amounts: list[Column]) -> Ints:
    numbered = [each for each in amounts if each.headings and each.headings[-1].isdecimal()]
    if len(numbered) < _FEWEST_NUMBERED_HEADINGS:
        return np.empty(0, np.intp)
    return np.flatnonzero(
        np.all([each.values == float(each.headings[-1]) for each in numbered], axis=0)
    )


def _numbers_the_columns(table: Table, amounts: list[Column]) -> bool:
    """Official forms have 1, 2, 3 or (1), (2), (3) under their headings."""
    cells = (each.cell(0) for each in table.columns[:_MOST_COLUMNS_CHECKED])
    texts = [fold(each if isinstance(each, str) else as_name(each)) for each in cells if each]
    count = sum(text == str(place) for place, text in enumerate(texts, start=1))
    if count < max(_FEWEST_NUMBERED_HEADINGS, len(texts) / 2) or len(table) < 2:
        return False
    is_under_names = any(
        each.kind is Kind.TEXT and each.filled[0] for each in table.columns[:count]
    )
    below = np.abs([each.values[1:_FIRST_ROWS] for each in amounts])
    return is_under_names or bool((below > 10 * count).mean() > 0.5)


def _start_of_a_table(
    table: Table, words: dict[Column, str], row: int, after_gap: Flags, reasons: Reasons
) -> int | None:
    """New headings after a gap, with the title and the upper headings that lead up to them."""
    texts = set(words.values())
    if not texts or any(map(figure_words.STATUS.are_all_of, texts)) or any(map(is_number, texts)):
        return None
    start = row
    while start > row - 3 and start and not after_gap[start]:
        cells = sum(bool(column.filled[start - 1]) for column in table.columns)
        if cells > 1 and not reasons[start - 1]:
            break
        start -= 1
    has_roles = sum(meaning_of(text).role is not None for text in texts) > 1
    are_headings = len(texts) > 1 or reasons[start:row].any()
    return start if are_headings and (after_gap[start] or has_roles) else None


def _start_of_another_view(
    amounts: list[Column], labels: RowLabels, reasons: Reasons
) -> int | None:
    """Under repeated headings, the same figures may follow again, summed in another way."""
    starts = np.flatnonzero(np.diff((reasons == Reason.REPEATED_HEADER).astype(int), prepend=0) > 0)
    if not 0 < len(starts) < _FIRST_ROWS:
        return None
    counted = (reasons == 0) & (labels.wordings == 0)
    # Expenses add up to the income too, together with what is left of it.
    if len(totals := np.flatnonzero(labels.wordings[starts[-1] :])) > 0 and totals[-1] > 1:
        counted[starts[-1] + totals[-1] :] = False
    if len(counted) <= _MOST_ROWS_CHECKED:
        counted &= ~labels.mention(total_words.RESULT)
    values = np.nan_to_num([each.values * counted for each in amounts[:2]])
    first, *others = (each.sum(axis=1) for each in np.split(values, starts, axis=1))
    is_dated, *dated = (each.any() for each in np.split(labels.dated, starts))
    is_telling = first.all() and len(np.unique(values[0, : starts[0]])) > 3
    for start, sums, has_dates in zip(starts.tolist(), others, dated, strict=True):
        if (is_telling and np.allclose(sums, first, 1e-6)) or (is_dated and not has_dates):
            return start
    return None


def _start_of_an_extract(table: Table, reasons: Reasons, after_gap: Flags) -> int | None:
    """A filter may have copied some of the rows, whole, under the headings again."""
    starts = np.flatnonzero((reasons == Reason.REPEATED_HEADER) & after_gap)
    if not len(starts) or len(table) > _MOST_ROWS_CHECKED or not table.of_kind(Kind.TEXT):
        return None
    start, columns = int(starts[-1]), table.columns[:_MOST_COLUMNS_CHECKED]
    alike = combine([key_of(each) for each in columns], len(table))
    firsts = alike.firsts[alike.codes[start + 1 :]]
    return start if 1 < len(firsts) < start / 2 and (firsts < start).all() else None


def rows_after_the_data(table: Table, labels: RowLabels, totals: Flags) -> list[tuple[Flags, str]]:
    """Each set with its reason."""
    figures = [each for each in table.columns if each.is_quantity]
    found: list[tuple[Flags, str]] = []
    left = labels.data & ~totals
    if not left.any() or not labels.columns:
        return found
    if (titles := _titles_with_zeros(figures, labels)) is not None:
        found.append((titles & left, "It is a title in capitals, with zeros for blanks."))
    last = len(left) - 1 - int(left[::-1].argmax())
    if not any(each.filled[last] for each in labels.columns):
        is_zero = ~np.any([np.nan_to_num(each.values) != 0 for each in figures], axis=0)
        is_bare = is_zero & ~np.any([each.filled for each in labels.columns], axis=0)
        padding = np.logical_and.accumulate((is_bare | ~left)[::-1])[::-1] & left
        found.append((padding, "It has no labels, and only zeros."))
        left = left & ~padding
    if not labels.dated[last] and 2 * np.count_nonzero(labels.dated) > np.count_nonzero(left):
        end = len(left) - int(labels.dated[::-1].argmax())
        breaks = totals[end:] | (np.diff(table.row_numbers[end - 1 :]) > 1)
        after = np.append(np.zeros(end, bool), np.logical_or.accumulate(breaks)) & left
        after &= any_value((each.values for each in figures), len(left))
        found.append((after, "It stands apart, below the last period."))
    return found


def _titles_with_zeros(figures: list[Column], labels: RowLabels) -> Flags | None:
    """A sheet that links to another has 0 where that is blank. The first row is such a title."""
    if len(labels.data) > _MOST_ROWS_CHECKED or any(abs(each.values[0]) > 0 for each in figures):
        return None
    titles = labels.stand_out_in_capitals
    cells = np.array([each.values[titles] for each in figures])
    are_zeros = (cells == 0).any() and not np.nan_to_num(cells).any()
    return titles if titles[0] and titles.sum() > 1 and are_zeros else None
