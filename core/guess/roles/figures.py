"""Settle which column is the actual and which are its forecasts, or what to ask about them."""

from dataclasses import field

from core.decision import Decision
from core.formatting import listed, number, quoted
from core.guess.roles import clues
from core.guess.roles.forecasts import forecasts_beside, others_on_offer
from core.guess.roles.pairing import Pairing
from core.guess.roles.pairings import Pairings
from core.guess.roles.sample import Sampled
from core.guess.vocabulary import figure_words
from core.notices import Notice
from core.problems import Answer, Question
from core.records import record
from core.setup import Change
from core.table import Column

_MOST_ANSWERS = 6
_FAR_BETTER = 1.5  # times nearer
_BY_CHANCE = 3  # rows on which any two columns may be close
_LEAST_TO_OFFER = -1.0  # points, below which a pairing is no answer to anything
_NO_ANSWER = (clues.IS_AN_ERROR, clues.SAYS_ERROR, clues.NO_SHARED_ROWS)


@record(eq=False)
class FiguresGuess:
    actual: Column | None = None
    forecasts: tuple[Column, ...] = ()
    on_offer: tuple[Column, ...] = ()
    decisions: dict[str, Decision[object]] = field(default_factory=dict)
    doubt: Question | None = None
    notices: tuple[Notice, ...] = ()


def guess_figures(
    pairings: Pairings, actual: Column | None, forecasts: tuple[Column, ...]
) -> FiguresGuess:
    """The `actual` and the `forecasts` are those that the user has chosen."""
    if not pairings.for_each_actual:
        return FiguresGuess(actual, forecasts)
    best, *rivals = pairings.for_each_actual
    if not (actual and forecasts) and is_in_doubt(pairings):
        return FiguresGuess(actual, forecasts, doubt=_question(pairings, actual, forecasts))
    found = forecasts_beside(best, pairings)
    taken = forecasts or tuple(
        each.forecast.column for each in sorted(found, key=lambda each: each.forecast.place)
    )
    offered = (each.forecast.column for each in (*found, *others_on_offer(best, pairings, found)))
    on_offer = tuple(each for each in offered if each not in taken)
    other_actuals = tuple(each.actual.name for each in rivals if _is_an_answer(each))
    decisions: dict[str, Decision[object]] = {
        "actual": Decision(best.actual.name, best.why_the_actual, other_actuals),
        "forecasts": Decision(
            tuple(each.name for each in taken),
            best.why_the_forecast,
            tuple((each.name,) for each in on_offer),
        ),
    }
    others = [] if actual or forecasts else [each for each in rivals if each.is_apart_from(best)]
    return FiguresGuess(best.actual.column, taken, on_offer, decisions, notices=_about(others))


def _about(other_measures: list[Pairing]) -> tuple[Notice, ...]:
    if not other_measures:
        return ()
    names = [quoted(each.actual.name) for each in other_measures]
    action = Answer.of(f"Score {names[0]} instead", "actual", other_measures[0].actual.name)
    text = f"The table also has forecasts of {listed(names)}, which are not scored here."
    return (Notice("other-measures", text, action=action),)


def is_in_doubt(pairings: Pairings) -> bool:
    """Too little speaks for the best pairing, or nearly as much for another actual."""
    best, *rivals = pairings.for_each_actual
    if best.has(clues.CHOSEN) and len(pairings.ranked) == 1:
        return False
    is_the_only_one = best.has(clues.SAYS_FORECAST, clues.AMONG_THE_FORECASTS) and (
        len(pairings.columns) == 2
    )
    is_the_only_one &= not best.has(clues.COPY) or best.fit.rows == 1
    is_the_only_one &= best.has(clues.AMONG_THE_FORECASTS) or not best.has(
        clues.SAYS_THE_OTHER_ROLE
    )
    if not (best.is_believable or best.is_named or is_the_only_one):
        return True
    is_vouched_for = best.is_named or best.has(clues.CHOSEN, clues.HAS_ERROR_COLUMN)
    if not is_vouched_for and 1 < best.fit.rows <= _BY_CHANCE < len(best.actual.rows) / 2:
        return True
    if best.has(clues.ACTUALS_ARE_FORECASTS) and best.has(clues.AMONG_THE_ACTUALS):
        return True
    if best.has(clues.CHOSEN) and not _is_clearly_the_forecast(best, pairings):
        return True
    if best.has(clues.OTHER_YEAR) and not best.has(clues.CHOSEN, clues.HAS_ERROR_COLUMN):
        return True
    if not pairings.has_chosen_forecasts and _has_budgets_of_two_years(best, pairings):
        return True
    if any(_is_more_plainly_its_actual(e, best) or _fits_far_better(e, best) for e in rivals):
        return True
    measures = [best, *(each for each in rivals if each.is_apart_from(best))]
    return any(
        each.points > best.points - clues.CLEAR_LEAD
        and not _is_more_plainly_its_actual(best, each)
        and not any(each.forecast is other.forecast or each is other for other in measures[1:])
        for each in rivals
    )


