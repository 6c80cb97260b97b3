"""Find the rows that are worked out from others: totals, derived lines, ratios and statistics."""

from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.guess.rows.adding_up import Marks, sums_in
from core.guess.rows.formulas import formulas_of_rows
from core.guess.rows.statement_lines import (
    key_figures_among,
    other_quantities_among,
    profits_among,
    rates_of_the_total,
    sums_of_sections,
    wholes_among,
)
from core.guess.rows.statistics import ratio_terms, statistics_among, summaries_outside_the_data
from core.guess.rows.sums import Sum
from core.guess.rows.wording import RowLabels, Wording
from core.guess.vocabulary import Role, figure_words, meaning_of_column, money_words, total_words
from core.read.structure import Structure
from core.reading import LineKind
from core.records import changeable, record
from core.table import Column, Table, quantities

_MOST_COLUMNS_CHECKED = 12
_MOST_ROWS_OF_A_STATEMENT = 2_000
_FAR_LARGER = 50  # times a ratio, that the usual amount is
_MOST_RATIOS = 0.6  # of the rows; beyond that, they are what the table is about
_NO_ROWS: Ints = np.empty(0, np.intp)
_OF_A_STATEMENT = (
    total_words.TOTAL,
    total_words.TOTAL_QUALIFIER,
    total_words.RESULT,
    total_words.STATEMENT,
)
_BY_FORMULA = {
    LineKind.TOTAL: "Its formulas add up other rows.",
    LineKind.DERIVED: "Its formulas take the difference of other rows.",
    LineKind.RATIO: "Its formulas divide one row by another.",
    LineKind.STATISTIC: "Its formulas summarise other rows.",
}


@record(eq=False)
class WorkedOut:
    kind: LineKind
    why: str
    sum: Sum = Sum.of(_NO_ROWS)


def find_worked_out_rows(table: Table, data: Flags, structure: Structure) -> dict[int, WorkedOut]:
    """By position. `data` marks the rows that are still in the running."""
    labels = RowLabels(table, data)
    by_label = WorkedOut(LineKind.TOTAL, "Its label says that it is a total.")
    found = dict.fromkeys(np.flatnonzero(labels.wordings == Wording.TOTAL).tolist(), by_label)
    amounts = summable_columns(table)
    if not amounts or not data.any():
        return found
    for row, each in formulas_of_rows(amounts, table.row_numbers, data, structure).items():
        adds_own_tables = len(structure.tables) > 1 and not len(each.terms)
        if (adds_own_tables or not labels.names_a_series(row)) and not labels.dated[row]:
            found[row] = WorkedOut(each.kind, _BY_FORMULA[each.kind], Sum(each.terms, each.signs))
    return _Search(table, amounts, labels, structure, found).result()


def summable_columns(table: Table) -> list[Column]:
    """Those with a role first, since others may be anything."""
    columns = quantities(table.columns)
    columns = [each for each in columns if not meaning_of_column(each).says(figure_words.SHARE)]
    meanings = {each: meaning_of_column(each) for each in columns}
    named = [each for each in columns if meanings[each].role is not None]
    if len(named) > 1 and all(each.role is not Role.ACTUAL for each in meanings.values()):
        named += [e for e in columns if e not in named and meanings[e].says(figure_words.MEASURED)]
    chosen = named if len(named) > 1 else [*named, *(each for each in columns if each not in named)]
    return chosen[:_MOST_COLUMNS_CHECKED]


