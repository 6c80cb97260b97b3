"""Carry one reading through to its actuals and forecasts, and see what comes of it."""

import math
from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats
from core.guess.layout.choosing import guess_layouts, guess_pairs
from core.guess.match.keys import guess_match
from core.guess.roles import clues
from core.guess.roles.figures import is_in_doubt
from core.guess.roles.forecasts import forecasts_beside
from core.guess.roles.pairing import Pairing
from core.guess.roles.pairings import Pairings
from core.guess.survey.found import Found
from core.guess.vocabulary import Role, role_of, sheet_words, total_words
from core.problems import Problem
from core.read.structure import NO_STRUCTURE
from core.records import record
from core.reshape import join, keyed, laid_out, unfold
from core.setup import ChosenColumns, Setup
from core.steps import Steps
from core.table import Column, Kind, Periods, Table, is_scored, label_columns

# Points, on the scale of those for a pair of columns.
_MOST_FOR_THE_PAIR = 10.5  # beyond which it is certain, and more evidence only shows more effort
_FOR_EACH_DOUBLING_OF_ROWS = 0.8
_NOTHING_TO_SCORE = -6.0
_IN_DOUBT = -2.0
_NEEDS_MATCHING = -1.5
_NEEDS_ADDING_UP = -2.0
_ONE_OF_SEVERAL_MEASURES = -1.5
_FAR_OFF = -4.0  # as a running total is from the months that it adds up
_WITHOUT_ITS_LABELS = -2.0
_HIDDEN = -4.0
_OTHER_YEAR = -6.0
_NAMED_AS_THE_RESULT, _NAMED_AS_A_STEP = 2.0, -2.0

_MOST_STATISTICS = 12
_ADDING_UP_REPEATS = Setup().changed(duplicates="sum")


@record(eq=False)
class Trial:
    sources: tuple[Found, ...]  # one table, or the actuals and then the forecasts
    table: Table | None  # laid out and matched; None if that failed
    pairings: Pairings | None

    @classmethod
    def of(cls, *sources: Found) -> "Trial":
        steps = Steps()
        try:
            table = _reshaped(sources, steps)
        except Problem:
            return cls(sources, None, None)
        return cls(sources, table, steps.within(0).run(Pairings, table, sources[0].grid.structure))

    @property
    def first(self) -> Found:
        return self.sources[0]

    @cached_property
    def best(self) -> Pairing | None:
        best = None if self.pairings is None else self.pairings.best
        if best and self.table and len(self.sources) == 1 and _have_other_dates(best, self.table):
            return None
        return best

    @cached_property
    def forecasts(self) -> list[Column]:
        assert self.best is not None and self.pairings is not None
        return [each.forecast.column for each in forecasts_beside(self.best, self.pairings)]

    @cached_property
    def scored(self) -> Flags:
        if self.table is None or self.best is None:
            return np.zeros(0, bool)
        both = self.best.actual.column.values + self.best.forecast.column.values
        return np.asarray(is_scored(self.table.reasons) & ~np.isnan(both))

    @cached_property
    def actuals(self) -> Floats:
        """Of the scored rows."""
        return np.empty(0) if self.best is None else self.best.actual.column.values[self.scored]

    @cached_property
    def planned(self) -> Floats:
        """The likeliest forecast, on the same rows."""
        return np.empty(0) if self.best is None else self.best.forecast.column.values[self.scored]

    @cached_property
    def misses(self) -> int:
        """How many rows would show anything: a copy of the actual does not."""
        return int(np.count_nonzero(self.actuals != self.planned))

    @property
    def holds_up(self) -> bool:
        is_pair = self.best is not None and self.best.is_believable
        return is_pair and self.misses > 0 and not self._lists_statistics

    @cached_property
    def _lists_statistics(self) -> bool:
        """Its rows are a mean, a standard deviation and the like, under the data's own headings."""
        assert self.table is not None
        first = self.table.columns[0]
        if first.kind is not Kind.TEXT or len(self.actuals) > _MOST_STATISTICS:
            return False
        names = map(first.label, np.flatnonzero(self.scored).tolist())
        named = sum(total_words.SUMMARY.within(e) or role_of(e) is Role.ERROR for e in names)
        return 2 * named >= len(self.actuals)

    @cached_property
    def points(self) -> float:
        if self.best is None or self.pairings is None:
            return 2 * _NOTHING_TO_SCORE
        names = [each.sheet for each in self.sources]
        years = [each.meaning.years for each in self.sources if each.meaning.years]
        tests = (
            (not self.misses, _NOTHING_TO_SCORE),
            (is_in_doubt(self.pairings), _IN_DOUBT),
            (self.best.has(clues.SIDELINE), clues.SIDELINE.points),
            (sheet_words.PIVOT.within(self.best.actual.name), _NAMED_AS_A_STEP),
            (self.best.has(clues.ACTUALS_ARE_FORECASTS), _NOTHING_TO_SCORE),
            (
                any(each.is_apart_from(self.best) for each in self.pairings.for_each_actual),
                _ONE_OF_SEVERAL_MEASURES,
            ),
            (self.best.fit.is_far_off, _FAR_OFF),
            (any(map(_is_cut_off_from_its_labels, self.sources)), _WITHOUT_ITS_LABELS),
            (len(self.sources) > 1, _NEEDS_MATCHING),
            (self.adds_up_a_ledger, _NEEDS_ADDING_UP),
            (any(each.is_hidden for each in self.sources), _HIDDEN),
            (len(years) > 1 and not years[0] & years[1], _OTHER_YEAR),
            (any(map(sheet_words.RESULT.within, names)), _NAMED_AS_THE_RESULT),
            (any(map(sheet_words.STEP.within, names)), _NAMED_AS_A_STEP),
        )
        return (
            min(self.best.points, _MOST_FOR_THE_PAIR)
            + self.points_for_size
            + sum(points for applies, points in tests if applies)
        )

    @property
    def adds_up_a_ledger(self) -> bool:
        """How to do that is open to choice, which any comparison in the workbook has made."""
        if self.table is None or len(self.sources) == 1:
            return False
        lines, period = self.first.table, self.table.period_column
        is_by_day = any(each.periods.grain == "day" for each in lines.of_kind(Kind.DATE))
        is_summed = is_by_day and period is not None and self.table[period].periods.grain != "day"
        return is_summed or len(lines) > 2 * len(self.actuals)

    @property
    def points_for_size(self) -> float:
        rows = len(self.actuals) if self.misses else 1
        return _FOR_EACH_DOUBLING_OF_ROWS * math.log2(rows)

    def has(self, name: str) -> bool:
        tables = (self.table, *(each.table for each in self.sources))
        return any(table.find(name) for table in tables if table is not None)


