"""Of several forecasts that were guessed: those that can be compared, and the one that leads."""

from dataclasses import replace

import numpy as np

from core.align import Figures, Forecast, Roles, closed_rows, unwanted_rows
from core.arrays import Flags
from core.decision import Decision
from core.formatting import count, listed, quoted
from core.guess.roles.sample import Sampled
from core.guess.roles.smoothing import repeats_an_earlier_value
from core.guess.vocabulary import Meaning, figure_words, meaning_of, meaning_of_column
from core.notices import Notice
from core.parse import is_number
from core.problems import Answer
from core.setup import Filter, Scope
from core.table import Column, is_scored

_MOST_ROWS_LOST = 0.01
_ROWS_CHECKED = 200


def with_lead(roles: Roles, where: tuple[Filter, ...]) -> Roles:
    """A forecast that would cost the others too many of the wanted rows is put on offer instead."""
    decision, actual = roles.decisions.get("forecasts"), roles.actual
    if decision is None or decision.by_user or actual is None or len(roles.forecasts) < 2:
        return roles
    known = is_scored(roles.table.reasons) & ~np.isnan(actual.values)
    for unwanted, _ in unwanted_rows(roles, Scope(where=where)):
        known &= ~unwanted
    covers = {each: known & ~np.isnan(each.values) for each in roles.forecasts}
    usable = [each for each in roles.forecasts if covers[each].any()] or [roles.forecasts[0]]
    serious = [each for each in usable if not _is_naive(each, actual)] or usable
    marked = _marked_as_the_lead(serious, actual)
    first = marked or max(serious, key=lambda each: np.count_nonzero(covers[each]))
    taken, shared = _comparable_with(first, {each: covers[each] for each in usable})
    lead = marked or _closest([each for each in serious if each in taken], roles, taken, shared)
    forecasts = (lead, *(each for each in roles.forecasts if each in taken and each is not lead))

    why = decision.why
    if len(forecasts) > 1:
        reason = "its name marks it as the main one" if marked else "it came closest"
        why = f"Each is a forecast of the actual. {quoted(lead.name)} leads, since {reason}."
    left = tuple(each for each in roles.forecasts if each not in taken)
    runners_up = (*((each.name,) for each in left), *decision.runners_up)
    decision = Decision(tuple(each.name for each in forecasts), why, runners_up)
    return replace(
        roles,
        forecasts=forecasts,
        on_offer=(*left, *roles.on_offer),
        notices=(*_offer(forecasts, left, covers), *roles.notices),
        decisions={**roles.decisions, "forecasts": decision},
    )


def _comparable_with(first: Column, covers: dict[Column, Flags]) -> tuple[list[Column], Flags]:
    """And the rows that all of them cover."""
    taken, shared, whole = [first], covers[first], np.count_nonzero(covers[first])
    for column in sorted(covers, key=lambda each: -np.count_nonzero(covers[each])):
        left = shared & covers[column]
        if column is not first and np.count_nonzero(left) >= (1 - _MOST_ROWS_LOST) * whole:
            taken, shared = [*taken, column], left
    return taken, shared


def _offer(
    forecasts: tuple[Column, ...], left: tuple[Column, ...], covers: dict[Column, Flags]
) -> tuple[Notice, ...]:
    """To compare them all, on the rows that they share."""
    left = tuple(each for each in left if (covers[each] & covers[forecasts[0]]).any())
    shared = int(np.logical_and.reduce([covers[each] for each in (*forecasts, *left)]).sum())
    if not left or not shared:
        return ()
    names = listed([quoted(each.name) for each in left])
    text = f"Not scored, since there are forecasts for fewer rows: {names}."
    everything = tuple(each.name for each in (*forecasts, *left))
    action = Answer.of(
        f"Compare all on their {count(shared, 'shared row')}", "forecasts", everything
    )
    return (Notice("more-forecasts", text, action=action),)


def _closest(candidates: list[Column], roles: Roles, taken: list[Column], shared: Flags) -> Column:
    assert roles.actual is not None
    actual = roles.actual.values
    figures = Figures(actual, tuple(Forecast(each.name, each.values) for each in taken))
    reasons = np.asarray(~shared, np.int8)
    rows = shared & ~closed_rows(roles, figures, reasons, roles.lags, only_the_first=True)
    return min(candidates, key=lambda each: np.abs(actual - each.values).sum(where=rows))


def _marked_as_the_lead(forecasts: list[Column], actual: Column) -> Column | None:
    """The only one that is called final, or else simply the forecast, or else the base."""
    of_actual = meaning_of_column(actual)
    meanings = {each: _meaning(each) for each in forecasts}
    for marked in (
        [each for each in forecasts if meanings[each].says(figure_words.FINAL)],
        [each for each in forecasts if _is_simply_the_forecast(meanings[each], of_actual)],
        [each for each in forecasts if _is_the_base(each, meanings[each])],
    ):
        if len(marked) == 1:
            return marked[0]
    return None


def _is_the_base(forecast: Column, meaning: Meaning) -> bool:
    """Without a range about it, "0.5" is a smoothing constant, and no median."""
    return meaning.says(figure_words.BASE) and bool(forecast.bounds or not is_number(meaning.text))


def _meaning(column: Column) -> Meaning:
    """Every sheet may call its own "Forecast", so these go by the names that they were given."""
    is_renamed = column.is_forecast or column.name != " ".join(column.headings)
    is_repeated = column.letter and column.name.endswith(f"({column.letter})")
    return meaning_of(column.name) if is_renamed and not is_repeated else meaning_of_column(column)


def _is_simply_the_forecast(forecast: Meaning, actual: Meaning) -> bool:
    rest = figure_words.RECORDED.removed_from(" ".join(forecast.subject - actual.subject))
    says_no_more = not (figure_words.MEASURED.removed_from(rest) or forecast.names_a_method)
    return forecast.says(figure_words.PREDICTION) and says_no_more


def _is_naive(forecast: Column, actual: Column) -> bool:
    if _meaning(forecast).says(figure_words.NAIVE):
        return True
    if _meaning(forecast).names_a_method:
        return False
    first_rows = (Sampled(each, 0, each.values[:_ROWS_CHECKED]) for each in (forecast, actual))
    return repeats_an_earlier_value(*first_rows)
