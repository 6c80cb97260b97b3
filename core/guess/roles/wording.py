"""What two headings say about being an actual and its forecast."""

from collections.abc import Iterator

from core.guess.roles import clues
from core.guess.roles.clues import Clue
from core.guess.vocabulary import (
    Meaning,
    Role,
    figure_words,
    is_named_period,
    meaning_of,
    without_role,
)
from core.parse import looks_like_date
from core.regexes import regex

_SIDELINES = (
    figure_words.ANOTHER_TIME,
    figure_words.TO_DATE,
    figure_words.SHARE,
    figure_words.TRANSFORMED,
)

_HOW_IT_WAS_MADE = regex(r"(?i)\([^()]*(?:[%+*×]|based on|same as|from)[^()]*\)|based on.*")


def clues_in_headings(actual: Meaning, forecast: Meaning, are_close: bool) -> Iterator[Clue]:
    """A word that both have describes what is measured, as "high" does in a weather forecast."""
    if changes := _as_changes(actual, forecast):
        actual, forecast = changes
        yield clues.SIDELINE
    yield from clues_for_an_actual(actual, forecast)
    yield from _clues_for_a_forecast(forecast, actual, are_close)
    if forecast.is_bound and not actual.is_bound:
        yield clues.SAYS_BOUND
    elif actual.is_bound and not forecast.is_bound:
        yield clues.ACTUAL_IS_AN_EXTREME
    if all(looks_like_date(each.text) or is_named_period(each.text) for each in (actual, forecast)):
        yield clues.BOTH_ARE_PERIODS
    if forecast.text and not actual.text:
        yield clues.ACTUAL_HAS_NO_HEADING
    if _are_of_other_years(actual, forecast):
        yield from (clues.UNLIKE, clues.OTHER_YEAR)
    elif _are_unlike(actual, forecast, are_close):
        yield clues.UNLIKE
    elif any(actual.says(words) and forecast.says(words) for words in _SIDELINES):
        yield clues.SIDELINE
    if actual.subject == forecast.subject:
        if actual.subject or (actual.role and forecast.role):
            yield clues.SAME_SUBJECT
    elif actual.subject & forecast.subject:
        yield clues.SIMILAR_SUBJECT
    elif has_another_subject(forecast, actual):
        yield clues.OTHER_SUBJECT


def _as_changes(actual: Meaning, forecast: Meaning) -> tuple[Meaning, Meaning] | None:
    """Beside "Actual delta", "Predicted delta" is no error, but its forecast."""
    if not all(each.says(figure_words.CHANGE) for each in (actual, forecast)):
        return None
    own, theirs = (meaning_of(figure_words.CHANGE.removed_from(e.text)) for e in (actual, forecast))
    is_a_pair = own.role is Role.ACTUAL and theirs.says(figure_words.PREDICTION)
    return (own, theirs) if is_a_pair and theirs.role is Role.FORECAST else None


def clues_for_an_actual(actual: Meaning, forecast: Meaning) -> Iterator[Clue]:
    if actual.role is Role.ERROR:
        yield clues.SAYS_ERROR
    elif actual.role is Role.ACTUAL:
        is_loose = actual.says(figure_words.LOOSE_ACTUAL) and bool(actual.subject)
        is_loose &= not actual.says(figure_words.DEMAND)  # "Demanda real" is no real GDP
        is_loose |= actual.says(figure_words.SYMBOL)
        yield clues.MAY_SAY_ACTUAL if is_loose else clues.SAYS_ACTUAL
    elif actual.role is Role.FORECAST:
        is_target = actual.says(figure_words.TARGET) and not actual.says(figure_words.PREDICTION)
        of_a_model = forecast.says(figure_words.PREDICTION) or forecast.names_a_method
        of_a_model |= forecast.says(figure_words.BASE)  # such as the median of its quantiles
        yield clues.TARGET_OF_A_MODEL if is_target and of_a_model else clues.SAYS_THE_OTHER_ROLE
    elif actual.names_a_method:
        yield clues.ACTUAL_SAYS_METHOD
    elif actual.says(figure_words.MEASURED) or _is_what_came_of(actual, forecast):
        yield clues.SAYS_MEASURED
    elif actual.says(figure_words.RECORDED):
        yield clues.SAYS_RECORDED
    elif actual.says(figure_words.PRICE):
        yield clues.SAYS_PRICE
    if actual.says(figure_words.PLAINLY_A_WORKING) or (
        actual.says(figure_words.WORKING) and not forecast.subject >= actual.subject
    ):
        yield clues.SAYS_WORKING