def _is_cut_off_from_its_labels(found: Found) -> bool:
    """A block of figures at the side, such as those for the year to date."""
    return found.region.columns is not None and not label_columns(found.table.columns)


def _have_other_dates(pairing: Pairing, table: Table) -> bool:
    """Two tables side by side, each with dates of its own, whose rows do not line up."""
    actual, forecast = pairing.actual.column, pairing.forecast.column
    own, theirs = _dates_left_of(actual, table), _dates_left_of(forecast, table)
    both = is_scored(table.reasons) & ~np.isnan(actual.values + forecast.values)
    if own is None or theirs is None or own is theirs or not both.any():
        return False
    first, second = (each.points[each.codes[both]] for each in (own, theirs))
    indexes = {each.index for each in table.columns if each.index is not None}
    has_a_gap = len(indexes) <= max(indexes) - min(indexes)
    return bool(has_a_gap and (first != second).mean() > 0.5)


def _dates_left_of(column: Column, table: Table) -> Periods | None:
    dates = (each for each in reversed(table.of_kind(Kind.DATE)) if each.index is not None)
    return next((each.periods for each in dates if (each.index or 0) < (column.index or 0)), None)


def _forecasts_its_own_history(found: Found) -> bool:
    """As Excel's Forecast Sheet does, which only plain dates tie to actuals elsewhere."""
    best = Pairings(found.table, found.grid.structure).best
    return best is not None and best.has(clues.FORECASTING_FUNCTION)


def _reshaped(sources: tuple[Found, ...], steps: Steps) -> Table:
    """As the pipeline would, but with repeated rows added up rather than asked about."""
    setup = _ADDING_UP_REPEATS
    structure = sources[0].grid.structure if len(sources) == 1 else NO_STRUCTURE
    layouts = guess_layouts([each.table for each in sources], structure, setup, steps)
    table, *apart = (
        laid_out(each.table, layout, "sum", steps.within(place))
        for place, (each, layout) in enumerate(zip(sources, layouts, strict=True))
    )
    for forecasts in apart:
        match = guess_match(table, forecasts, None, ChosenColumns())
        if match.value.doubt is not None and _forecasts_its_own_history(sources[1]):
            raise match.value.doubt
        table = join(keyed(table, forecasts, match.value), "sum")
    pairs = guess_pairs(table, setup, steps)
    return table if pairs is None else steps.run(unfold, table, pairs.value)
