"""Put like tables one below another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from core.formatting import count, quoted
from core.jobs import in_parallel
from core.notices import Notice, Reason
from core.parse import DateStyle, Numbers
from core.problems import Answer
from core.read import limits
from core.records import record
from core.reshape.pooling import pooled_labels
from core.table import (
    BLANK,
    BoundAt,
    Calendar,
    Column,
    Content,
    Grain,
    Kind,
    Labels,
    Origin,
    Periods,
    Table,
    is_scored,
    months_later,
)


@record
class StackedColumn:
    model: Column  # whose name, kind and use it takes
    names: tuple[str | None, ...]  # in each table that has it
    dates: DateStyle | None = None  # one way of reading them all, if there is one
    grain: Grain | None = None  # of the periods in every table
    years: tuple[int, ...] = ()  # for each table, what to add to periods that have none


@record
class Stacking:
    columns: tuple[StackedColumn, ...]
    titles: tuple[str, ...]
    shown: int  # the table whose sheet can be seen
    share_a_sheet: bool = False


def stacked(tables: Sequence[Table], stacking: Stacking) -> Table:
    limits.check_shape(sum(map(len, tables)), len(stacking.columns))

    def column(each: StackedColumn) -> Column:
        parts = [t[name] if name else None for t, name in zip(tables, each.names, strict=True)]
        return _Parts(tables, parts, stacking).as_one(each)

    return replace(
        tables[stacking.shown],
        columns=tuple(in_parallel(column, stacking.columns)),
        row_numbers=np.concatenate([each.row_numbers for each in tables]),
        reasons=np.concatenate([each.reasons for each in tables]),
        notices=_notices(tables, stacking),
    )


def with_totals_left_out(
    tables: tuple[Table, ...], places: tuple[int, ...], input: int
) -> tuple[Table, ...]:
    """All rows of the tables in these places. `input` is for the link that undoes it."""

    def left_out(table: Table) -> Table:
        reasons, rows = table.reasons.copy(), np.flatnonzero(is_scored(table.reasons))
        reasons[rows] = Reason.TOTAL_ROW
        back = Answer.of("Put them back", "keep_totals", True, input)
        text = "The figures are worked out from the others, and were left out."
        notice = Notice("total-table", text, rows, back)
        return replace(table, reasons=reasons, notices=(notice, *table.notices))

    return tuple(left_out(each) if at in places else each for at, each in enumerate(tables))


@record(eq=False)
class _Parts:
    """One column in each table. Where a table lacks it, its rows are blank."""

    tables: Sequence[Table]
    columns: Sequence[Column | None]
    stacking: Stacking

    def as_one(self, how: StackedColumn) -> Column:
        model = replace(how.model, dates=how.dates)
        if model.is_quantity:
            return self._figures(model)
        content = Content.of_labels(self._labels())
        if model.kind is Kind.NUMBER:
            content = replace(content, given_numbers=self._numbers()[0])
        column = replace(model, content=content, origin=None)
        is_dated = all(each.periods.grain for each in self._present() if each.filled.any())
        if how.model.kind is Kind.TEXT or not (is_dated and how.model.periods.grain):
            return column
        if how.dates and not any(how.years) and how.grain in (None, column.periods.grain):
            return column
        dated = Column.of_periods(model.name, Calendar(self._periods(how)))
        return replace(column, content=dated.content, kind=Kind.DATE, dates=None)

    def _present(self) -> list[Column]:
        return [each for each in self.columns if each is not None]

    def _pairs(self) -> list[tuple[Table, Column | None]]:
        return list(zip(self.tables, self.columns, strict=True))

    def _figures(self, model: Column) -> Column:
        origins = [t.origin_of(c) if c else Origin.nowhere(len(t)) for t, c in self._pairs()]
        how = self.stacking
        origin = Origin.stacked(origins, how.titles, how.shown, how.share_a_sheet)
        bounds = model.bounds
        if bounds is not None:
            ends = {at: self._bound(at)._figures(each) for at, each in bounds.columns.items()}
            bounds = replace(bounds, columns=ends)
        return replace(
            model,
            content=Content.of_numbers(*self._numbers()),
            origin=origin,
            decimal_doubt=next(
                filter(None, (each.decimal_doubt for each in self._present())), None
            ),
            bounds=bounds,
        )

    def _bound(self, at: BoundAt) -> "_Parts":
        ends = [
            each.bounds.columns.get(at) if each and each.bounds else None for each in self.columns
        ]
        return replace(self, columns=ends)

    def _numbers(self) -> tuple[Numbers, pa.ChunkedArray | None]:
        """And what the cells that are no numbers say."""
        values, unread, texts, start = [], [np.empty(0, np.intp)], [], 0
        for table, column in self._pairs():
            values.append(column.values if column else np.full(len(table), np.nan))
            if column and len(rows := column.numbers.unread) and column.cells.texts is not None:
                unread.append(rows + start)
                texts += column.cells.texts.take(rows).cast(pa.string()).chunks
            start += len(table)
        units = frozenset().union(*(each.numbers.units for each in self._present()))
        numbers = Numbers(np.concatenate(values), np.concatenate(unread), units=units)
        return numbers, pa.chunked_array(texts) if texts else None

    def _labels(self) -> Labels:
        parts = [
            column.labels if column else Labels(np.zeros(len(table), np.int8), pa.array([BLANK]))
            for table, column in self._pairs()
        ]
        return pooled_labels(parts)

    def _periods(self, how: StackedColumn) -> Periods:
        parts = []
        for place, (table, column) in enumerate(self._pairs()):
            if column is None or not column.periods.grain:
                parts.append(Periods(np.full(len(table), -1), np.empty(0, "datetime64[s]")))
                continue
            own = column.periods.coarsened(how.grain) if how.grain else column.periods
            years = how.years[place] if how.years else 0
            parts.append(replace(own, points=months_later(own.points, 12 * years)))
        return Periods.pooled(parts, how.grain)


def _notices(tables: Sequence[Table], stacking: Stacking) -> tuple[Notice, ...]:
    """One for each kind of thing that was noticed, in the words of the first table that has it."""
    starts = np.cumsum([0, *map(len, tables)])
    by_code: dict[str, list[tuple[int, Notice]]] = {}
    for place, table in enumerate(tables):
        for notice in table.notices:
            if notice.code not in ("layout", "lost-marks"):
                by_code.setdefault(notice.code, []).append((place, notice))
    notices = [each for each in tables[stacking.shown].notices if each.code == "layout"]
    for found in by_code.values():
        (place, first), others = found[0], len({at for at, _ in found}) - 1
        text = f"In {quoted(stacking.titles[place])}: {first.text}"
        if others:
            text += f" Likewise in {count(others, 'other')}."
        rows = [each.rows + starts[at] for at, each in found if each.rows is not None]
        notices.append(replace(first, text=text, rows=np.concatenate(rows) if rows else None))
    return tuple(notices)
