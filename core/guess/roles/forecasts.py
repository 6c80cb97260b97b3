"""Which columns are forecasts of the actual, besides the likeliest one."""

from itertools import groupby

import numpy as np

from core.guess.roles import clues
from core.guess.roles.measures import is_of_another
from core.guess.roles.pairing import Pairing
from core.guess.roles.pairings import Pairings
from core.guess.roles.wording import has_another_subject
from core.guess.vocabulary import Role, figure_words

_AGAINST = (
    clues.IS_AN_ERROR,
    clues.SAYS_ERROR,
    clues.SAYS_BOUND,
    clues.SAYS_THE_OTHER_ROLE,
    clues.UNLIKE,
    clues.OTHER_UNIT_OR_SIGN,
    clues.COPY,
    clues.OTHER_PERIOD,
    clues.PART_OF_A_TOTAL,
    clues.USES_LATER_ACTUALS,
)
_NAMED = (clues.SAYS_FORECAST, clues.SAYS_METHOD, clues.FORECASTING_FUNCTION, clues.KNOWN_FORECAST)
_NAME_A_QUANTITY = (figure_words.RECORDED, figure_words.PRICE, figure_words.OF_ITS_OWN_KIND)
_FURTHEST = 3  # times the best forecast's usual miss, for a column that nothing else speaks for
_FURTHEST_BESIDE_A_FORECAST = 1.5
_WILD_MISS = 1.0  # one side is usually three times the other
_FEWEST_METHODS_IN_A_LIST = 2
_FEWEST_IN_A_PANEL = 4
_MOST_ROWS_MORE = 0.05


def forecasts_beside(best: Pairing, pairings: Pairings) -> list[Pairing]:
    """Every pairing of the same actual that the evidence shows to be a forecast, with `best`."""
    rivals = [each for each in pairings.ranked if each.actual is best.actual]
    possible = [each for each in rivals if _could_be_a_forecast(each, best, pairings)]
    shown = [each for each in possible if _is_shown_to_be_one(each, best)]
    alike = [each for each in possible if each not in shown and _is_one_of(shown, each, best)]
    alike += [each for each in _panel_of(best, possible) if each not in (*shown, *alike)]
    in_one_list = _in_one_list(alike, [best, *shown], pairings)
    alike = [each for each in alike if each in in_one_list or _is_a_variant(each, best)]
    found = [best]
    for each in (*shown, *alike):
        if not any(_repeats(each, other) for other in found):
            found.append(each)
    return found


def _could_be_a_forecast(pairing: Pairing, best: Pairing, pairings: Pairings) -> bool:
    if pairing.has(*_AGAINST):
        return False
    if pairing.has(clues.HAS_ERROR_COLUMN, clues.KNOWN_FORECAST):
        # A model's input, from which it predicts the rest, has a residual too.
        is_an_input = pairing.has(clues.SAYS_WORKING) and best.has(clues.SAYS_FORECAST)
        return not is_an_input or pairing.has(*_NAMED, clues.MAY_SAY_METHOD)
    is_a_step = pairing.has(clues.SAYS_WORKING, clues.FEEDS_ANOTHER_FORECAST)
    if is_a_step and not (
        pairing.has(clues.SAYS_METHOD, clues.SAYS_FORECAST) and _is_a_rival(pairing, best)
    ):
        return False
    is_named_alike = best.looks_ahead and pairing.has(clues.SAYS_METHOD)
    if pairing.looks_ahead and not (is_named_alike or pairing.has(clues.SAYS_FORECAST)):
        return False
    if is_of_another(pairing, pairings.ranked):
        return False
    # A forecast of changes rightly stays nearer to zero than they do.
    if pairing.has(*_NAMED) and pairing.actual.has_both_signs and pairing.fit.size > 1:
        return True
    is_in_reach = pairing.fit.miss < _WILD_MISS or _is_as_close(pairing, best)
    return pairing.fit.is_of_like_size and is_in_reach


def _is_a_rival(step: Pairing, best: Pairing) -> bool:
    """One that goes into a blend is, but not where its owner has measured only the other."""
    return not (step.has(clues.SAYS_WORKING) or best.has(clues.HAS_ERROR_COLUMN))


def _is_shown_to_be_one(pairing: Pairing, best: Pairing) -> bool:
    if pairing.has(clues.HAS_ERROR_COLUMN):
        return True
    if pairing.has(clues.FROM_EARLIER_ACTUALS):  # as a term of the measured forecast may be too
        return pairing.has(*_NAMED) or not best.has(clues.HAS_ERROR_COLUMN)
    is_of_something_else = has_another_subject(pairing.forecast.meaning, pairing.actual.meaning)
    return pairing.has(*_NAMED) and (not is_of_something_else or _is_as_close(pairing, best))


