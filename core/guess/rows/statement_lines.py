"""The lines of a statement that their labels set apart from its income and its costs."""

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.guess.rows.chance import Precision
from core.guess.rows.wording import RowLabels
from core.guess.vocabulary import total_words

_FEWEST_LINES = 2
_FEWEST_KEY_FIGURES = 3
_FEWEST_PARTS, _ROUGHLY = 4, 0.03
_BITS, _BITS_IF_HINTED = 12, 4  # of coincidence, for any row and for one such as "Expenses"
_FAR_SMALLER = 10  # times than the usual amount; "Headcount" may also be what the staff cost


def profits_among(labels: RowLabels) -> Flags:
    """These are worked out from income and costs, even where not all of those are listed."""
    words = (total_words.PROFIT, total_words.PROFIT_QUALIFIER, total_words.TOTAL)
    profits = labels.mention(total_words.PROFIT) & ~labels.dated
    if not profits.any():
        return profits
    profits &= labels.say_only(*words)
    others = labels.data & ~profits & ~labels.mention(total_words.RATIO)
    has_lines = (others & labels.mention(total_words.STATEMENT)).any()
    return np.asarray(profits & (has_lines and others.sum() >= _FEWEST_LINES))


def sums_of_sections(
    labels: RowLabels, values: Floats, numbers: Ints, left: Flags
) -> dict[int, Ints]:
    """Rows of an overview, each with the block of rows elsewhere that it adds up."""
    rows = np.flatnonzero(left)
    blocks = np.split(rows, np.flatnonzero(np.diff(numbers[rows]) > 1) + 1)
    if len(blocks) < 2 or values.shape[1] < 2:
        return {}
    values, found = np.nan_to_num(values), {}
    precision = Precision.of(values[rows])
    is_hinted = labels.mention(total_words.STATEMENT)
    for block in (each for each in blocks if len(each) > 1):
        agreeing = precision.agree(values, values[block].sum(axis=0), 0)
        is_it = left & ~labels.dated & (agreeing.sum(axis=1) > 1)
        is_it &= (agreeing | (values == 0)).all(axis=1)
        for row in np.setdiff1d(np.flatnonzero(is_it), block).tolist():
            bits = precision.bits(values[row], values[block], agreeing[row])
            if bits > (_BITS_IF_HINTED if is_hinted[row] else _BITS):
                found[row] = block
    return found


def key_figures_among(lines: Flags, terms: dict[int, Ints]) -> Flags:
    """Where the totals count every line, the few that are left among the results after them.

    `terms` has those of each row that is worked out.
    """
    uncounted = lines.copy()
    uncounted[np.concatenate(list(terms.values()))] = False
    end = int(np.flatnonzero(lines & ~uncounted).max(initial=-1))
    results = [row for row in terms if row > end][1:]  # after the last section's own total
    are_few = len(results) >= max(_FEWEST_KEY_FIGURES, uncounted.sum() + 1)
    return np.asarray(uncounted & (are_few and end >= 0 and not uncounted[:end].any()))


def rates_of_the_total(
    labels: RowLabels, values: Floats, lines: Flags, terms: dict[int, Ints]
) -> Flags:
    """Such as "Cost per guest" and its "Guests", below a total that counts all the lines above."""
    total = max(terms)
    counted = np.concatenate(list(terms.values()))
    below = lines & (np.arange(len(lines)) > total)
    if not below.any() or np.setdiff1d(np.flatnonzero(lines & ~below), counted).size:
        return np.zeros_like(lines)
    is_smaller = ~(np.abs(values) >= np.abs(values[total])).any(axis=1)
    found = below & is_smaller & labels.mention(total_words.PER)
    for rate in np.flatnonzero(found):
        found |= below & np.isclose(values * values[rate], values[total], rtol=0.01).all(axis=1)
    return np.asarray(found)


def wholes_among(labels: RowLabels, values: Floats, left: Flags) -> Flags:
    """Such as the one country among its regions, whose figures need not add up exactly."""
    everything = labels.say_only(total_words.EVERYTHING)
    named = (labels.say_only(total_words.WHOLE) | everything) & left & ~labels.dated
    if named.sum() != 1 or left.sum() <= (2 if (everything & named).any() else _FEWEST_PARTS):
        return np.zeros_like(left)
    own, others = values[named][0], np.nansum(values[left & ~named], axis=0)
    own, others = own[others != 0], others[others != 0]
    has_more = everything[named][0] and len(own) and (own > others).all()
    return np.asarray(named & bool(has_more or np.isclose(own, others, _ROUGHLY, 0).any()))


def other_quantities_among(labels: RowLabels, values: Floats) -> Flags:
    """Counts, prices and balances, which cannot be added to what was earned and spent."""
    balances = labels.mention(total_words.BALANCE) & ~labels.dated
    counts = labels.mention(total_words.NOT_MONEY, briefly=True) & ~labels.dated
    if not (balances | counts).any():
        return counts
    money = labels.mention(total_words.STATEMENT) | labels.mention(total_words.PROFIT)
    sizes = np.abs(np.nan_to_num(values)).max(axis=1)
    money &= ~counts & ~balances & (sizes > 0)
    if money.sum() < _FEWEST_LINES:
        return np.zeros_like(counts)
    are_small = (sizes > 0) & (sizes < np.median(sizes[money]) / _FAR_SMALLER)
    return np.asarray(balances | (counts & are_small))
