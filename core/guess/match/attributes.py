"""Guess which of the labels that both sides have only describe an item, and make no key."""

from collections.abc import Sequence

from core.guess.vocabulary import calendar_words, label_words
from core.reshape import overlap
from core.table import Column, Key, Kind, Table, Use, combine, is_scored, key_of

Pair = tuple[Column, Column]
_FIRST_LOOK = 5_000
_MOST_CHANGES = 1.5  # labels for each item, on average


def attributes_among(
    pairs: list[Pair], tables: tuple[Table, Table], when: tuple[list[Column], list[Column]]
) -> list[Pair]:
    """Those that follow from the other labels on both sides, as a family or a planner does.

    `when` are each side's period and lag. Of two that follow from each other, the code stays.
    """
    keys, attributes = list(pairs), []
    for pair in sorted(pairs, key=_fitness_as_a_key):
        others = [each for each in keys if each is not pair]
        if not (others or when[0]) or _must_agree(pair):
            continue
        if all(
            _describes(pair[at], [each[at] for each in others], when[at], tables[at])
            for at in (0, 1)
        ):
            keys.remove(pair)
            attributes.append(pair)
    return attributes


def _fitness_as_a_key(pair: Pair) -> tuple[bool, int, float, bool]:
    name = pair[0].name
    is_a_code = label_words.IDENTIFIER.within(name)
    size = min(len(each.labels) for each in pair)
    shared = overlap(pair[0].labels, pair[1].labels)
    return not calendar_words.ATTRIBUTE.within(name), size, shared, is_a_code


def _must_agree(pair: Pair) -> bool:
    """Another year, store or currency is no match, even if it is the only one in its file."""
    if any(each.use in (Use.PERIOD, Use.LAG) or each.kind is Kind.DATE for each in pair):
        return True
    name = pair[0].name
    if label_words.UNIT.within(name):
        return True
    is_constant = all(len(each.labels) == 1 for each in pair)
    return is_constant and label_words.ITEM.within(name)


def _describes(column: Column, others: list[Column], when: list[Column], table: Table) -> bool:
    if len(column.labels) == 1:
        return True
    # A number that is new on every row determines anything, and proves nothing.
    others = [
        each
        for each in others
        if not (when and len(each.labels) == len(table) and len(when[0].periods) > 1)
    ]
    if not others:
        return False
    items: list[Key] = [each.labels for each in others]
    if _follows_from(column, items, table):
        return True
    if not when or not _follows_from(column, [*items, *map(key_of, when)], table):
        return False
    if calendar_words.ATTRIBUTE.within(column.name):
        return True
    with_it = combine([*items, column.labels], len(table)).count
    is_a_code = label_words.ITEM.within(column.name)
    return not is_a_code and with_it <= _MOST_CHANGES * combine(items, len(table)).count


def _follows_from(column: Column, keys: Sequence[Key], table: Table) -> bool:
    counted = (is_scored(table.reasons) & column.filled).nonzero()[0]
    return all(
        combine([key.take(rows) for key in keys], len(rows))
        .is_uniform(column.labels.codes[rows])
        .all()
        for rows in (counted[:_FIRST_LOOK], counted)
    )
