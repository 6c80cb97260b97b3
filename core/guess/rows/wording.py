"""What each row's labels say about whether it is a total."""

from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Flags, Ints
from core.guess.vocabulary import Role, figure_words, meaning_of, meaning_of_column
from core.guess.vocabulary.total_words import (
    HINT_OF_TOTAL,
    RESULT,
    SUMMARY,
    SUMMARY_OR_NAME,
    SUMMARY_QUALIFIER,
    TOTAL,
    TOTAL_QUALIFIER,
)
from core.guess.vocabulary.words import Words
from core.notices import Reason
from core.parse import PLAIN_LETTERS, UNSPACED_LETTERS
from core.read.structure import Structure
from core.regexes import regex
from core.table import (
    Column,
    Kind,
    Labels,
    Table,
    Use,
    label_columns,
    read_labels,
    take_cells,
    texts_at,
)

_MOST_DATES_COMPARED = 5_000
_A_PERCENTAGE = regex(r"(?<!\d)\d{1,3} ?%")
_FEWEST_PERIODS_SUMMED = 6  # 1, 2, 3 may well be followed by 6
_MOST_SERIES = 500
_WORDS_OF_A_NAME = 5
_LONGEST_ACRONYM = 4
_ALL_WORDS = (TOTAL, HINT_OF_TOTAL, SUMMARY, SUMMARY_OR_NAME)
# Most labels are plain ASCII with none of the words in them, and need no closer look.
_IN_ASCII = (
    each for words in _ALL_WORDS for each in words.alternatives.split("|") if each.isascii()
)
_SIEVE = "|".join([r"[^\x20-~]", *sorted(_IN_ASCII)]).replace(" ", " ?")


class Wording(IntEnum):
    """From the weakest sign to the strongest."""

    ORDINARY = 0
    MENTIONS_SUMMARY = 1  # "Average Joe's"
    MENTIONS_TOTAL = 2  # "Total Tools", "All regions"
    HINTS_AT_TOTAL = 3  # "All", "Q1"
    SUMMARY_OR_NAME = 4  # "Max", "ME"
    NAMES_A_GROUP = 5  # "Colgate Total" where there is a Colgate
    SUMMARY = 6  # "Average", "MAPE"
    TOTAL = 7  # "Grand total"; "Q1 total" among dates; "North Total" where each region has one


_STATISTICS = (Wording.SUMMARY, Wording.SUMMARY_OR_NAME)


