"""Pair up the label columns of two tables."""

from collections import Counter
from collections.abc import Iterator

from core.guess.vocabulary import label_words
from core.parse import fold
from core.reshape import overlap
from core.table import Column, Kind, Use

_MOST_INDEXED = 200_000
_MOST_COMPARED = 3


def paired_labels(left: list[Column], right: list[Column]) -> list[tuple[Column, Column]]:
    """Remarks are matched on only for want of anything else, as a "Description" can be."""
    pairs = _pairs(
        [each for each in left if each.use is not Use.REMARK],
        [each for each in right if each.use is not Use.REMARK],
    )
    has_remarks = any(each.use is Use.REMARK for each in (*left, *right))
    if has_remarks and all(len(a.labels) == 1 for a, _ in pairs):
        remarks = [(a, b) for a, b in _pairs(left, right) if Use.REMARK in (a.use, b.use)]
        pairs += [
            (a, b)
            for a, b in remarks
            if a.filled.mean() > 0.5 and overlap(a.labels, b.labels) >= 0.5
        ]
    return pairs


def _pairs(left: list[Column], right: list[Column]) -> list[tuple[Column, Column]]:
    """By heading or, failing that, by holding mostly the same labels."""
    by_heading = {fold(each.name): each for each in reversed(right)}
    partners = {a: by_heading.pop(fold(a.name)) for a in left if fold(a.name) in by_heading}
    taken = set(partners.values())
    holders: dict[str, list[Column]] = {}
    lonely = [each for each in left if each not in partners and _could_be_names(each)]
    for column in right if lonely else ():
        if column not in taken and _could_be_names(column):
            for key in _some_keys(column):
                holders.setdefault(key, []).append(column)
    for a in lonely if holders else ():
        votes = Counter(b for key in _some_keys(a) for b in holders.get(key, ()) if b not in taken)
        overlaps = {b: overlap(a.labels, b.labels) for b, _ in votes.most_common(_MOST_COMPARED)}
        best = max(overlaps, key=overlaps.__getitem__, default=None)
        if best is not None and overlaps[best] >= 0.5:
            partners[a] = best
            taken.add(best)
    return [(a, b) for a, b in partners.items() if not _tells_the_sides_apart(a, b)]


def _some_keys(column: Column) -> Iterator[str]:
    """Enough of its labels to find the columns that are worth comparing in full."""
    return (key.lstrip("0") for key in column.labels.keys[:_MOST_INDEXED].to_pylist())


def _tells_the_sides_apart(left: Column, right: Column) -> bool:
    """As "Source" does, with ERP all down one side and the planners' names down the other."""
    named = label_words.SCENARIO.within(left.name) and not label_words.IDENTIFIER.within(left.name)
    return named and overlap(left.labels, right.labels) == 0


def _could_be_names(column: Column) -> bool:
    """Any two columns of small whole numbers overlap, so numbers must also be named as IDs."""
    is_named = column.kind is not Kind.NUMBER or label_words.IDENTIFIER.within(column.name)
    return is_named and not _is_yes_or_no(column)


def _is_yes_or_no(column: Column) -> bool:
    names = column.labels.names
    return len(names) <= 3 and all(map(label_words.YES_OR_NO.are_all_of, names.to_pylist()))
