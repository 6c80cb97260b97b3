"""Weigh each column of figures as the forecast of each other one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import permutations

import numpy as np

from core.guess.roles import clues
from core.guess.roles.clues import Clue
from core.guess.roles.comparisons import comparisons_of
from core.guess.roles.error_columns import ErrorColumn
from core.guess.roles.measures import main_measure_first
from core.guess.roles.other_headings import OtherHeadings
from core.guess.roles.pairing import Pairing
from core.guess.roles.sample import Sampled
from core.guess.roles.shape import clues_in_shape
from core.guess.roles.smoothing import latest_row_smoothed, repeats_an_earlier_value
from core.guess.roles.wording import clues_for_an_actual, clues_in_headings
from core.guess.roles.workings import Workings
from core.guess.vocabulary import Role, figure_words, meaning_of
from core.jobs import checkpoint
from core.read.structure import Structure
from core.table import Column, Table

_MOST_ACTUALS = 8
_MOST_CHECKED_FOR_SMOOTHING = 24  # pairings
_ANY_PREDICTION = meaning_of("Prediction")


class Pairings:
    """Of one table. The `actual` and the `forecasts` are those that the user has chosen."""

    def __init__(
        self,
        table: Table,
        structure: Structure,
        actual: Column | None = None,
        forecasts: tuple[Column, ...] = (),
    ) -> None:
        self._table, self._actual, self._forecasts = table, actual, forecasts
        known = comparisons_of(table, forecasts if actual is None else (actual, *forecasts))
        self.columns, self._errors = known.sample.columns, known.errors
        self._fit_of, self._latest_row_smoothed = known.fit_of, known.latest_row_smoothed
        self.workings = Workings(table, known.sample, structure)
        self._headings = OtherHeadings(self.columns)

    @cached_property
    def ranked(self) -> list[Pairing]:
        """The likeliest first. Only those are checked for smoothing, which is slow."""
        found = [
            self._weighed(actual, forecast)
            for actual in self._possible_actuals()
            for forecast in self.columns
            if forecast is not actual and self._is_on_its_side(forecast, of_forecasts=True)
        ]
        found.sort(key=lambda each: -each.points)
        first = slice(_MOST_CHECKED_FOR_SMOOTHING)
        found[first] = (
            self._with_smoothing(each) if each.points > 0 else each for each in found[first]
        )
        return sorted(_with_smoothed_actuals(found), key=lambda each: -each.points)

    @property
    def has_chosen_forecasts(self) -> bool:
        return bool(self._forecasts)

    @property
    def best(self) -> Pairing | None:
        """With one of the user's forecasts, if there are any."""
        return next(iter(self.for_each_actual), None)

    @cached_property
    def for_each_actual(self) -> list[Pairing]:
        """The best pairing of each, leaving out a column that repeats an earlier one's figures."""
        found: list[Pairing] = []
        for each in self.ranked:
            column = each.forecast.column
            # One that is borrowed was matched to the actual, and says nothing of any other.
            is_wanted = column in self._forecasts if self._forecasts else not column.borrowed_from
            if is_wanted and not any(
                other.actual is each.actual or other.actual.is_a_copy_of(each.actual)
                for other in found
            ):
                found.append(each)
        return main_measure_first(found, self.ranked)

    def _possible_actuals(self) -> list[Sampled]:
        if self._actual is not None:
            return [each for each in self.columns if each.column is self._actual]
        in_errors = {side for each in self._errors for side in (each.first, each.second)}
        named = [each for each in self.columns if each.meaning.role is Role.FORECAST][:1]
        named = [each for each in self.columns if each.column in self._forecasts][:1] or named

        def promise(column: Sampled) -> float:
            found = [*clues_for_an_actual(column.meaning, _ANY_PREDICTION)]
            found += [clues.HAS_ERROR_COLUMN] if column in in_errors else []
            found += (
                [clues.ONE_OF_THE_METHODS] if column in self._headings.listed_with_methods else []
            )
            found += [clues.SAYS_NEXT] if column.meaning.says(figure_words.NEXT) else []
            for forecast in named:
                found += clues_in_shape(column, forecast, self._fit_of(column, forecast))
                if column.meaning.subject & forecast.meaning.subject:
                    found.append(clues.SAME_SUBJECT)
            return sum(clue.points for clue in found)

        possible = [
            each
            for each in self.columns
            if each.column not in self._forecasts and self._is_on_its_side(each, of_forecasts=False)
        ]
        if len(possible) > _MOST_ACTUALS and named and self._has_a_named_actual:
            possible = [each for each in possible if each in in_errors or self._is_hinted(each)]
        if len(possible) > _MOST_ACTUALS:
            kept = sorted(possible, key=promise, reverse=True)[:_MOST_ACTUALS]
            possible = [each for each in possible if each in kept]
        return possible

    def _is_hinted(self, column: Sampled) -> bool:
        """Its heading says that it was measured, or is part of a forecast's."""
        meaning = column.meaning
        forecasts = (each.meaning for each in self.columns if each.meaning.role is Role.FORECAST)
        return (
            meaning.role is Role.ACTUAL
            or meaning.says(figure_words.MEASURED)
            or (meaning.role is None and any(meaning.subject & each.subject for each in forecasts))
        )

    def _is_on_its_side(self, column: Sampled, of_forecasts: bool) -> bool:
        if column.column in self._forecasts or column.column.is_forecast:
            return of_forecasts
        return not self._table.matched or column.column.from_forecast_side == of_forecasts

    def _weighed(self, actual: Sampled, forecast: Sampled) -> Pairing:
        checkpoint()
        fit = self._fit_of(actual, forecast)
        errors = [each for each in self._errors if {each.first, each.second} == {actual, forecast}]
        errors = [] if self._is_a_method(actual) else errors
        found = [
            *self._clues_in_places(actual, forecast),
            *self._clues_in_formulas(actual, forecast),
            *self._clues_in_errors(actual, forecast, errors),
            *clues_in_shape(actual, forecast, fit),
            *clues_in_headings(actual.meaning, forecast.meaning, fit.is_close),
        ]
        if forecast.column.borrowed_from and actual.meaning.role is not Role.FORECAST:
            # Its own table has shown it to be a forecast, even under a heading such as Yt.
            found = [each for each in found if each is not clues.SAYS_THE_OTHER_ROLE]
        is_unnamed = (
            actual.meaning.role is not Role.ACTUAL
            and not actual.meaning.subject & forecast.meaning.subject
        )
        if is_unnamed and self._has_a_named_actual and not errors and self._actual is None:
            found.append(clues.ANOTHER_SAYS_ACTUAL)
        if not errors and self._actual is None:
            found += self._headings.clues_for(actual, forecast)
        is_of_something_else = any(each is clues.OTHER_SUBJECT for each in found) and not errors
        if is_of_something_else and forecast.meaning.subject in self._headings.subjects_of_actuals:
            found.append(clues.HAS_A_NAMESAKE)
        if forecast.meaning.role is None and actual in self._headings.copies_of_forecasts:
            found.append(clues.COPIES_A_FORECAST)
        latest = self.workings.latest_row_used(forecast, actual)
        error_column = errors[0].column.name if errors else None
        looks_ahead = latest is not None and latest >= 0
        return Pairing(actual, forecast, fit, tuple(found), error_column, looks_ahead)

    @cached_property
    def _has_a_named_actual(self) -> bool:
        return any(
            clue is clues.SAYS_ACTUAL
            for each in self.columns
            if len(each.rows) and self._is_on_its_side(each, of_forecasts=False)
            for clue in clues_for_an_actual(each.meaning, _ANY_PREDICTION)
        )

    def _is_a_method(self, column: Sampled) -> bool:
        """What lies between it and a forecast is then a hybrid's correction, and no error."""
        meaning = column.meaning
        is_named = meaning.role is None and meaning.names_a_method
        return is_named and self._has_a_named_actual and column.column is not self._actual

    def _clues_in_errors(
        self, actual: Sampled, forecast: Sampled, own: list[ErrorColumn]
    ) -> Iterator[Clue]:
        if any(each.column in (actual, forecast) and each.is_sure for each in self._errors):
            yield clues.IS_AN_ERROR
        if own:
            yield (
                clues.HAS_ERROR_COLUMN
                if any(each.is_sure for each in own)
                else clues.HAS_A_DIFFERENCE
            )
        if any(each.is_absolute_percentage and each.first is actual for each in own):
            yield clues.PERCENTAGE_OF_THE_ACTUAL
        partners = (
            each.first if each.second is forecast else each.second
            for each in self._errors
            if each.is_sure and forecast in (each.first, each.second)
        )
        partners = (each for each in partners if not self._is_a_method(each))
        if not own and any(each.meaning.role in (None, Role.ACTUAL) for each in partners):
            yield clues.MEASURED_AGAINST_ANOTHER

    def _clues_in_places(self, actual: Sampled, forecast: Sampled) -> Iterator[Clue]:
        if actual.column is self._actual or forecast.column in self._forecasts:
            yield clues.CHOSEN
        if self._table.matched:
            yield from (clues.AMONG_THE_ACTUALS, clues.AMONG_THE_FORECASTS)
            if actual.meaning.role is None and (
                self._is_copied_among_the_actuals(forecast)
                or self._is_called_a_forecast_there(actual)
            ):
                yield clues.ACTUALS_ARE_FORECASTS
        if forecast.column.is_forecast:
            yield clues.KNOWN_FORECAST

    def _is_copied_among_the_actuals(self, forecast: Sampled) -> bool:
        """Under no such name, which shows that table to be an overview of forecasts."""
        return any(
            each.meaning.role is None and len(each.rows) > 2 and each.is_a_copy_of(forecast)
            for each in self.columns
            if self._is_on_its_side(each, of_forecasts=False)
        )

    def _is_called_a_forecast_there(self, actual: Sampled) -> bool:
        """A history may run on into forecasts, which the other side then lists as such."""
        return any(
            each.meaning.names_a_method and len(each.rows) > 2 and each.is_a_copy_of(actual)
            for each in self.columns
            if self._is_on_its_side(each, of_forecasts=True)
        )

    def _clues_in_formulas(self, actual: Sampled, forecast: Sampled) -> Iterator[Clue]:
        workings = self.workings
        if workings.draws_on(actual, forecast) and not workings.draws_on(forecast, actual):
            yield clues.ACTUAL_FROM_THE_FORECAST
        is_a_balance = actual.meaning.says(figure_words.TO_DATE) or (
            actual.meaning.role is Role.ACTUAL and not actual.meaning.says(figure_words.SYMBOL)
        )
        if workings.is_smoothed(actual) and not is_a_balance:
            yield clues.ACTUAL_IS_SMOOTHED
        if workings.are_forecasts(actual, np.flatnonzero(actual.filled & forecast.filled)):
            yield clues.ACTUALS_ARE_FORECASTS
        if (own := workings.of(forecast)) is None:
            return
        if workings.draws_on(forecast, actual):
            latest = workings.latest_row_used(forecast, actual)
            looks_back = latest is not None and latest < 0
            yield clues.FROM_EARLIER_ACTUALS if looks_back else clues.FROM_THE_ACTUALS
            if latest is not None and latest > 0 and not _is_called_a_forecast(forecast):
                yield clues.USES_LATER_ACTUALS
        if own.forecasts:
            yield clues.FORECASTING_FUNCTION
        if workings.of(actual) is None:
            yield clues.CALCULATED
        if any(self._builds_on(each, forecast, actual) for each in self.columns):
            yield clues.FEEDS_ANOTHER_FORECAST

    def _builds_on(self, column: Sampled, step: Sampled, actual: Sampled) -> bool:
        """Is the column a later step of the same forecast, rather than a measure of its error?"""
        if column is actual or not self.workings.draws_on(column, step):
            return False
        if (
            column.meaning.role is Role.ERROR
            or column.meaning.is_bound
            or column.is_a_copy_of(step)
        ):
            return False
        is_measured, step_is_measured = (
            any({own, actual} == {each.first, each.second} for each in self._errors)
            for own in (column, step)
        )
        is_final = column.meaning.role is Role.FORECAST or not (
            step.meaning.role or step.meaning.names_a_method or self.workings.draws_on(step, column)
        )
        is_a_forecast = is_measured or (is_final and self._fit_of(actual, column).is_of_like_size)
        return is_a_forecast and not step_is_measured

    def _with_smoothing(self, pairing: Pairing) -> Pairing:
        """For a file without formulas, the figures may show what the formulas were."""
        actual, forecast = pairing.actual, pairing.forecast
        if self.workings.draws_on(forecast, actual) or not pairing.fit.is_of_like_size:
            return pairing
        if pairing.has(clues.ACTUAL_SAYS_METHOD):  # two trends follow from one another
            return pairing
        if (latest := self._latest_row_smoothed(forecast, actual)) is None:
            return pairing
        clue = clues.FROM_EARLIER_ACTUALS if latest < 0 else clues.FROM_THE_ACTUALS
        if (
            latest < 0
            and forecast.meaning.role is None
            and repeats_an_earlier_value(forecast, actual)
        ):
            clue = clues.REPEATS_AN_EARLIER_ACTUAL  # as an opening stock or a model's input does
        found = (*pairing.clues, clue)
        if latest > 0 and not _is_called_a_forecast(forecast):
            found = (*found, clues.USES_LATER_ACTUALS)
        return replace(pairing, clues=found, looks_ahead=latest >= 0)


def _is_called_a_forecast(column: Sampled) -> bool:
    return column.meaning.role is Role.FORECAST or column.column.is_forecast


def _with_smoothed_actuals(pairings: list[Pairing]) -> list[Pairing]:
    """A method's level looks like an actual, until it is seen to follow from the real one."""
    actuals = dict.fromkeys(each.actual for each in pairings if each.points >= clues.AMPLE)
    smoothed = {
        column
        for column, source in permutations(actuals, 2)
        if column.meaning.role is None or column.meaning.says(figure_words.SYMBOL)
        if latest_row_smoothed(column, source) == 0
    }
    return [
        replace(each, clues=(*each.clues, clues.ACTUAL_IS_SMOOTHED))
        if each.actual in smoothed and not each.has(clues.ACTUAL_IS_SMOOTHED)
        else each
        for each in pairings
    ]