def _clues_for_a_forecast(forecast: Meaning, actual: Meaning, are_close: bool) -> Iterator[Clue]:
    if forecast.role is Role.ERROR:
        # An error is nowhere near the actual, so "Error-corrected model" is a forecast.
        is_named = forecast.names_a_method or forecast.says(figure_words.PREDICTION)
        yield clues.SAYS_METHOD if are_close and is_named else clues.SAYS_ERROR
    elif forecast.role is Role.ACTUAL:
        yield clues.SAYS_THE_OTHER_ROLE
    elif forecast.role is Role.FORECAST:
        yield clues.SAYS_FORECAST
    elif forecast.names_a_method:
        yield clues.SAYS_METHOD
    elif forecast.says(figure_words.LOOSE_METHOD) or forecast.says(figure_words.BASE):
        yield clues.MAY_SAY_METHOD
    elif names_another_figure(forecast, actual):
        yield clues.SAYS_ANOTHER_FIGURE
    if is_a_working(forecast, actual):
        yield clues.SAYS_WORKING


def names_another_figure(meaning: Meaning, actual: Meaning) -> bool:
    """By a word or a year that the actual's heading does not have."""
    own = " ".join(meaning.subject - actual.subject)
    is_named = any(
        words.within(own) or words.within(f"{own}s")
        for words in (figure_words.MEASURED, figure_words.NO_FORECAST)
    )
    return is_named or bool(meaning.years - actual.years)


def is_a_working(forecast: Meaning, actual: Meaning) -> bool:
    """A level, a trend or a lagged copy. "Trend forecast" and "Linear trend" are forecasts."""
    if not forecast.says(figure_words.WORKING) or actual.says(figure_words.WORKING):
        return False
    is_named = forecast.role is Role.FORECAST or forecast.says(figure_words.METHOD)
    return forecast.says(figure_words.PLAINLY_A_WORKING) or not is_named


def _is_what_came_of(actual: Meaning, budget: Meaning) -> bool:
    """A column that is simply called "YTD" says how much of the budget has been used."""
    is_of_the_year = not budget.subject or budget.says(figure_words.WHOLE_YEAR)
    is_a_budget = budget.says(figure_words.PLAN) and is_of_the_year
    return is_a_budget and figure_words.TO_DATE.are_all_of(actual.text)


def _are_of_other_years(actual: Meaning, forecast: Meaning) -> bool:
    """2025 may be in 2024/25 or in 2025/26."""
    own, theirs = actual.years, forecast.years
    if bool(actual.fiscal_year) != bool(forecast.fiscal_year):
        own, theirs = own.union(actual.fiscal_year), theirs.union(forecast.fiscal_year)
    return bool(own and theirs and not own & theirs)


def _are_unlike(actual: Meaning, forecast: Meaning, are_close: bool) -> bool:
    """Figures that are close are not a share against an amount, or a month against a year."""
    if _is_what_came_of(actual, forecast):
        return False
    if (
        not are_close
        and actual.says(figure_words.TO_DATE)
        and forecast.says(figure_words.WHOLE_YEAR)
    ):
        return not forecast.says(figure_words.TO_DATE)
    # "Budget (last year + 5%)" says how it was made, and "Budget (last year)" what it is for.
    of_forecast = figure_words.ANOTHER_YEAR.within(_HOW_IT_WAS_MADE.sub("", forecast.text))
    if of_forecast > actual.says(figure_words.ANOTHER_YEAR) and forecast.says(figure_words.PLAN):
        return True
    # "Last value" and "Previous forecast" are forecasts of this period's actual.
    is_of_this_period = forecast.says(figure_words.NAIVE) or (
        forecast.role is Role.FORECAST and not actual.says(figure_words.ANOTHER_TIME)
    )
    sidelines = [] if is_of_this_period else [figure_words.ANOTHER_TIME]
    if not are_close:
        sidelines += [figure_words.TO_DATE, figure_words.SHARE, figure_words.TRANSFORMED]
    return any(actual.says(words) != forecast.says(words) for words in sidelines)


def has_another_subject(forecast: Meaning, actual: Meaning) -> bool:
    """As "Wind forecast" has beside "Actual load". A method's name is no subject."""
    describes_itself = any(
        map(forecast.says, (figure_words.METHOD, figure_words.FINAL, figure_words.BASE))
    )
    is_apart = forecast.subject and actual.subject and not forecast.subject & actual.subject
    if all(each.says(figure_words.DEMAND) for each in (forecast, actual)):
        return False
    return bool(is_apart) and not describes_itself and without_role(forecast.text) != forecast.text