class RowLabels:
    """The labels of a table's rows. `data` marks those that are still in the running."""

    def __init__(self, table: Table, data: Flags) -> None:
        self._table, self.data = table, data

    @cached_property
    def columns(self) -> list[Column]:
        """Remarks scattered to the right of the figures say nothing about their rows."""
        every = self._table.columns
        first = next((at for at, each in enumerate(every) if each.use is Use.FIGURES), len(every))
        return [*label_columns(every[:first]), *filter(self._is_full, label_columns(every[first:]))]

    @cached_property
    def wordings(self) -> Ints:
        """The strongest Wording among each row's labels. What most rows say is no sign."""
        wordings = np.zeros(len(self.data), np.int8)
        half = np.count_nonzero(self.data) / 2
        for column in self.columns:
            if (found := _wording_in(column)) is None:
                continue
            found = found * self.data
            # As "max", "min" and "avg" do in a column that says what was measured.
            are_measures = np.count_nonzero(np.isin(found, _STATISTICS)) > 1.8 * half
            for wording in map(Wording, np.unique(found[found > 0]).tolist()):
                rows = np.flatnonzero(found == wording)
                if len(rows) <= half and not (are_measures and wording in _STATISTICS):
                    wordings[rows] = np.maximum(wordings[rows], wording)
        return wordings

    @cached_property
    def unlabelled(self) -> Flags:
        """Without a label that most rows have."""
        missing = np.zeros(len(self.data), bool)
        for column in filter(self._is_full, self.columns):
            missing |= ~column.filled
        return np.asarray(missing & self.data & (self.wordings == Wording.ORDINARY))

    @cached_property
    def dated(self) -> Flags:
        """With a date, or the number of a period."""
        dated = np.zeros(len(self.data), bool)
        for column in filter(self._is_full, self.columns):
            if column.kind is Kind.DATE:
                dated |= _has_a_date(column)
            elif column.kind is Kind.NUMBER and column.use is Use.PERIOD:
                dated |= _has_a_period_number(column)
        return dated

    @property
    def has_names(self) -> bool:
        return any(each.kind is Kind.TEXT for each in self.columns)

    def mention(self, *vocabularies: Words, briefly: bool = False) -> Flags:
        """`briefly` passes over descriptions, in which any word may turn up."""
        return self._mentions(vocabularies, briefly) & self.data

    @cached_property
    def under_a_heading_of_totals(self) -> Flags:
        """Without a label of their own, just below headings that are repeated for the total."""
        if not self.unlabelled.any():
            return self.unlabelled
        is_heading = self._table.reasons == Reason.REPEATED_HEADER
        says_so = is_heading & self._mentions((TOTAL,), briefly=True)
        return np.asarray(self.unlabelled & np.append(False, says_so[:-1]))

    def _mentions(self, vocabularies: tuple[Words, ...], briefly: bool) -> Flags:
        found = np.zeros(len(self.data), bool)
        for column in self._names:
            names = column.labels.names.to_pylist()
            if briefly:
                names = [each if len(each.split()) <= _WORDS_OF_A_NAME else "" for each in names]
            for words in vocabularies:
                found |= np.array(list(map(words.within, names)), bool)[column.labels.codes]
        return found

    def head_a_run(self, words: Words) -> Flags:
        """Neighbours that share such a label are a category, as Savings is in a household."""
        found = np.zeros(len(self.data), bool)
        for column in self._names:
            codes, names = column.labels.codes, column.labels.names.to_pylist()
            is_repeated = (np.diff(codes, prepend=-1) == 0) | (np.diff(codes, append=-1) == 0)
            found |= is_repeated & np.array(list(map(words.within, names)), bool)[codes]
        return found & ~self.dated

    def begin_with(self, words: Words) -> Flags:
        """Words may also stand among the numbers of the accounts, in the first column."""
        found = np.zeros(len(self.data), bool)
        codes = (each for each in self._table.columns[:1] if each.kind is Kind.NUMBER)
        for column in (*self._names, *(each for each in codes if len(each.numbers.unread))):
            pattern = f"^(?:{words.alternatives})(?: |$)"
            found |= np.asarray(pc.match_substring_regex(_folded(column.labels.names), pattern))[
                column.labels.codes
            ]
        return found & self.data

    @cached_property
    def begin_with_equals(self) -> Flags:
        """As in "(=) Gross profit"."""
        found = np.zeros(len(self.data), bool)
        for column in self._names:
            marked = pc.match_substring_regex(column.labels.names, r"^\(?\s?=")
            found |= np.asarray(marked)[column.labels.codes]
        return found & self.data

    @cached_property
    def stand_out_in_capitals(self) -> Flags:
        found = np.zeros(len(self.data), bool)
        for column in self._names[:1]:
            names = column.labels.names.to_pylist()
            capitals = [len(each) > _LONGEST_ACRONYM and each.isupper() for each in names]
            found = np.array(capitals, bool)[column.labels.codes] & self.data
        return np.asarray(found & (2 * found.sum() < self.data.sum()))

    def say_only(self, *vocabularies: Words) -> Flags:
        found = np.zeros(len(self.data), bool)
        for column in self._names:
            found |= _say_only(_folded(column.labels.names), *vocabularies)[column.labels.codes]
        return found

    def states_a_percentage(self, row: int) -> bool:
        """As "Milk 2%" and "VAT at 20%" do, which are amounts."""
        return any(_A_PERCENTAGE.search(column.label(row)) for column in self._names)

    def names_a_series(self, row: int) -> bool:
        """As "Forecast" does in a table on its side, where it may well be a sum of other rows."""
        texts = [column.label(row) for column in self._names]
        if self._has_both_sides or any(map(TOTAL.within, texts)):
            return False
        if any(map(RESULT.within, texts)):
            return any(map(figure_words.PREDICTION.within, texts))
        if any(meaning_of(text).role is Role.ERROR for text in texts):
            return self._has_a_forecast  # without one, a "Difference" is income less costs
        return any(meaning_of(text).role or meaning_of(text).names_a_method for text in texts)

    @cached_property
    def _has_both_sides(self) -> bool:
        """In its columns, so that it is not on its side."""
        figures = (each for each in self._table.columns if each.use is Use.FIGURES)
        return {meaning_of_column(each).role for each in figures} >= {Role.ACTUAL, Role.FORECAST}

    @cached_property
    def _has_a_forecast(self) -> bool:
        names = (
            name for each in self._names for name in each.labels.names[:_MOST_SERIES].to_pylist()
        )
        return any(
            each.role is Role.FORECAST or each.names_a_method for each in map(meaning_of, names)
        )

    def parents(self, structure: Structure) -> Flags:
        """Rows next to others that are indented further, or lie deeper in the sheet's outline."""
        numbers = self._table.row_numbers.tolist()
        depths = np.array([structure.indents.get(each, 0) for each in numbers])
        for column in self._names[:1]:
            texts = [each or "" for each in texts_at(column.cells, np.arange(len(numbers)))]
            depths += [(len(text) - len(text.lstrip())) // 2 for text in texts] or 0
        levels = np.array([structure.outline_levels.get(each, 0) for each in numbers])
        below = np.diff(depths + levels, append=0) > 0
        return np.asarray(below | (np.diff(levels, prepend=0) < 0))

    @cached_property
    def _names(self) -> list[Column]:
        return [
            each
            for each in self.columns
            if (each.kind is Kind.TEXT and each.use is not Use.REMARK)
            or (each is self.columns[0] and each.kind is Kind.TEXT)
        ]

    def _is_full(self, column: Column) -> bool:
        filled = column.filled if self.data.all() else column.filled[self.data]
        return 2 * int(np.count_nonzero(filled)) > len(filled)


def _has_a_period_number(column: Column) -> Flags:
    """A row of sums may hold the sum of the periods' numbers too, and workings may follow it."""
    numbered = ~np.isnan(column.values)
    rows = np.flatnonzero(numbered)[:_MOST_DATES_COMPARED]
    numbers = column.values[rows]
    is_rising = np.logical_and.accumulate(np.diff(numbers) > 0)
    is_a_sum = numbers[1:] == numbers[:-1].cumsum()
    for place in (np.flatnonzero(is_a_sum) + 1).tolist():
        is_last = place == np.count_nonzero(numbered) - 1
        if (is_last and place > 2) or (place >= _FEWEST_PERIODS_SUMMED and is_rising[place - 1]):
            numbered[rows[place] :] = False
    return numbered


def _has_a_date(column: Column) -> Flags:
    """Among months, "Q1" and "2025" are dates too, but name their sums."""
    if column.cells.texts is None or len(column.labels) > _MOST_DATES_COMPARED:
        return np.asarray(column.periods.codes >= 0)
    typed = column.content.typed_dates
    is_fine = typed.understood & ~typed.has("quarter")
    is_fine &= typed.has("month") | typed.has("first") | typed.has("week") | typed.has("serial")
    is_fine |= typed.has("month_or_week")
    is_usual = is_fine if 2 * is_fine.sum() > typed.understood.sum() else typed.understood
    if is_usual.all():
        return np.ones(column.size, bool)
    return np.asarray(is_usual[column.labels.codes])


def _wording_in(column: Column) -> Ints | None:
    if column.kind is not Kind.NUMBER:
        wordings = _wording_of_labels(column.labels, among_names=column.kind is Kind.TEXT)
        return wordings[column.labels.codes] if wordings.any() else None
    rows = column.numbers.unread
    if not len(rows):
        return None
    labels = read_labels(take_cells(column.cells, rows), len(rows))
    found = np.zeros(column.size, np.int8)
    found[rows] = _wording_of_labels(labels, among_names=False)[labels.codes]
    return found


def _wording_of_labels(labels: Labels, among_names: bool) -> Ints:
    wordings = np.zeros(len(labels), np.int8)
    sieved = np.flatnonzero(pc.match_substring_regex(pc.ascii_lower(labels.names), _SIEVE))
    if not len(sieved):
        return wordings
    texts = _folded(labels.names.take(sieved))
    total, summary = _mention(texts, TOTAL), _mention(texts, SUMMARY)
    either = _mention(texts, SUMMARY_OR_NAME)
    only_summary = _say_only(texts, SUMMARY, SUMMARY_OR_NAME, SUMMARY_QUALIFIER)
    names_group = np.zeros(len(texts), bool)
    if among_names and (total | summary).any():
        groups = pc.utf8_trim(_without(texts, TOTAL, SUMMARY), " ")
        names_group = (total | summary) & np.asarray(pc.is_in(groups, _folded(labels.names)))
        names_group &= np.asarray(pc.not_equal(groups, ""))
    most_groups_have_one = names_group.sum() > 1 and 3 * names_group.sum() >= len(labels) - 2
    signs = [
        (total & _say_only(texts, TOTAL, TOTAL_QUALIFIER), Wording.TOTAL),
        ((total | summary | (either & only_summary)) & (not among_names), Wording.TOTAL),
        (names_group & most_groups_have_one, Wording.TOTAL),
        (summary & only_summary, Wording.SUMMARY),
        (names_group, Wording.NAMES_A_GROUP),
        (either & only_summary, Wording.SUMMARY_OR_NAME),
        (_say_only(texts, HINT_OF_TOTAL, TOTAL), Wording.HINTS_AT_TOTAL),
        (total | _mention(texts, HINT_OF_TOTAL), Wording.MENTIONS_TOTAL),
        (summary, Wording.MENTIONS_SUMMARY),
    ]
    wordings[sieved] = np.select([where for where, _ in signs], [int(each) for _, each in signs])
    return wordings


def _folded(texts: pa.Array) -> pa.Array:
    """As `fold`, for a whole column."""
    letters, letter, other = pc.utf8_lower(texts), "[a-z]", "[^a-z0-9]"
    if not pc.all(pc.string_is_ascii(letters)).as_py():
        letter, other = r"\pL", r"[^\pL\pN]"  # which take milliseconds to compile
        letters = pc.replace_substring_regex(pc.utf8_normalize(letters, "NFKD"), r"\p{Mn}", "")
        letters = pc.replace_substring_regex(letters, f"([{UNSPACED_LETTERS}])", r" \1 ")
        for accented, plain in PLAIN_LETTERS.items():
            letters = pc.replace_substring(letters, accented, plain)
    letters = pc.replace_substring_regex(letters, rf"({letter})(\d)", r"\1 \2")
    return pc.utf8_trim(pc.replace_substring_regex(letters, f"{other}+", " "), " ")


def _run_of(*vocabularies: Words) -> str:
    word = "|".join(words.alternatives for words in vocabularies)
    return f"(?:{word})(?: (?:{word}))*"


def _mention(texts: pa.Array, words: Words) -> Flags:
    return np.asarray(pc.match_substring_regex(texts, f"(?:^| ){_run_of(words)}(?: |$)"))


def _say_only(texts: pa.Array, *vocabularies: Words) -> Flags:
    return np.asarray(pc.match_substring_regex(texts, f"^{_run_of(*vocabularies)}$"))


def _without(texts: pa.Array, *vocabularies: Words) -> pa.Array:
    return pc.replace_substring_regex(texts, f"(?:^| ){_run_of(*vocabularies)}(?: |$)", " ")
