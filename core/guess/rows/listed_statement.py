"""A statement that is listed once for each period or unit: its lines are worked out by label."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Floats, Ints
from core.guess.rows.totals import WorkedOut, find_worked_out_rows, summable_columns
from core.guess.vocabulary import total_words
from core.read.structure import NO_STRUCTURE
from core.reading import LineKind
from core.table import Column, Grouping, Kind, Labels, Table, spread_rows

_FEWEST_LINES, _MOST_LINES = 3, 200
_MOST_ROWS_UNMARKED = 100_000  # in which a total may go by any name, such as "Company"
_PERIODS_CHECKED = 3
_MARKS = (total_words.TOTAL, total_words.RESULT, total_words.HINT_OF_TOTAL)


def find_worked_out_labels(table: Table, data: Flags) -> tuple[list[Ints], dict[int, WorkedOut]]:
    """The rows of each line, and the lines that are worked out, whose terms are lines too."""
    for column in table.of_kind(Kind.TEXT):
        count = len(column.labels)
        if not _FEWEST_LINES <= count <= min(_MOST_LINES, len(table) // 2 + 1):
            continue
        names = column.labels.names.to_pylist()
        is_marked = any(words.within(name) for name in names for words in _MARKS)
        if not is_marked and (len(table) > _MOST_ROWS_UNMARKED or not column.filled.all()):
            continue
        rows = np.flatnonzero(data)
        lines = Grouping(column.labels.codes[rows], count)
        summed = _summed_by_line(table, column, rows, lines, is_marked)
        found = find_worked_out_rows(summed, lines.sizes > 0, NO_STRUCTURE)
        proven = {
            line: each
            for line, each in found.items()
            if each.kind is LineKind.DERIVED
            or (len(each.sum.terms) > 1 and each.kind is not LineKind.RATIO)
            or total_words.EVERYTHING.are_all_of(names[line])
            if each.kind is not LineKind.DERIVED or not _has_own_lines(table, rows, lines, line)
        }
        if proven:
            share = WorkedOut(LineKind.RATIO, "It is a percentage, among the lines of a statement.")
            proven |= {
                line: each for line, each in found.items() if each.kind is LineKind.OTHER_QUANTITY
            }
            proven |= {line: share for line, name in enumerate(names) if "%" in name}
            return [rows[lines.codes == line] for line in range(count)], proven
    return [], {}


def _has_own_lines(table: Table, rows: Ints, lines: Grouping, line: int) -> bool:
    """As the savings of a budget have, in which they take up all that is left of the income."""
    is_own = lines.codes == line
    for column in table.of_kind(Kind.TEXT):
        labels = Grouping(column.labels.codes[rows], len(column.labels))
        alone = (labels.total(is_own) > 0) & (labels.total(~is_own) == 0)
        names = map(column.labels.name, np.flatnonzero(alone)[:_MOST_LINES].tolist())
        if sum(not total_words.RESULT.within(each) for each in names) > 1:
            return True
    return False


def worked_out_columns(names: list[str], sides: list[list[Column]]) -> set[str]:
    """Of a statement with a column for each line. Each side has its columns in that order."""
    rows, places = spread_rows(sides[0][0].size), np.arange(len(names))
    figures = [np.array([each.values[rows] for each in side]) for side in sides]
    periods = (
        each for side in figures for each in side.T[~np.isnan(side).all(axis=0)][:_PERIODS_CHECKED]
    )
    columns = (Column.of_values(f"Amount {at}", each) for at, each in enumerate(periods))
    lines = Column.of_labels("Line", Labels(places, pa.array(names)))
    turned = Table((lines, *columns), places + 1, np.zeros(len(names), np.int8))
    return {names[row] for row in find_worked_out_rows(turned, places >= 0, NO_STRUCTURE)}


def _summed_by_line(
    table: Table, column: Column, rows: Ints, lines: Grouping, roughly: bool
) -> Table:
    places = np.arange(lines.count)
    names = Column.of_labels(column.name, Labels(places, pa.array(column.labels.names)))
    sums = (
        replace(
            Column.of_values(each.name, _sums(each, rows, lines, roughly)), headings=each.headings
        )
        for each in summable_columns(table)
    )
    return Table((names, *sums), places + 1, np.zeros(lines.count, np.int8))


def _sums(column: Column, rows: Ints, lines: Grouping, roughly: bool) -> Floats:
    """`roughly` is in steps as coarse as the rounding of all the rows that went into them."""
    sums = lines.total(np.nan_to_num(column.values[rows]))
    step = 10.0 ** -(column.places if column.places is not None else 6)
    step *= lines.sizes.max() if roughly else 1
    return np.asarray((sums / step).round())