def _is_one_of(shown: list[Pairing], pairing: Pairing, best: Pairing) -> bool:
    """An unknown name in a list of methods, or one that looks calculated and is just as close."""
    methods = [each for each in shown if not each.has(clues.SAYS_FORECAST)]
    known = shown or [best]
    names_one = (clues.SAYS_METHOD, clues.MAY_SAY_METHOD)
    if pairing.has(clues.MAY_SAY_METHOD) and any(each.has(*names_one) for each in known):
        return True
    if all(each.has(clues.HAS_ERROR_COLUMN) for each in known):  # it would have one too
        return False
    if not any(_covers_the_same_rows(pairing, each) for each in known):
        return False
    if len(methods) >= _FEWEST_METHODS_IN_A_LIST or not best.has(*_NAMED):
        return any(_is_as_close(pairing, each) for each in known)
    meaning = pairing.forecast.meaning
    is_something_else = meaning.years or any(map(meaning.says, _NAME_A_QUANTITY))
    looks_calculated = pairing.has(clues.STARTS_LATE, clues.MORE_DECIMALS) and not is_something_else
    furthest = _FURTHEST if methods else _FURTHEST_BESIDE_A_FORECAST
    return looks_calculated and any(_is_as_close(pairing, each, furthest) for each in known)


def _panel_of(best: Pairing, possible: list[Pairing]) -> list[Pairing]:
    """Many that go by their makers' names and are about as close, though some joined later."""
    if best.has(*_NAMED, clues.HAS_ERROR_COLUMN, clues.FROM_EARLIER_ACTUALS):
        return []
    peers = [each for each in possible if each.points > best.points - clues.CLEAR_LEAD]
    return peers if len(peers) >= _FEWEST_IN_A_PANEL else []


def _covers_the_same_rows(pairing: Pairing, known: Pairing) -> bool:
    """Or a few more, where a method that starts from the last actual has none to start from."""
    own, theirs = pairing.forecast.filled, known.forecast.filled
    more = np.count_nonzero(own & ~theirs)
    is_listed = known.has(clues.SAYS_METHOD) and more <= _MOST_ROWS_MORE * len(own)
    return not (theirs & ~own).any() and (not more or bool(is_listed))


def _in_one_list(alike: list[Pairing], shown: list[Pairing], pairings: Pairings) -> list[Pairing]:
    """Those that no working column parts from the forecasts, as a method's own workings are."""
    known, found = {each.forecast for each in shown}, []
    candidates = {each.forecast: each for each in alike}
    listed = (each for each in pairings.columns if each.meaning.role is not Role.ERROR)
    listed = (each for each in listed if not each.meaning.is_bound and each is not shown[0].actual)
    for _, run in groupby(listed, key=lambda each: each in known or each in candidates):
        if known.intersection(columns := list(run)):
            found += [candidates[each] for each in columns if each in candidates]
    return found


def _is_a_variant(pairing: Pairing, best: Pairing) -> bool:
    """Both add a word to the actual's heading, as "Load v1" and "Load v2" do."""
    subject = best.actual.meaning.subject
    are_longer = all(each.forecast.meaning.subject > subject for each in (pairing, best))
    return bool(subject) and are_longer and not best.has(*_NAMED)


def _is_as_close(pairing: Pairing, other: Pairing, times: float = _FURTHEST) -> bool:
    return pairing.fit.miss <= times * other.fit.miss


def _repeats(pairing: Pairing, other: Pairing) -> bool:
    """The same figures again, as in a table kept for a chart. Two methods may agree, though."""
    own, theirs = pairing.forecast, other.forecast
    are_two_methods = own.meaning.subject != theirs.meaning.subject and all(
        each.meaning.names_a_method for each in (own, theirs)
    )
    return own.is_a_copy_of(theirs) and not are_two_methods


def others_on_offer(best: Pairing, pairings: Pairings, taken: list[Pairing]) -> list[Pairing]:
    """Forecasts that are not taken, such as one that has no actuals yet."""
    return [
        each
        for each in pairings.ranked
        if each.actual is best.actual and each not in taken and each.has(*_NAMED)
        if not each.has(*_AGAINST, clues.SAYS_WORKING) and each.fit.is_of_like_size
        if not is_of_another(each, pairings.ranked)
    ]
