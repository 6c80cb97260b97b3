"""Guess which column of a table of item details names the item, and what its others are."""

from collections.abc import Iterable

import numpy as np
import pyarrow.compute as pc

from core.decision import Decision, by_user
from core.formatting import listed, quoted
from core.guess.item_lists import lists_items, possible_keys
from core.guess.survey.found import Found, Tables
from core.guess.vocabulary import figure_words, label_words
from core.guess.vocabulary.words import Words
from core.parse import fold
from core.problems import Answer, MissingColumn, Question
from core.reshape import Detailing, Lookup, overlap
from core.table import Column, Kind, Table, Use, combine, is_data, label_columns

_DESCRIPTION = Words("""
    desc descr descri* name bezeichnung *bezeichnung *text désignation libellé nombre nome
    omschrijving nazwa наименование название 名称 品名
""")
_ENOUGH_SHARED = 0.3  # of the shorter list of labels
_NEARLY_ALL = 0.9
_MOST_UNLISTED = 10  # times as many labels as the details have
_MOST_SHEETS_TRIED = 12


def guess_detailing(
    table: Table, details: Table, told: tuple[str, ...] | None
) -> Decision[Detailing] | None:
    """None if no column of the details has the table's labels."""
    pairs = [_as_named(name, table, details) for name in told] if told else _keys(table, details)
    if not pairs:
        return None
    others = (each for each in details.columns if each not in [key for _, key in pairs])
    uses = tuple((each.name, _use_of(each)) for each in others if each.use is not Use.IGNORED)
    detailing = Detailing(tuple((own.name, key.name) for own, key in pairs), uses)
    if told:
        return by_user(detailing)
    names = listed([quoted(key.name) for _, key in pairs])
    return Decision(detailing, f"The items are those in {names}.")


def details_in(tables: Tables, sheets: Iterable[str], table: Table, is_told: bool) -> Found | None:
    """The first table that lists this one's items. Unasked, it must plainly be such a list."""
    found = (each for sheet in list(sheets)[:_MOST_SHEETS_TRIED] for each in tables.in_sheet(sheet))
    lists = [each for each in found if is_told or (lists_items(each.table) and not each.is_hidden)]
    for each in sorted(lists, key=lambda each: not lists_items(each.table)):
        detailing = guess_detailing(table, each.table, None)
        if detailing and (is_told or any(not table.find(name) for name, _ in detailing.value.uses)):
            return each
    return None


def check_details_agree(lookup: Lookup, in_use: Iterable[str]) -> None:
    """An item that is listed twice is asked about only in a column that bears on the results."""
    details = lookup.details
    for column in filter(None, map(details.find, in_use)):
        is_added = any(name == column.name for name, _ in lookup.detailing.uses)
        if is_added and len(items := lookup.at_odds(column.name)):
            raise Question(
                f"The item details have more than one {quoted(column.name)} for "
                f"{lookup.named(items)}.",
                "Which should count?",
                "details_repeats",
                (
                    Answer.of("The last that is listed", "details_repeats", "last"),
                    Answer.of("The first", "details_repeats", "first"),
                ),
            )


def price_among(table: Table) -> Column | None:
    """The detail that would put the errors in money."""
    prices = (each for each in table.columns if each.is_detail and each.use is Use.PRICE)
    named = [each for each in prices if figure_words.PRICE.within(each.name)]
    return next((each for each in named if "weight" not in fold(each.name)), None)


def _keys(table: Table, details: Table) -> list[tuple[Column, Column]]:
    """The column that best tells the details' rows apart, and others while they add to it."""
    own = [
        e
        for e in label_columns(table.without_details.columns)
        if e.kind is not Kind.DATE and e.use not in (Use.LAG, Use.PERIOD)
    ]
    pairs = []
    for key in possible_keys(details):
        shares = {each: overlap(each.labels, key.labels) for each in own if _may_be_one(each, key)}
        if max(shares.values(), default=0) >= _ENOUGH_SHARED:
            pairs.append((max(shares, key=shares.__getitem__), key))
    pairs.sort(key=lambda pair: (pair[1].use is Use.REMARK, -len(pair[1].labels)))
    rows, distinct = np.flatnonzero(is_data(details.reasons)), 0
    kept: list[tuple[Column, Column]] = []
    for pair in pairs:
        keys = [key.labels.take(rows) for _, key in (*kept, pair)]
        if (more := combine(keys, len(rows)).count) > distinct / _NEARLY_ALL:
            kept, distinct = [*kept, pair], more
    return kept


def _may_be_one(own: Column, key: Column) -> bool:
    """Any two columns of small numbers overlap, so numbers need a heading that agrees."""
    if fold(own.name) == fold(key.name):
        return True
    if own.kind is key.kind is Kind.TEXT:
        is_like = True
    elif Kind.TEXT in (own.kind, key.kind):
        texts = (own if own.kind is Kind.TEXT else key).labels.names
        is_like = bool(pc.any(pc.ascii_is_decimal(texts)).as_py())
    else:
        is_like = label_words.IDENTIFIER.within(key.name) or key.index == 0
    # Far more labels than the details have are something else, such as the numbers of orders.
    return is_like and len(own.labels) <= _MOST_UNLISTED * max(len(key.labels), 1_000)


def _as_named(name: str, table: Table, details: Table) -> tuple[Column, Column]:
    own_name, _, its_name = (name, "", name) if table.find(name) else name.partition("=")
    own, key = table.find(own_name), details.find(its_name or own_name)
    if own is None or key is None:
        advice = "The details need it too. Where its name differs, give both, as in SKU=Item."
        answers = (Answer.of("Work it out", "details_match", None),)
        raise MissingColumn(name, advice, "details_match", answers)
    return own, key


def _use_of(column: Column) -> Use:
    if column.is_quantity:
        return Use.PRICE
    is_description = _DESCRIPTION.within(column.name) and not label_words.GROUP.within(column.name)
    is_its_own = 2 * len(column.labels) > column.size
    return Use.REMARK if column.use is Use.REMARK or (is_description and is_its_own) else Use.LABEL
