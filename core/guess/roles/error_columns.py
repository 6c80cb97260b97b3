"""Find each column that is the difference of two others: signed, absolute, squared or in %."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Floats
from core.guess.roles.sample import Sampled
from core.guess.vocabulary import Role, figure_words
from core.records import record

_ROWS_CHECKED = 24
_FEWEST_ROWS = 3
_SHARE_THAT_MUST_FIT = 0.75  # a cell or two may have been typed over
_MOST_SLACK = 0.2  # of the error itself, however coarsely the figures are rounded
_LONGEST_SYMBOL = 3  # characters, of a heading such as "e_i"
_MOST_SUSPECTS = 24
_FEWEST_BITS = 12  # of coincidence, where the heading does not say that it is an error


@record
class ErrorColumn:
    column: Sampled
    first: Sampled  # of a percentage, the one that it is a percentage of
    second: Sampled
    is_absolute_percentage: bool  # which is taken of the actual, as a variance often is not
    is_sure: bool  # and not just any difference, such as a profit
    share_fitted: float  # of the rows checked


def find_error_columns(columns: list[Sampled]) -> list[ErrorColumn]:
    if len(columns) < 3:
        return []
    values = np.array([each.values for each in columns])
    roundings = np.array([each.rounding if len(each.rows) else 0.0 for each in columns])
    suspects = [each for each in columns if each.meaning.role in (None, Role.ERROR)]
    suspects = [each for each in suspects if not _is_a_component(each)]
    suspects += [each for each in columns if each not in suspects and _is_share(each)]
    suspects.sort(key=lambda each: each.meaning.role is not Role.ERROR)
    found: list[ErrorColumn] = []
    with np.errstate(all="ignore"):
        for suspect in suspects[:_MOST_SUSPECTS]:
            if rough := [*_explanations(suspect, columns, values, roundings)]:
                found += _best_of(
                    [*_explanations(suspect, columns, values, 0 * roundings)] or rough
                )
    return found


def _best_of(explanations: list[ErrorColumn]) -> list[ErrorColumn]:
    """An actual before corrections fits most rows, and the one that was used fits all."""
    return [each for each in explanations if each.share_fitted == 1] or explanations


def _is_a_component(column: Sampled) -> bool:
    """A seasonal part is the forecast less the trend, and a dummy the difference of two others."""
    if column.meaning.role is Role.ERROR:
        return False
    return column.is_a_flag or column.meaning.says(figure_words.WORKING)


def _is_share(column: Sampled) -> bool:
    return column.meaning.says(figure_words.SHARE)


def _explanations(
    suspect: Sampled, columns: list[Sampled], values: Floats, roundings: Floats
) -> Iterator[ErrorColumn]:
    rows = np.flatnonzero(np.nan_to_num(suspect.values))
    rows = rows[np.linspace(0, len(rows) - 1, min(len(rows), _ROWS_CHECKED), dtype=int)]
    is_named = suspect.meaning.role is Role.ERROR
    if len(rows) < _FEWEST_ROWS - is_named:
        return
    own = np.abs(suspect.values[rows])
    bits = np.log2(1 + own / (2 * suspect.rounding))
    if not is_named and bits.sum() < _FEWEST_BITS:
        return

    # Figures that hardly differ, such as 80% and 100% done, would fit anything near them.
    most_slack = np.minimum(
        _MOST_SLACK * own, suspect.rounding + (own if is_named else np.ptp(own) / 4)
    )

    def fit(worked_out: Floats, rounding: Floats) -> Floats:
        slack = np.minimum(rounding + suspect.rounding, most_slack) + 1e-6 * own
        return np.asarray((np.abs(worked_out - own) <= slack).mean(axis=2))

    first, second = values[:, None, rows], values[None, :, rows]
    gap, rounding = np.abs(first - second), (roundings[:, None] + roundings)[:, :, None]
    share, ratio, loose = gap / np.abs(first), np.abs(second / first), rounding / np.abs(first)
    of_gap = fit(gap, rounding)
    of_share = np.maximum(fit(share, loose), fit(100 * share, 100 * loose))
    fitted = [np.triu(of_gap), np.triu(fit(gap**2, 2 * gap * rounding)), of_share]
    if is_named or _is_share(suspect):  # "% of plan", or an accuracy
        for whole in (1, 100):
            fitted += fit(whole * ratio, whole * loose), fit(whole * (1 - share), whole * loose)
    best = np.max(fitted, axis=0)
    plain, as_share, fits = (each >= _SHARE_THAT_MUST_FIT for each in (of_gap, of_share, best))

    is_absolute = not (suspect.values < 0).any()
    for one, other in np.argwhere(fits).tolist():
        pair = columns[one], columns[other]
        differences = (first - second)[one, other]
        changes_sign = (differences > 0).any() and (differences < 0).any()
        # Where a = b + c, each of the three is the difference of the others.
        is_smallest = own.sum() < np.nansum(np.abs(values[[one, other]][:, rows]), axis=1).min()
        is_an_error = is_named or (changes_sign and (is_smallest or not plain[one, other]))
        # Beside a zero, the difference is just the other figure, and the percentage always 100.
        are_both_there = values[[one, other]][:, rows].all(axis=0)
        is_an_error &= is_named or bits[are_both_there].sum() >= _FEWEST_BITS
        is_of_an_error = not is_named and any(each.meaning.role is Role.ERROR for each in pair)
        if one != other and suspect not in pair and is_an_error and not is_of_an_error:
            is_of_the_actual = bool(as_share[one, other] and is_absolute and changes_sign)
            has_a_name = len(suspect.meaning.text) > _LONGEST_SYMBOL
            is_sure = is_named or is_absolute or not (plain[one, other] and has_a_name)
            yield ErrorColumn(suspect, *pair, is_of_the_actual, is_sure, best[one, other])
