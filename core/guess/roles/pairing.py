"""One column as the actual and another as its forecast, with the evidence for that."""

from functools import cached_property

from core.formatting import quoted
from core.guess.roles import clues
from core.guess.roles.clues import Clue
from core.guess.roles.sample import Sampled
from core.guess.roles.shape import Fit
from core.guess.vocabulary import figure_words
from core.records import record

_SHOW_A_FORECAST = (
    clues.CHOSEN,
    clues.AMONG_THE_FORECASTS,
    clues.KNOWN_FORECAST,
    clues.FROM_EARLIER_ACTUALS,
    clues.FORECASTING_FUNCTION,
    clues.SAYS_FORECAST,
    clues.SAYS_METHOD,
)


@record(eq=False)
class Pairing:
    actual: Sampled
    forecast: Sampled
    fit: Fit
    clues: tuple[Clue, ...]
    error_column: str | None = None
    looks_ahead: bool = False  # the forecast is worked out from its own row's actual, or later ones

    @cached_property
    def points(self) -> float:
        return sum(clue.points for clue in self.clues)

    def has(self, *wanted: Clue) -> bool:
        return any(clue is each for clue in self.clues for each in wanted)

    @property
    def is_named(self) -> bool:
        """Both are called what they are. How badly the forecast fares is then for the results."""
        of_actual = (clues.SAYS_ACTUAL, clues.MAY_SAY_ACTUAL, clues.SAYS_MEASURED, clues.CHOSEN)
        return self.has(*of_actual) and self.has(clues.SAYS_FORECAST, clues.AMONG_THE_FORECASTS)

    @property
    def is_believable(self) -> bool:
        """Any workbook has two columns that are close, so something must point to a forecast."""
        is_unproven = self.fit.rows == 1 and not self.is_named and self.points < clues.AMPLE
        if self._is_a_mere_working or (is_unproven and not self.has(clues.CHOSEN)):
            return False
        if self.points < clues.ENOUGH or self.has(*_SHOW_A_FORECAST):
            return self.points >= clues.ENOUGH
        if self.has(clues.UNLIKE):  # a change on last year is no error
            return False
        if self.has(clues.HAS_ERROR_COLUMN):
            return self.points >= clues.AMPLE or self.has(clues.SAYS_ACTUAL, clues.SAYS_MEASURED)
        if self.has(clues.SAYS_ACTUAL):
            is_close = self.fit.is_close and not self.has(clues.SAYS_ANOTHER_FIGURE)
            return is_close or self.has(clues.MAY_SAY_METHOD, clues.FROM_THE_ACTUALS)
        is_hinted = self.has(clues.MAY_SAY_METHOD) or (
            self.has(clues.FROM_THE_ACTUALS) and self.has(clues.STARTS_LATE, clues.RUNS_ON)
        )
        return is_hinted and self.has(clues.SAYS_MEASURED, clues.MAY_SAY_ACTUAL)

    @property
    def is_sound(self) -> bool:
        is_called_one = self.has(clues.SAYS_FORECAST, clues.SAYS_METHOD)
        needed = clues.ENOUGH if is_called_one else clues.AMPLE
        return self.points >= needed and not self._is_a_mere_working

    @property
    def _is_a_mere_working(self) -> bool:
        """A level or a model's input, which nothing but its figures makes a forecast."""
        named = (clues.SAYS_FORECAST, clues.SAYS_METHOD, clues.FORECASTING_FUNCTION)
        shown = (clues.HAS_ERROR_COLUMN, clues.CHOSEN, clues.KNOWN_FORECAST)
        is_a_line = self.has(clues.MAY_SAY_METHOD) and not self.forecast.meaning.says(
            figure_words.PLAINLY_A_WORKING
        )
        return self.has(clues.SAYS_WORKING) and not (is_a_line or self.has(*named, *shown))

    def is_apart_from(self, other: "Pairing") -> bool:
        """Each is a sound pair, as sales and costs are, so neither puts the other in doubt."""
        columns = {self.actual, self.forecast, other.actual, other.forecast}
        are_sound = all(each.points >= clues.AMPLE for each in (self, other))
        return are_sound and len(columns) == 4 and not other.forecast.is_a_copy_of(self.forecast)

    @property
    def why_the_actual(self) -> str:
        return self._why([(each.points, each.of_actual) for each in self.clues], self.forecast)

    @property
    def why_the_forecast(self) -> str:
        return self._why([(each.points, each.of_forecast) for each in self.clues], self.actual)

    def _why(self, reasons: list[tuple[float, str]], other: Sampled) -> str:
        """The strongest reason, and the next if that is a strong one too."""
        told = sorted((each for each in reasons if each[1] and each[0] > 0), reverse=True)
        texts = [text for at, (points, text) in enumerate(told[:2]) if not at or points >= 3]
        names = {"other": quoted(other.name), "error": quoted(self.error_column or "")}
        return " ".join(texts).format(**names) or "No other column of figures is likelier."
