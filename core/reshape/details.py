"""Give each row what a table of item details says of its item. An item without details stays."""

from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np

from core.arrays import Ints
from core.formatting import count, listed, quoted
from core.notices import Notice
from core.records import record
from core.reshape.pooling import pooled_labels
from core.reshape.repeats import with_several
from core.table import (
    Column,
    Grouping,
    NewColumns,
    Table,
    Use,
    combine,
    describe_row,
    is_data,
)


@record
class Detailing:
    keys: tuple[tuple[str, str], ...]  # each one's name in the table, and in the details
    uses: tuple[tuple[str, Use], ...]  # the details' other columns: labels, descriptions, prices


@record(eq=False)
class Lookup:
    """Each of a table's items, and its row among the details."""

    table: Table
    details: Table
    detailing: Detailing

    @cached_property
    def items(self) -> Grouping:
        keys = [self.table[name].labels for name, _ in self.detailing.keys]
        return combine(keys, len(self.table))

    @cached_property
    def _listed(self) -> Ints:
        """The details' rows that name an item."""
        named = (self.details[name].filled for _, name in self.detailing.keys)
        return np.flatnonzero(np.logical_and.reduce([is_data(self.details.reasons), *named]))

    @cached_property
    def _keys(self) -> Grouping:
        """Of each item, and then of each listed row."""
        firsts = self.items.firsts
        pooled = [
            pooled_labels(
                [self.table[own].labels.take(firsts), self.details[its].labels.take(self._listed)]
            )
            for own, its in self.detailing.keys
        ]
        return combine(pooled, len(firsts) + len(self._listed))

    @cached_property
    def _listings(self) -> Grouping:
        """The listed rows, by their key."""
        return self._keys.take(slice(self.items.count, None))

    @property
    def _keys_of_items(self) -> Ints:
        return self._keys.codes[: self.items.count]

    def rows(self, which: Literal["first", "last"] = "first") -> Ints:
        """For each item; -1 if it is not listed."""
        listings, places = self._listings, np.arange(len(self._listed))
        chosen = listings.first_of(places) if which == "first" else listings.last_of(places)
        return np.append(self._listed, -1)[chosen[self._keys_of_items]]

    def at_odds(self, name: str) -> Ints:
        """The items that are listed more than once, and differently in this column."""
        if self._listings.sizes.max(initial=0) < 2:
            return np.empty(0, np.intp)
        agree = self._listings.is_uniform(self.details[name].labels.codes[self._listed])
        return np.flatnonzero(~agree[self._keys_of_items])

    @cached_property
    def unlisted(self) -> Ints:
        lacking = np.flatnonzero(self.rows() < 0)
        if not len(lacking):
            return lacking
        return lacking[self.items.total(is_data(self.table.reasons))[lacking] > 0]

    def named(self, items: Ints) -> str:
        keys = [self.table[name] for name, _ in self.detailing.keys]
        examples = [quoted(describe_row(keys, row)) for row in self.items.firsts[items[:3]]]
        return listed(examples, len(items))


def with_details(lookup: Lookup, repeats: Literal["first", "last"] | None, title: str) -> Table:
    """Where an item is listed in several ways, and nobody has said which counts, none does."""
    table, rows = lookup.table, lookup.rows(repeats or "first")
    new = NewColumns(table.columns)
    own = len(new.columns)
    for name, use in lookup.detailing.uses:
        at_odds = np.empty(0, np.intp) if repeats else lookup.at_odds(name)
        column = _of_each_item(lookup.details[name], use, rows, at_odds)
        new.add(column.take(lookup.items.codes), f"{name} (details)" if new.has(name) else name)
    keys = listed([name for name, _ in lookup.detailing.keys])
    added = listed([each.name for each in new.columns[own:]])
    text = f"From {quoted(title)}, by {keys}: {added}."
    notices = [Notice("details", text)]
    if len(unlisted := lookup.unlisted):
        some = count(len(unlisted), "item has", "items have")
        text = f"{some} no details: {lookup.named(unlisted)}."
        positions = np.flatnonzero(rows[lookup.items.codes] < 0)
        notices.append(Notice("no-details", text, positions, warning=True))
    # The table's own columns stay the very same, so that nothing is worked out for them again.
    columns = (*table.columns, *new.columns[own:])
    return replace(table, columns=columns, notices=(*table.notices, *notices))


def _of_each_item(column: Column, use: Use, rows: Ints, at_odds: Ints) -> Column:
    rows = rows.copy()
    rows[at_odds] = -1
    column = replace(column, use=use, index=None, origin=None, is_detail=True)
    if use is Use.PRICE:
        return column.take(rows)
    return with_several(column, column.labels.take_or_blank(rows), at_odds)
