"""A sample of a table's figures, so that weighing them costs the same for any size of file."""

from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.guess.vocabulary import Meaning, Role, figure_words, meaning_of_column
from core.parse import places_of
from core.records import record
from core.table import Column, Table, is_scored, spread_rows

_ALL_ROWS_UP_TO = 2_000
_ROWS_AT_EACH_END = 200
_FEWEST_VALUES = 20
_FEWEST_FLAGS = 8
_MOST_COLUMNS = 60
_MOST_UNNAMED_COLUMNS = 30


@record(eq=False)
class Sampled:
    """One column of figures, on the sample's rows, which are in the table's order."""

    column: Column
    place: int  # among the table's columns
    values: Floats

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def meaning(self) -> Meaning:
        return meaning_of_column(self.column)

    @cached_property
    def filled(self) -> Flags:
        return ~np.isnan(self.values)

    @cached_property
    def rows(self) -> Ints:
        """Those that have a value."""
        return np.flatnonzero(self.filled)

    @cached_property
    def places(self) -> int | None:
        return places_of(self.values[self.rows])

    @cached_property
    def rounding(self) -> float:
        """How far a value may be from the one that it was rounded from."""
        if self.places is None:
            return 1e-6 * float(np.median(np.abs(self.values[self.rows])))
        return 0.5 * 10.0**-self.places

    @cached_property
    def end(self) -> int:
        """The last row with a value other than zero; -1 if there is none."""
        return int(np.flatnonzero(np.nan_to_num(self.values)).max(initial=-1))

    @cached_property
    def has_both_signs(self) -> bool:
        """Each of them often, as changes and returns have."""
        values = self.values[self.rows]
        return bool(4 * min((values < 0).sum(), (values > 0).sum()) > len(values))

    @cached_property
    def is_a_flag(self) -> bool:
        """Yes or no, or up or down."""
        values = self.values[self.rows]
        return len(values) > _FEWEST_FLAGS and bool(np.isin(values, (-1, 0, 1)).all())

    def is_a_copy_of(self, other: "Sampled") -> bool:
        differ = np.abs(self.values - other.values) > 1e-9 * np.abs(other.values)
        return bool(not differ.any() and (self.filled & other.filled).any())


@record(eq=False)
class Sample:
    rows: Ints  # positions in the table
    columns: list[Sampled]


def sample_of(table: Table, always: tuple[Column, ...] = ()) -> Sample:
    """Of a very wide table, the columns whose headings say something, and the first few others."""
    figures = [each for each in table.columns if each.is_quantity or each in always]
    if len(figures) > _MOST_UNNAMED_COLUMNS:
        unnamed = [each for each in figures if not (each in always or _says_something(each))]
        passed_over = set(unnamed[_MOST_UNNAMED_COLUMNS:])
        figures = [each for each in figures if each not in passed_over]
        figures = [
            each for at, each in enumerate(figures) if at < _MOST_COLUMNS or each in always
        ] + [each for each in figures[_MOST_COLUMNS:] if _says_actual(each) and each not in always]
    rows = _sampled_rows(table, figures)
    places = {column: place for place, column in enumerate(table.columns)}
    return Sample(rows, [Sampled(each, places[each], each.values[rows]) for each in figures])


def _says_actual(column: Column) -> bool:
    return meaning_of_column(column).role is Role.ACTUAL


def _says_something(column: Column) -> bool:
    meaning = meaning_of_column(column)
    return meaning.role is not None or meaning.says(figure_words.MEASURED)


def _sampled_rows(table: Table, columns: list[Column]) -> Ints:
    """Both ends, rows from all over, and more wherever a sparse column has its values."""
    size = len(table)
    if size <= _ALL_ROWS_UP_TO:
        return np.flatnonzero(is_scored(table.reasons))
    ends = np.arange(_ROWS_AT_EACH_END)
    rows = np.unique(np.concatenate([ends, spread_rows(size), size - 1 - ends]))
    for column in columns:
        if np.count_nonzero(~np.isnan(column.values[rows])) < _FEWEST_VALUES:
            rows = np.union1d(rows, np.flatnonzero(~np.isnan(column.values))[:_FEWEST_VALUES])
    return rows[is_scored(table.reasons[rows])]
