"""What a table's other headings say about two of its columns being an actual and its forecast."""

from collections.abc import Iterator
from functools import cached_property

from core.guess.layout.period_headings import Heading, read_heading
from core.guess.roles import clues
from core.guess.roles.clues import Clue
from core.guess.roles.sample import Sampled
from core.guess.roles.shape import fit_of
from core.guess.vocabulary import Role, figure_words, label_words, total_words
from core.parse import fold

_OF_A_SPAN = (figure_words.TO_DATE, figure_words.PHASED, label_words.PERIOD)
_BY_CHANCE = 3  # rows
_MANY_METHODS = 3
_MANY_PERIODS = 5


class OtherHeadings:
    def __init__(self, columns: list[Sampled]) -> None:
        self._columns = columns

    def clues_for(self, actual: Sampled, forecast: Sampled) -> Iterator[Clue]:
        if actual.meaning.role is None and self._is_the_next_value(actual, forecast):
            yield clues.SAYS_NEXT
        elif actual.meaning.role is None and self._are_variants(actual, forecast):
            yield clues.BOTH_ARE_VARIANTS
        if actual in self.listed_with_methods:
            yield clues.ONE_OF_THE_METHODS
        total = self._totals_of_parts.get(forecast)
        is_of_it = total is not None and fit_of(actual, total).is_of_like_size
        if is_of_it and not forecast.meaning.subject <= actual.meaning.subject:
            yield clues.PART_OF_A_TOTAL
        parts = (part for part, its in self._totals_of_parts.items() if its is forecast)
        is_wider = any(fit_of(actual, each).is_close for each in parts)
        if is_wider and not fit_of(actual, forecast).is_of_like_size:
            yield clues.UNLIKE
        own, theirs = self._periods.get(actual), self._periods.get(forecast)
        if own is None:
            return
        are_many = len({each.period for each in self._periods.values()}) >= _MANY_PERIODS
        if theirs is None:
            if are_many and not own.series:
                yield clues.ONE_PERIOD_OF_MANY
        elif own.period != theirs.period and own.span == theirs.span:
            is_its_own_too = (own.period, theirs.series) in self._periods_and_series
            is_a_budget = is_its_own_too and forecast.meaning.says(figure_words.PLAN)
            if is_a_budget or (are_many and self._is_a_series(own)):
                yield clues.OTHER_PERIOD

    @cached_property
    def listed_with_methods(self) -> set[Sampled]:
        """The columns that begin with the same word as several methods, if another does not."""
        lists: dict[str, list[Sampled]] = {}
        for column in self._columns:
            lists.setdefault(fold(column.meaning.text).partition(" ")[0], []).append(column)
        longest = max(lists.values(), key=len, default=[])
        if sum(each.meaning.names_a_method for each in longest) < _MANY_METHODS:
            return set()
        others = (each for each in self._columns if each not in longest)
        if not any(fit_of(each, longest[0]).is_of_like_size for each in others):
            return set()
        return {each for each in longest if not each.meaning.role and len(each.meaning.subject) > 1}

    @cached_property
    def _totals_of_parts(self) -> dict[Sampled, Sampled]:
        """Budgets for something in particular, which never exceed one that is called the total."""
        budgets = [each for each in self._columns if each.meaning.says(figure_words.PLAN)]
        totals = [each for each in budgets if each.meaning.says(total_words.TOTAL)]
        return {
            each: total
            for each in budgets
            if not any(map(each.meaning.says, _OF_A_SPAN))
            for total in totals
            if each not in totals and not (abs(each.values) > abs(total.values)).any()
        }

    @cached_property
    def subjects_of_actuals(self) -> set[frozenset[str]]:
        return {each.meaning.subject for each in self._columns if each.meaning.role is Role.ACTUAL}

    @cached_property
    def copies_of_forecasts(self) -> set[Sampled]:
        """On every row, as a "y" may be that is kept for a chart."""
        named = [each for each in self._columns if each.meaning.role is Role.FORECAST]
        figures = {each.values.tobytes() for each in named if len(each.rows) > _BY_CHANCE}
        return {e for e in self._columns if e not in named and e.values.tobytes() in figures}

    def _is_the_next_value(self, actual: Sampled, forecast: Sampled) -> bool:
        """As "Next close" is, where a third column has the close that the model started from."""
        if forecast.meaning.says(figure_words.PLAN) or actual.meaning.says(
            figure_words.ANOTHER_YEAR
        ):
            return False
        shared = actual.meaning.subject & forecast.meaning.subject
        others = (each for each in self._columns if each not in (actual, forecast))
        return bool(shared and actual.meaning.says(figure_words.NEXT)) and any(
            each.meaning.subject >= shared and each.meaning.role is None for each in others
        )

    def _are_variants(self, actual: Sampled, forecast: Sampled) -> bool:
        """The actual's heading only adds to a plainer one, which the forecast's has too."""
        shared = actual.meaning.subject & forecast.meaning.subject
        if not shared or shared == actual.meaning.subject:
            return False
        return any(
            each.meaning.subject == shared
            and each.meaning.role is None
            and each.column.from_forecast_side == actual.column.from_forecast_side
            and fit_of(each, forecast).is_of_like_size
            for each in self._columns
        )

    @cached_property
    def _periods(self) -> dict[Sampled, Heading]:
        """The columns whose headings name a period."""
        budgets = sum(each.meaning.says(figure_words.PLAN) for each in self._columns)
        if len(self._columns) < _MANY_PERIODS and budgets < 2:
            return {}
        return {each: own for each in self._columns if (own := read_heading(each.column))}

    @cached_property
    def _periods_and_series(self) -> set[tuple[str, str]]:
        return {(each.period, each.series) for each in self._periods.values()}

    def _is_a_series(self, heading: Heading) -> bool:
        """A lone "Actual June" may well stand beside the forecasts that each month made of it."""
        return sum(each.series == heading.series for each in self._periods.values()) > 1