@changeable
class _Search:
    """What the figures show, beyond what the labels and the formulas have."""

    table: Table
    amounts: list[Column]
    labels: RowLabels
    structure: Structure
    found: dict[int, WorkedOut]

    def result(self) -> dict[int, WorkedOut]:
        labels, wordings = self.labels, self.labels.wordings
        if not (self._is_small or wordings.any() or labels.unlabelled.any()) and labels.dated.all():
            return self.found
        if ((wordings == Wording.SUMMARY) | (wordings == Wording.SUMMARY_OR_NAME)).any():
            figures = np.count_nonzero(~np.isnan(self._values), axis=1)
            outside = summaries_outside_the_data(figures, wordings, labels.unlabelled, labels.data)
            why = "Its label names a statistic, and it stands outside the data."
            self._add(outside, WorkedOut(LineKind.STATISTIC, why))
        if self._is_small:
            self._add_ratios()
            why = "Its label says that it is a part of the line above."
            self._add(
                labels.begin_with(total_words.OF_WHICH), WorkedOut(LineKind.OTHER_QUANTITY, why)
            )
            why = "Its label says that it is a profit, which follows from other rows."
            self._add(profits_among(labels), WorkedOut(LineKind.DERIVED, why))
        self._add_sums()
        if self._is_small:
            numbers, why = self.table.row_numbers, "It is the sum of a section further on or back."
            totals = [each for each in self.found.values() if len(each.sum.terms) > 2]
            for row, terms in sums_of_sections(labels, self._values, numbers, self._left).items():
                if not any(row in each.sum.terms for each in totals):
                    self.found[row] = WorkedOut(LineKind.TOTAL, why, Sum.of(terms))
            why = "It is a count, a price or a balance, among amounts earned and spent."
            others = other_quantities_among(labels, self._values)
            self._add(others, WorkedOut(LineKind.OTHER_QUANTITY, why))
        self._add_stale_totals()
        if self._is_small and self.found:
            self._add_key_figures()
        if ((wordings != Wording.ORDINARY) | labels.unlabelled)[self._left].any():
            statistics = statistics_among(self._values, labels, self._left)
            why = "It is the average, the least or the most of other rows."
            self._add(statistics, WorkedOut(LineKind.STATISTIC, why))
        return self.found

    @cached_property
    def _values(self) -> Floats:
        return np.column_stack([column.values for column in self.amounts])

    @property
    def _is_small(self) -> bool:
        return len(self.table) <= _MOST_ROWS_OF_A_STATEMENT

    @property
    def _left(self) -> Flags:
        left = self.labels.data.copy()
        left[list(self.found)] = False
        return left

    def _add(self, rows: Flags, how: WorkedOut) -> None:
        self.found = dict.fromkeys(np.flatnonzero(rows).tolist(), how) | self.found

    def _add_ratios(self) -> None:
        """A row that is called one must work out, or else be tiny beside the others."""
        values, left = np.nan_to_num(self._values), self._left
        sizes = np.abs(values).max(axis=1)
        usual = np.median(sizes[left]) if left.any() else 0
        are_tiny = (sizes > 0) & (sizes <= min(100, usual / _FAR_LARGER))
        ratios = self.labels.mention(total_words.RATIO) & left
        if ratios.sum() > _MOST_RATIOS * left.sum():
            return
        for row in np.flatnonzero(ratios).tolist():
            if self.labels.names_a_series(row) or self.labels.states_a_percentage(row):
                continue
            # Among so many pairs of rows, one will fit any single figure.
            can_be_shown = are_tiny[row] or np.count_nonzero(values[row]) > 1
            if can_be_shown and (terms := ratio_terms(values, row, self.labels.data)) is not None:
                why = "It is one row as a share of another."
                self.found[row] = WorkedOut(LineKind.RATIO, why, Sum(terms, np.array([1, -1])))
            elif are_tiny[row]:
                self.found[row] = WorkedOut(LineKind.RATIO, "It is a percentage, among amounts.")

    def _add_sums(self) -> None:
        marks = self._marks()
        suspects = marks.plain | marks.mentioned | marks.unlabelled | marks.hinted | marks.others
        if not (suspects.any() or (self.found and self._is_small)):
            return
        summed = (LineKind.TOTAL, LineKind.DERIVED)
        known = {row: each.sum for row, each in self.found.items() if each.kind in summed}
        data = self._left & (self.labels.wordings != Wording.SUMMARY)
        data[list(known)] = True
        if not data.any():
            return
        for row, each in sums_in(np.nan_to_num(self._values), data, marks, known).items():
            if each is known.get(row) or (row not in known and self._is_among_series(row, each)):
                continue
            if each.signs.min() < 0:
                self.found[row] = WorkedOut(
                    LineKind.DERIVED, "It is the difference of other rows.", each
                )
            else:
                why = self.found[row].why if row in known else "It is the sum of other rows."
                self.found[row] = WorkedOut(LineKind.TOTAL, why, each)

    def _is_among_series(self, row: int, found: Sum) -> bool:
        """In a table on its side, the actual is the forecast plus its error, and no total."""
        terms = found.terms.tolist() if len(found.terms) == 2 else []
        is_named = self.labels.names_a_series
        return is_named(row) or (bool(terms) and all(map(is_named, terms)))

    def _marks(self) -> Marks:
        labels, left = self.labels, self._left
        wordings, nowhere = labels.wordings, np.zeros_like(left)
        plain = (wordings == Wording.NAMES_A_GROUP) | (wordings == Wording.HINTS_AT_TOTAL)
        mentioned: Flags = wordings == Wording.MENTIONS_TOTAL
        results = loose = income = hinted = nowhere
        if self._is_small:
            results = labels.mention(total_words.RESULT) & ~labels.head_a_run(total_words.RESULT)
            if (mentioned | results).any():
                plain |= (mentioned | results) & labels.say_only(*_OF_A_STATEMENT)
            is_marked = labels.begin_with_equals | labels.parents(self.structure)
            plain |= is_marked
            loose = results & ~is_marked & ~labels.mention(total_words.PROFIT) & ~mentioned
            results = results | labels.begin_with_equals
            mentioned |= results
            hinted = labels.mention(total_words.STATEMENT) | labels.stand_out_in_capitals
        if loose.any():
            income = labels.mention(money_words.INCOME, money_words.SALES, money_words.PAY)
            income &= ~labels.mention(money_words.COST)
        plain, mentioned = plain & left, mentioned & left & ~plain
        unlabelled = labels.unlabelled & left & ~plain & ~mentioned
        rest = left & ~plain & ~mentioned & ~unlabelled & ~labels.dated
        return Marks(
            plain,
            mentioned,
            results & ~labels.dated,
            loose & left & ~labels.dated,
            income,
            hinted & rest,
            unlabelled,
            rest & ~hinted,
            labels.has_names,
        )

    def _add_key_figures(self) -> None:
        terms = {row: each.sum.terms for row, each in self.found.items()}
        lines = self._left & np.nan_to_num(self._values).any(axis=1)
        rows = key_figures_among(lines, terms)
        rows |= rates_of_the_total(self.labels, self._values, lines, terms)
        why = "No total counts it, and it stands among the key figures that close the statement."
        self._add(rows, WorkedOut(LineKind.OTHER_QUANTITY, why))

    def _add_stale_totals(self) -> None:
        """A total that was not brought up to date is known by its label and its company."""
        wordings, is_found = self.labels.wordings, self.labels.data & ~self._left
        stale = WorkedOut(LineKind.TOTAL, "Its label says that it is a total, as others are.")
        of_groups = wordings == Wording.NAMES_A_GROUP
        if (of_groups & is_found).sum() >= max(of_groups.sum() / 2, 2):
            self._add(of_groups, stale)
        if self._is_small:
            why = "The heading above it says that it is a total."
            self._add(self.labels.under_a_heading_of_totals, WorkedOut(LineKind.TOTAL, why))
            why = "It names the whole, of which the other rows are parts."
            wholes = wholes_among(self.labels, self._values, self._left)
            self._add(wholes, WorkedOut(LineKind.TOTAL, why))
            totals = self.labels.mention(total_words.TOTAL) & (wordings != Wording.ORDINARY)
            of_a_statement = totals & self.labels.mention(total_words.STATEMENT)
            self._add(
                of_a_statement, WorkedOut(LineKind.TOTAL, "Its label says that it is a total.")
            )
            if (totals & is_found & (wordings != Wording.TOTAL)).sum() > totals.sum() / 2:
                self._add(totals, stale)