def _is_more_plainly_its_actual(rival: Pairing, best: Pairing) -> bool:
    """A bridge from "Budget cost" to "Actual cost" has steps, such as "Cost at actual hours"."""
    is_plainer = rival.actual.meaning.subject < best.actual.meaning.subject
    is_named = rival.has(clues.SAYS_ACTUAL) and rival.has(clues.SAME_SUBJECT)
    is_named &= bool(rival.actual.meaning.subject) and rival.is_believable
    return rival.forecast is best.forecast and is_plainer and is_named


def _has_budgets_of_two_years(best: Pairing, pairings: Pairings) -> bool:
    """As "Actual 2025" has in those of 2024/25 and 2025/26."""
    if not (best.actual.meaning.years and best.forecast.meaning.years):
        return False
    fitting = (e for e in pairings.ranked if e.actual is best.actual and not e.has(clues.UNLIKE))
    meanings = (each.forecast.meaning for each in fitting if each.fit.is_of_like_size)
    return len({e.years for e in meanings if e.years and e.says(figure_words.PLAN)}) > 1


def _fits_far_better(rival: Pairing, best: Pairing) -> bool:
    """As "Actual USD" does beside an "Actual" in local money, or a total beside its main part."""
    is_a_rival = rival.forecast is best.forecast and rival.is_named and rival.has(clues.SAYS_ACTUAL)
    is_open = not (best.has(clues.HAS_ERROR_COLUMN) or rival.has(clues.UNLIKE, clues.COPY))
    is_as_long = rival.fit.rows >= best.fit.rows
    return is_a_rival and is_open and is_as_long and _FAR_BETTER * rival.fit.miss < best.fit.miss


def _is_clearly_the_forecast(best: Pairing, pairings: Pairings) -> bool:
    """Beside a chosen actual, mere closeness does not pick one of several unnamed columns."""
    taken = forecasts_beside(best, pairings)
    return not any(
        each.actual is best.actual
        and each.has(clues.CHOSEN)
        and each not in taken
        and each.points > best.points - clues.CLEAR_LEAD
        and not best.has(clues.SAYS_FORECAST, clues.SAYS_METHOD, clues.HAS_ERROR_COLUMN)
        for each in pairings.ranked
    )


def _is_an_answer(pairing: Pairing) -> bool:
    return pairing.points >= _LEAST_TO_OFFER and not pairing.has(*_NO_ANSWER)


def _question(pairings: Pairings, actual: Column | None, forecasts: tuple[Column, ...]) -> Question:
    plain = None if actual or forecasts else _the_only_named_actual(pairings)

    def answer(pairing: Pairing) -> Answer:
        own, other = pairing.actual, pairing.forecast
        if actual is not None or own is plain:
            return Answer.of(_with_values(other), "forecasts", (other.name,))
        if forecasts or pairing.is_believable or len(pairings.columns) == 2:
            return Answer.of(_with_values(own), "actual", own.name)
        changes = (Change("actual", own.name), Change("forecasts", (other.name,)))
        return Answer(f"{_with_values(own)}, against {other.name}", changes)

    is_slim = pairings.for_each_actual[0].is_believable and actual is None
    possible = pairings.for_each_actual if forecasts or is_slim else pairings.ranked
    if plain is not None:
        possible = [each for each in pairings.ranked if each.actual is plain]
    answers = tuple(dict.fromkeys(answer(each) for each in possible if _is_an_answer(each)))
    names = listed([quoted(each.name) for each in pairings.columns], most=8)
    if not answers and actual is None:
        return Question(
            "No two columns here look like actuals and a forecast of them.",
            f"The columns of figures are {names}. Choose two of them, or the sheet or file that "
            "has the forecasts.",
            "actual",
        )
    best, cause = pairings.for_each_actual[0], "Neither the headings nor the figures settle it."
    if best.has(clues.OTHER_YEAR):
        cause = f"{quoted(best.forecast.name)} is for another year than {quoted(best.actual.name)}."
    return Question(
        f"Which column holds {'the forecast' if actual or plain else 'what actually happened'}?",
        f"{cause} The columns of figures are {names}.",
        "forecasts" if actual or plain else "actual",
        answers[:_MOST_ANSWERS],
    )


def _the_only_named_actual(pairings: Pairings) -> Sampled | None:
    """Where nothing speaks for any other, it is the forecast that is in doubt."""
    best, *rivals = pairings.for_each_actual
    is_alone = not any(each.is_believable or each.has(clues.SAYS_ACTUAL) for each in rivals)
    return best.actual if best.has(clues.SAYS_ACTUAL) and is_alone and _is_an_answer(best) else None


def _with_values(column: Sampled) -> str:
    first = [number(value, 4) for value in column.values[column.rows[:2]]]
    return f"{column.name} ({'; '.join(first)}…)" if first else column.name
