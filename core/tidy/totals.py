"""Find total, subtotal and summary rows, by weighing their labels and their arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core import vocabulary
from core.arrays import Flags, Floats, Ints
from core.tidy import purposes
from core.tidy.column import Column, Kind, take_cells
from core.tidy.labels import Labels, keys_of, read_labels
from core.vocabulary import fold

# A quick first sieve over a column's distinct labels; the vocabulary has the last word.
_MIGHT_BE_TOTAL = (
    r"(?i)tota|sum|som|gesamt|ergebnis|razem|og[oó][lł]em|yhteens|celkem|sszesen|i alt|итого|всего"
    r"|av[eg]|mean|medi|schnitt|mittel|moyen|gemid|rednia|средн|ape|mpe|mse|ma[edx]|min|bias|accur"
    r"|^me\b|signal|count|std|standard|overall"
)
_MOST_COLUMNS_CHECKED = 6
_MOST_OUTLINE_ROWS = 200_000


class _Wording(IntEnum):
    OTHER = 0
    MENTIONS = 1  # "Total Tools", "Average Joe's"
    SUMMARY = 2  # "Average", "MAPE"
    TOTAL = 3  # "Grand total"
    NAMES_ITS_GROUP = 4  # "North Total" where there is a North, or "Q1 total" among dates


def find_totals(columns: list[Column], data: Flags) -> Flags:
    """`data` marks the rows that are still in the running."""
    amounts = purposes.quantities(columns)
    amounts.sort(key=lambda column: vocabulary.role_of(column.name) is None)
    naming = _naming_columns(columns, amounts)
    size = len(data)
    totals, suspects, summaries = (np.zeros(size, bool) for _ in range(3))
    for column in naming:
        for wording, rows in _worded_rows(column):
            if 2 * len(rows) <= data.sum() or wording is _Wording.NAMES_ITS_GROUP:
                by_wording = {_Wording.MENTIONS: suspects, _Wording.SUMMARY: summaries}
                by_wording.get(wording, totals)[rows] = True
    if not amounts:
        return totals & data

    label_counts = np.zeros(size, np.int8)
    for column in naming[:100]:
        label_counts += column.filled
    totals |= _at_the_edges(summaries & (label_counts <= 1), totals | ~data | (label_counts == 0))
    unlabelled = _unlabelled(naming, label_counts)
    doubtful = np.flatnonzero((suspects | summaries | unlabelled) & ~totals & data)
    amounts = amounts[:_MOST_COLUMNS_CHECKED]
    if len(doubtful):
        # A row's own label may be wrong about it, so the first pass sums without any of them.
        plain = data & ~totals & ~suspects & ~summaries
        totals[doubtful] = _Sums(amounts, plain, totals | ~plain).explain(
            doubtful, unlabelled[doubtful] & ~suspects[doubtful], least=2 if naming else 3
        )
    totals &= data
    return totals | _outline_parents(amounts, data & ~totals, totals)


def _naming_columns(columns: list[Column], amounts: list[Column]) -> list[Column]:
    """Remarks scattered to the right of the figures say nothing about their rows."""
    first_amount = min((columns.index(column) for column in amounts), default=len(columns))
    return [
        column
        for place, column in enumerate(columns)
        if column in purposes.labels([column])
        and (place < first_amount or 2 * column.filled.sum() > column.size)
    ]


def _worded_rows(column: Column) -> Iterator[tuple[_Wording, Ints]]:
    rows = None
    if column.kind is Kind.NUMBER:
        if not len(rows := column.numbers.unread):
            return
        labels = read_labels(take_cells(column.cells, rows), len(rows))
    else:
        labels = column.labels
    sieved = np.flatnonzero(np.asarray(pc.match_substring_regex(labels.names, _MIGHT_BE_TOTAL)))
    wordings = _wordings(labels, sieved, among_words=column.kind is Kind.TEXT)
    if wordings.any():
        of_rows = wordings[labels.codes]
        for wording in np.unique(wordings[wordings > 0]):
            found = np.flatnonzero(of_rows == wording)
            yield _Wording(wording), found if rows is None else rows[found]


def _wordings(labels: Labels, sieved: Ints, among_words: bool) -> Ints:
    wordings = np.zeros(len(labels), np.int8)
    groups: dict[int, str] = {}
    for code, name in zip(sieved.tolist(), labels.names.take(sieved).to_pylist(), strict=True):
        if vocabulary.TOTAL.within(name):
            rest = vocabulary.TOTAL_QUALIFIER.pattern.sub("", fold(name))
            if not vocabulary.TOTAL.pattern.sub("", rest).strip():
                wordings[code] = _Wording.TOTAL
            else:
                wordings[code] = _Wording.MENTIONS if among_words else _Wording.NAMES_ITS_GROUP
                groups[code] = vocabulary.TOTAL.removed_from(name)
        elif vocabulary.SUMMARY.within(name):
            rest = vocabulary.ERROR.pattern.sub("", vocabulary.SUMMARY.pattern.sub("", fold(name)))
            whole = set(rest.split()) <= {"%", "percent", "percentage", "root", "square"}
            wordings[code] = _Wording.SUMMARY if whole else _Wording.MENTIONS
            if not among_words:
                wordings[code] = _Wording.NAMES_ITS_GROUP
    if groups:
        wanted = keys_of(pa.array(groups.values(), pa.string()))
        exists = np.asarray(pc.is_in(wanted, labels.keys))
        wordings[np.array(list(groups))[exists]] = _Wording.NAMES_ITS_GROUP
    return wordings


def _at_the_edges(summaries: Flags, skipped: Flags) -> Flags:
    """Summary words in a run at the very top or bottom. Max and ME are names anywhere else."""
    if not summaries.any():
        return summaries
    ordinary = np.flatnonzero(~summaries & ~skipped)
    edges = summaries.copy()
    if len(ordinary):
        edges[ordinary[0] : ordinary[-1]] = False
    return edges


def _unlabelled(naming: list[Column], label_counts: Ints) -> Flags:
    """Rows that lack the labels that the others have; with no labels at all, the last row."""
    if naming:
        bare: Flags = label_counts == 0
        return bare if 2 * bare.sum() <= len(bare) else np.zeros_like(bare)
    last = np.zeros(len(label_counts), bool)
    last[-1:] = True
    return last


@dataclass(frozen=True, eq=False)
class _Sums:
    amounts: list[Column]
    counted: Flags
    breaks: Flags  # rows that end a run

    def explain(self, rows: Ints, unlabelled: Flags, least: int) -> Flags:
        """Which rows equal the sum or the mean of the run above, the run below, or all others?"""
        counted, breaks = self.counted.copy(), self.breaks.copy()
        counted[rows], breaks[rows] = False, True
        edges = np.concatenate([[-1], np.flatnonzero(breaks), [len(breaks)]])
        place = np.searchsorted(edges, rows)
        everything = (np.zeros_like(rows), np.full_like(rows, len(breaks)))
        runs = ((edges[place - 1] + 1, rows), (rows, edges[place + 1]), everything)
        votes = np.zeros((len(runs), 2, len(rows)), int)
        voters = np.zeros(len(rows), int)
        for column in self.amounts:
            own = column.values[rows]
            present = counted & ~np.isnan(column.values)
            running = np.append(0, np.cumsum(np.where(present, column.values, 0)))
            tally = np.append(0, np.cumsum(present))
            voters += (speaks := ~np.isnan(own) & (own != 0))
            for run, (start, stop) in enumerate(runs):
                total, terms = running[stop] - running[start], tally[stop] - tally[start]
                enough = speaks & (terms >= least)
                votes[run, 0] += enough & _close(own, total, terms, column)
                mean = total / np.maximum(terms, 1)
                votes[run, 1] += enough & _close(own, mean, np.zeros_like(terms), column)
        if least > 2:  # with no labels to go by, a row near the mean is just an ordinary row
            votes[:, 1] = 0
        votes[:2, 1, unlabelled] = 0
        needed = np.clip(voters, 2 if least > 2 else 1, 2)
        return np.asarray((votes >= needed).any(axis=(0, 1)))


def _close(stated: Floats, computed: Floats, terms: Ints, column: Column) -> Flags:
    """Each figure shown may have been rounded, but rounding explains no more than a little."""
    step = 0.0 if column.places is None else 10.0**-column.places
    slack = np.minimum(0.5 * step * (terms + 1), 0.02 * np.abs(computed))
    return np.asarray(np.abs(stated - computed) <= slack + 1e-9 * np.abs(computed))


def _outline_parents(amounts: list[Column], data: Flags, totals: Flags) -> Flags:
    """Excel's compact pivot puts each subtotal above its rows, under the group's bare name.

    The sign of one is that the rows add up to a whole multiple of the grand total.
    """
    parents = np.zeros(len(data), bool)
    if not totals.any() or len(data) > _MOST_OUTLINE_ROWS:
        return parents
    rows = np.flatnonzero(data)
    values = np.nan_to_num(np.column_stack([column.values for column in amounts[:2]]))
    grand, values = values[np.flatnonzero(totals)[-1]], values[rows]
    depth = round(values[:, 0].sum() / grand[0]) if grand[0] else 0
    if not 2 <= depth <= 6 or not np.allclose(values.sum(axis=0), depth * grand, rtol=1e-3):
        return parents
    for levels_below in range(depth - 1, 0, -1):
        heads = _heads_of_runs(values, levels_below)
        if heads is None:
            return np.zeros(len(data), bool)
        parents[rows[heads]] = True
        rows, values = np.delete(rows, heads), np.delete(values, heads, axis=0)
    return parents


def _heads_of_runs(values: Floats, times: int) -> list[int] | None:
    """Cut the rows into runs that add up to `times` their first row; None if they do not."""
    heads: list[int] = []
    remaining, slack, open_run = [0.0], [0.0], False
    for place, row in enumerate(values.tolist()):
        if open_run:
            remaining = [left - value for left, value in zip(remaining, row, strict=True)]
            open_run = any(abs(left) > most for left, most in zip(remaining, slack, strict=True))
        elif any(row):
            heads.append(place)
            remaining, open_run = [times * value for value in row], True
            slack = [1e-4 * abs(value) + 1e-9 for value in remaining]
    return None if open_run else heads
