"""A table: named columns, each row's number in the sheet, and the rows that are not data."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, count

from core.arrays import Ints, freeze
from core.formatting import listed, quoted
from core.notices import Notice
from core.problems import Answer, MissingColumn
from core.records import record
from core.regexes import regex
from core.table.column import Column, Kind
from core.table.origin import Origin
from core.table.reasons import Reasons

_DECIMAL_COMMA = regex(r"(?<=\d),(?=\d)")


@record(eq=False)
class Table:
    columns: tuple[Column, ...]
    row_numbers: Ints
    reasons: Reasons  # a Reason for each row
    notices: tuple[Notice, ...] = ()
    period_column: str | None = None  # set where a reshape or a match has settled it
    measure_column: str | None = None  # set where rows can be in unlike units
    in_one_unit: bool = False  # all of those measures, after all
    matched_on: tuple[str, ...] = ()  # the keys, where it was made from two sheets or files

    def __post_init__(self) -> None:
        freeze(self.row_numbers, self.reasons)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __getitem__(self, name: str) -> Column:
        """By its exact name."""
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def matched(self) -> bool:
        return bool(self.matched_on)

    @cached_property
    def without_details(self) -> "Table":
        own = tuple(each for each in self.columns if not each.is_detail)
        return self if len(own) == len(self.columns) else replace(self, columns=own)

    def of_kind(self, *kinds: Kind) -> list[Column]:
        """Without the columns that are ignored."""
        return [
            each
            for each in self.columns
            if each.kind in kinds and (each.is_label or each.is_quantity)
        ]

    def find(self, name: str, among: Sequence[Column] | None = None) -> Column | None:
        """As a user names it: by heading, ignoring case and extra spaces, or else by letter."""
        columns = self.columns if among is None else among
        wanted = _plain(name)
        return next(
            chain(
                (each for each in columns if each.name == name),
                (each for each in columns if _plain(each.name) == wanted),
                (each for each in columns if each.letter and each.letter == name.strip()),
                (each for each in columns if wanted in map(_plain, each.headings)),
                (each for each in columns if each.letter and each.letter.casefold() == wanted),
            ),
            None,
        )

    def require(self, name: str, field: str) -> Column:
        """`field` is the Setup field that named the column."""
        if column := self.find(name):
            return column
        names = [column.name for column in self.columns]
        close = difflib.get_close_matches(name, names, n=3, cutoff=0.5)
        single = field in ("actual", "time", "weight", "made", "lag_column", "scenario")
        raise MissingColumn(
            name,
            f"Choose another in its place. The columns are {listed(names, most=12)}.",
            field,
            tuple(Answer.of(f"Use {quoted(each)}", field, each) for each in close if single),
        )

    def with_column(self, new: Column) -> "Table":
        """In place of the one that has its name."""
        columns = (new if each.name == new.name else each for each in self.columns)
        return replace(self, columns=tuple(columns))

    def origin_of(self, column: Column) -> Origin:
        return column.origin or Origin.in_column(column.index or 0, self.row_numbers)

    def located(self, column: Column) -> Column:
        """It knows its cells by itself, and so can go into a table with other rows."""
        return replace(column, origin=self.origin_of(column))

    def rows_named(self, rows: Ints) -> str:
        """By the sheet's own numbers: "row 7", or "rows 4, 7 and 8"."""
        numbers = list(dict.fromkeys(map(self._row_name, rows[:50])))
        total = len(rows) if len(rows) > 50 else 0
        return f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers, total)}"

    def _row_name(self, row: int) -> str:
        """In a stack, with its file or sheet."""
        for column in () if self.matched else self.columns:
            if (origin := column.origin) and origin.titles and origin.rows[row]:
                return f"{self.row_numbers[row]} of {quoted(origin.title(row))}"
        return str(self.row_numbers[row])

    def notices_without_rows(self) -> tuple[Notice, ...]:
        """For a table made from this one, whose rows are in other places."""
        return tuple(replace(notice, rows=None) for notice in self.notices)


class NewColumns:
    """The columns of a table that is being put together, each under a name of its own."""

    def __init__(self, columns: Iterable[Column] = ()) -> None:
        self.columns = list(columns)
        self._taken = {_plain(column.name) for column in self.columns}

    def has(self, name: str) -> bool:
        return _plain(name) in self._taken

    def add(self, column: Column, name: str | None = None) -> str:
        """Returns the name, which gains "(2)" or the like if it is taken."""
        wanted = name or column.name
        names = chain([wanted], (f"{wanted} ({copy})" for copy in count(2)))
        free = next(each for each in names if not self.has(each))
        self.columns.append(replace(column, name=free))
        self._taken.add(_plain(free))
        return free


def _plain(name: str) -> str:
    """Version 1 set-ups spell a heading such as 0.3 with the decimal mark of their computer."""
    return _DECIMAL_COMMA.sub(".", " ".join(name.casefold().split()))
