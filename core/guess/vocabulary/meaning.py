"""What one heading says about the figures under it."""

import re
from enum import Enum
from functools import cached_property, lru_cache

from core.guess.vocabulary import figure_words
from core.guess.vocabulary.words import Words
from core.parse import fold
from core.records import record
from core.regexes import regex
from core.table import Column

_SUBTRACTS_OR_DIVIDES = regex(r"\s[-−–/]\s|[a-z]\s?[−/]\s?[a-z]", re.IGNORECASE)
_BEFORE_AN_ASIDE = regex(r"[(\[@]|\s(?:at|in|of|for)\s", re.IGNORECASE)
_Y_PRIME = regex(r"[yYуУ]\s?[ti]?\s?['’′^*~\u0302\u0303]\s?[ti]?|[ŷŶỹỸ][\s_]?[ti]?")
_WITH_A_HAT = regex(r"\w+[_.]hat")
_MARKED_YEAR = regex(r"(?:FY ?(?:20)?|20)\d\d ?([ABEFP])")  # FY23A, 2024B
_INITIAL = regex(r"([AF]) \([^\W\d]{3,}\)")  # A (sales), F (planner)
_TEXTBOOK_ERROR = regex(r"\W*[xyad]\s?t?\s?[-−–]\s?(?:f|y['’^]|ŷ)\s?t?\b.*", re.IGNORECASE)
_QUANTILE = regex(r"(?:^| )(?:[pq] (?:0 )?\d{1,3}|\d\d %)(?: |$)")
_SMOOTHING_CONSTANT = regex(r"(?:alpha|alfa|α)\W{0,3}0?[.,]\d", re.IGNORECASE)
_YEAR = regex(r"\b(?:(?:19|20)|fy )(\d\d)[abefp]?\b")
_FISCAL_YEAR = regex(
    r"(?<![\d/.-])(?:20(?P<long>\d\d)|(?P<short>[1-3]\d))[/–-](?:20)?(?P<next>\d\d)(?![\d/.-])"
)
_UNIT = regex(r"\[[^\]]*\]|(?<!ast)(?<!ion)\([^\d()]{1,5}\)")  # not "Forecast(Gold)"
_MOST_WORDS_WITH_INITIALS = 5


class Role(Enum):
    ACTUAL = "actual"
    FORECAST = "forecast"
    ERROR = "error"  # or anything else that is worked out from the forecast, such as a bound


@record
class Meaning:
    """Each part is worked out when it is first asked for."""

    text: str
    role: Role | None  # what it says outright

    def says(self, words: Words) -> bool:
        if words not in self._said:
            self._said[words] = words.within(self.text)
        return self._said[words]

    @cached_property
    def _said(self) -> dict[Words, bool]:
        return {}

    @property
    def names_a_method(self) -> bool:
        """Beyond doubt: "ARIMA" does, and "Trend" only may."""
        if not self.says(figure_words.METHOD) or self.says(figure_words.PLAINLY_A_WORKING):
            return False
        if _SMOOTHING_CONSTANT.search(self.text):
            return True
        if self.says(figure_words.INITIALS) and len(self.text.split()) > _MOST_WORDS_WITH_INITIALS:
            return figure_words.METHOD.within(figure_words.INITIALS.removed_from(self.text))
        loose = self.says(figure_words.LOOSE_METHOD)
        return not loose or figure_words.METHOD.within(
            figure_words.LOOSE_METHOD.removed_from(self.text)
        )

    @property
    def is_bound(self) -> bool:
        is_quantile = bool(_QUANTILE.search(fold(self.text))) and not self.says(figure_words.BASE)
        return is_quantile or self.says(figure_words.BOUND) or self.says(figure_words.LOOSE_BOUND)

    @cached_property
    def years(self) -> frozenset[str]:
        """In two digits. A fiscal year such as 2024/25 goes by its first."""
        return frozenset(self.fiscal_year[:1] or _YEAR.findall(fold(self.text)))

    @cached_property
    def fiscal_year(self) -> tuple[str, ...]:
        """The two years that it spans, if the heading names one in that way."""
        found = _FISCAL_YEAR.search(self.text)
        years = (found["long"] or found["short"], found["next"]) if found else ()
        return years if years and int(years[1]) == int(years[0]) + 1 else ()

    @cached_property
    def subject(self) -> frozenset[str]:
        """The words for what is measured: "sales" in "Actual sales value (EUR)"."""
        rest = figure_words.FILLER.removed_from(without_role(_UNIT.sub(" ", self.text)))
        return frozenset(word.removesuffix("s") or word for word in fold(rest).split())


@lru_cache(maxsize=4096)
def meaning_of(*headings: str) -> Meaning:
    """Of several rows of headings, the lowest that names a role counts."""
    role = next(filter(None, map(role_of, reversed(headings))), None)
    return Meaning(" ".join(headings), role)


def meaning_of_column(column: Column) -> Meaning:
    """A name that the program made up for a column without a heading means nothing."""
    if column.index is None and not column.headings:
        return meaning_of(column.name)
    return meaning_of(*column.headings)


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    """What a heading says outright. "Forecast error" is an error, "Actual sales" an actual."""
    if _Y_PRIME.fullmatch(heading) or _WITH_A_HAT.fullmatch(heading):
        return Role.FORECAST
    if marked := _MARKED_YEAR.fullmatch(heading) or _INITIAL.fullmatch(heading):
        return Role.ACTUAL if marked[1] == "A" else Role.FORECAST
    if figure_words.ERROR.within(heading) or figure_words.BOUND.within(heading):
        return Role.ERROR
    actual, forecast = figure_words.ACTUAL.within(heading), _says_forecast(heading)
    if (actual and forecast and _SUBTRACTS_OR_DIVIDES.search(heading)) or _TEXTBOOK_ERROR.match(
        heading
    ):
        return Role.ERROR
    if actual and forecast:
        return _leading_role(heading)
    if forecast:
        return Role.FORECAST
    return Role.ACTUAL if actual else None


@lru_cache(maxsize=4096)
def without_role(heading: str) -> str:
    for words in (figure_words.ACTUAL, figure_words.PREDICTION, figure_words.PLAN):
        if words.within(heading):
            heading = words.removed_from(heading)
    return heading


def _says_forecast(text: str) -> bool:
    if figure_words.PREDICTION.within(text) or figure_words.PLAN.within(text):
        return True
    if text.endswith((")", "]")):  # Ideal (h)
        return figure_words.PLAN.within(_UNIT.sub("", text))
    has_digits = any(map(str.isdigit, text))  # FY24 Adopted
    return has_digits and figure_words.PLAN.are_all_of(_YEAR.sub("", fold(text)).removeprefix("fy"))


def _leading_role(heading: str) -> Role:
    """Of a heading with both words, the last before any aside: "Actual (plan currency)"."""
    subject = fold(_BEFORE_AN_ASIDE.split(heading)[0])
    words = (figure_words.LOOSE_ACTUAL.removed_from(subject) or subject).split()
    for start in reversed(range(len(words))):
        if _says_forecast(ending := " ".join(words[start:])):
            return Role.FORECAST
        if figure_words.ACTUAL.within(ending):
            return Role.ACTUAL
    return Role.FORECAST
