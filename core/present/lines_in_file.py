"""Whether the file still has a line, going by all of its rows, and whether the filters keep it."""

from functools import cached_property

import numpy as np

from core.align import rejected_labels
from core.arrays import Flags, Ints
from core.comments import LineKey, line_key
from core.evaluate.analysis import Analysis
from core.formatting import folded
from core.jobs import checkpoint
from core.problems import Problem


class LinesInFile:
    def __init__(self, analysis: Analysis) -> None:
        self._roles, self._scope = analysis.rows.source.roles, analysis.setup.scope
        self._columns: dict[str, _Labels | None] = {}

    def has(self, line: LineKey) -> bool:
        rows = self._rows_of(line)
        return rows is None or len(rows) > 0 or line in self._statement_lines

    def is_filtered_out(self, line: LineKey, within: LineKey) -> bool:
        """A report on one region must not carry what was said of another."""
        filters = (*self._scope.where, *self._scope.focus)
        if not filters:
            return False
        for each in filters:  # by name, for lines that have gone
            values = set(map(folded, each.values))
            own = (label for column, label in line if column == folded(each.column))
            if any((label in values) == each.exclude for label in own):
                return True
        known = frozenset(pair for pair in within if self.has(frozenset([pair])))
        for each_line in (line, known, line | known):
            rows = self._rows_of(each_line)
            if rows is not None and len(rows) and self._rejected[rows].all():
                return True
        return False

    @cached_property
    def _statement_lines(self) -> set[LineKey]:
        """Its total is a line even where the sheet has no row for it."""
        if (statement := self._roles.statement) is None:
            return set()
        return {line_key(((statement.column.name, each.name),)) for each in statement.lines}

    @cached_property
    def _rejected(self) -> Flags:
        each = [rejected for _, rejected in rejected_labels(self._roles, self._scope)]
        return np.asarray(np.logical_or.reduce(each))

    def _rows_of(self, line: LineKey) -> Ints | None:
        """None for the total, which has them all."""
        checkpoint()
        found: list[Ints] = []
        for name, label in line:
            column = self._column(name)
            found.append(np.empty(0, np.intp) if column is None else column.rows_with(label))
        if not found:
            return None
        rows, *others = sorted(found, key=len)
        for each in others:
            rows = rows[each[np.searchsorted(each, rows).clip(max=len(each) - 1)] == rows]
        return rows

    def _column(self, name: str) -> "_Labels | None":
        if name not in self._columns:
            try:
                column = self._roles.label_column(name.removesuffix(" of the date"), "by")
                self._columns[name] = _Labels(column.labels.names.to_pylist(), column.labels.codes)
            except Problem:
                self._columns[name] = None
        return self._columns[name]


class _Labels:
    """One column's rows, sorted by label once, so that each look-up is quick."""

    def __init__(self, names: list[str], codes: Ints) -> None:
        self._places: dict[str, int] = {}
        merged = [self._places.setdefault(folded(each), at) for at, each in enumerate(names)]
        codes = np.array([*merged, -1])[codes]
        self._order = np.argsort(codes, kind="stable")
        self._starts = np.searchsorted(codes[self._order], np.arange(len(names) + 1))

    def rows_with(self, label: str) -> Ints:
        if (place := self._places.get(label)) is None:
            return self._order[:0]
        return self._order[self._starts[place] : self._starts[place + 1]]
