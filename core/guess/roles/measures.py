"""Which is the main one, where several measures each have an actual and a forecast."""

import numpy as np

from core.guess.roles import clues
from core.guess.roles.pairing import Pairing
from core.guess.vocabulary import figure_words, total_words

_SAY_ACTUAL = (clues.SAYS_ACTUAL, clues.SAYS_MEASURED)


def main_measure_first(pairings: list[Pairing], ranked: list[Pairing]) -> list[Pairing]:
    """Of several measures, the one that its owner has measured, or the top line, or the first.

    How close a forecast came says nothing about which of them matters.
    """
    if not pairings:
        return pairings
    best = pairings[0]
    measures = [best, *(each for each in pairings if each.is_apart_from(best))]

    def precedence(pairing: Pairing) -> tuple[int, ...]:
        meaning = pairing.actual.meaning
        is_top_line = meaning.says(figure_words.MEASURED) or not meaning.subject
        is_measured = pairing.has(clues.HAS_ERROR_COLUMN) and pairing.has(clues.SAYS_FORECAST)
        is_measured &= not pairing.has(clues.SAYS_WORKING)
        is_aside = (clues.SIDELINE, clues.UNLIKE, clues.YES_OR_NO, clues.ACTUAL_IS_SMOOTHED)
        return (
            pairing.has(*is_aside) or is_of_another(pairing, ranked),
            not (pairing.is_named or is_measured or pairing.has(*_SAY_ACTUAL)),
            meaning.says(figure_words.SECONDARY),
            any(is_priced(pairing, each) for each in measures),
            not pairing.has(clues.HAS_ERROR_COLUMN),
            not is_top_line,
            pairing.actual.place,
        )

    main = min(measures, key=precedence)
    return [main, *(each for each in pairings if each is not main)]


def is_of_another(pairing: Pairing, ranked: list[Pairing]) -> bool:
    """Far more, or its heading, speaks for its forecast being that of another actual."""
    if pairing.has(clues.HAS_A_NAMESAKE):
        return True
    own_best = next(each for each in ranked if each.forecast is pairing.forecast)
    is_better = own_best.points > pairing.points + clues.CLEAR_LEAD
    subject = pairing.forecast.meaning.subject
    is_better |= (
        subject & own_best.actual.meaning.subject > subject & pairing.actual.meaning.subject
    )
    is_better |= own_best.has(clues.SAME_SUBJECT) and pairing.has(clues.OTHER_SUBJECT)
    return is_better and not own_best.actual.is_a_copy_of(pairing.actual)


def is_priced(money: Pairing, units: Pairing) -> bool:
    """Both of its sides are the other pair's, times one price."""
    if money is units or not money.actual.meaning.says(figure_words.MONEY):
        return False
    if any(map(units.actual.meaning.says, (figure_words.MONEY, total_words.RESULT))):
        return False
    own, theirs = (
        money.actual.values * units.forecast.values,
        money.forecast.values * units.actual.values,
    )
    known = ~np.isnan(own + theirs)
    return bool(known.sum() > 2 and np.isclose(own[known], theirs[known], 1e-3).mean() > 0.9)
