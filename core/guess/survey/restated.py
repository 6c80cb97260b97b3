"""Whether a part of a budget only says again what other parts do, as a summary beside them does."""

import numpy as np

from core.guess.survey.trials import Trial
from core.guess.vocabulary import money_words

_MOST_LINES = 300
_ROUNDING = 0.51


def restates(part: Trial, others: list[Trial]) -> bool:
    """It has the same total as one of them, or half its lines are sums of runs of theirs."""
    lines = _figures(part)
    lines = lines[lines != 0]
    theirs = [_figures(each)[:_MOST_LINES] for each in others]
    rivals = (own for own, each in zip(theirs, others, strict=True) if not balance(part, each))
    if any(abs(lines.sum() - each.sum()) < _ROUNDING for each in rivals):
        return bool(len(lines))
    sums = np.concatenate(list(map(_sums_of_runs, theirs)))
    found = sum(bool((np.abs(sums - each) < _ROUNDING).any()) for each in lines[:_MOST_LINES])
    return found > 1 and 2 * found >= len(lines)


def balance(one: Trial, other: Trial) -> bool:
    """One is for income and the other for costs, whose totals may well be equal."""
    names = [f"{e.first.title} {e.first.table.columns[0].name}" for e in (one, other)]
    if one.first.sheet != other.first.sheet:
        names = [f"{name} {e.first.sheet}" for name, e in zip(names, (one, other), strict=True)]
    senses = {(money_words.INCOME.within(each), money_words.COST.within(each)) for each in names}
    return senses == {(True, False), (False, True)}


def _figures(part: Trial) -> np.ndarray:
    """Each line's actual and budget as one complex number, so that both must agree."""
    return np.asarray(part.actuals + 1j * part.planned)


def _sums_of_runs(lines: np.ndarray) -> np.ndarray:
    """Of two or more neighbours."""
    running = np.append(0, lines[lines != 0].cumsum())
    starts, ends = np.triu_indices(len(running), 2)
    return np.asarray(running[ends] - running[starts])
