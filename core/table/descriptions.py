"""The column that says in words what a code stands for."""

from weakref import WeakKeyDictionary

from core.table.column import Column, Use
from core.table.grouping import combine
from core.table.table import Table

_DESCRIPTIONS = WeakKeyDictionary[Table, dict[str, str | None]]()  # by name


def description_of(codes: Column, table: Table) -> Column | None:
    """A column of remarks that never varies within a code, and differs for most codes."""
    known = _DESCRIPTIONS.setdefault(table, {})
    if codes.name not in known:
        known[codes.name] = _search(codes, table)
    return None if (name := known[codes.name]) is None else table[name]


def _search(codes: Column, table: Table) -> str | None:
    remarks = [each for each in table.columns if each.use is Use.REMARK and each is not codes]
    if not remarks or codes.use is not Use.LABEL:
        return None
    items = combine([codes.labels], len(table))
    for column in remarks:
        own = column.labels.codes[items.firsts]
        is_telling = items.count > 1 and 2 * len(set(own.tolist())) > items.count
        if is_telling and items.is_uniform(column.labels.codes).all():
            return column.name
    return None
