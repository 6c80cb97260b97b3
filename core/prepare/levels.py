"""Sum to a level, such as family and quarter, before scoring."""

from dataclasses import replace

import numpy as np

from core.formatting import listed, quoted
from core.notices import Reason
from core.prepare.choices import CALENDAR_COLUMNS, Choices
from core.prepare.grouping import Grouping, Key, combine
from core.prepare.rows import Rows, frame_of
from core.problems import Answer, Question
from core.tidy.column import Column
from core.tidy.table import Table, unused_name

_HISTORY = (Reason.NO_FORECAST, Reason.OUTSIDE_THE_SHARED_PERIODS)


def summed_to_level(rows: Rows) -> Rows:
    """Only scored rows are summed, and apart from them the history that MASE needs."""
    choices, setup = rows.choices, rows.setup
    if not setup.level:
        return rows
    named = [choices.label_column(name, "level") for name in setup.level]
    calendar = [each for each in named if each.name in CALENDAR_COLUMNS]
    time = min(calendar, key=lambda each: -len(each.periods), default=choices.time)
    labels = [each for each in named if each not in calendar and each is not choices.time]
    if rows.measures is not None and rows.measures not in labels:
        labels.append(rows.measures)

    scored = rows.reasons == Reason.SCORED
    keys: list[Key] = [each.labels for each in labels]
    keys += [] if time is None else [time.periods]
    cells = combine(keys, len(scored))
    history = np.isin(rows.reasons, _HISTORY) & ~np.isnan(rows.everywhere(0))
    used = np.flatnonzero(scored | (history & (cells.total(scored) == 0)[cells.codes]))
    lags = [] if rows.lags is None else [Grouping.of_values(rows.lags[used])]
    sums = combine([cells.take(used), *lags], len(used))
    firsts = used[sums.firsts]

    for name in setup.by:
        column = choices.label_column(name, "by")
        if column not in (*labels, time) and column.name not in CALENDAR_COLUMNS:
            if not sums.is_uniform(column.labels.codes[used]).all():
                raise Question(
                    f"Rows summed to {listed(setup.level)} cannot be grouped by {quoted(name)}.",
                    "Each sum mixes several of its values.",
                    "by",
                    (Answer(f"Sum by {name} too", "level", (*setup.level, name)),),
                )
            labels.append(column)

    totals = {
        str(name): sums.total(rows.everywhere(at)[used]) for at, name in enumerate(rows.frame)
    }
    values = [Column.of_values(name, each) for name, each in totals.items()]
    period = None if time is None else replace(time.take(firsts), made_from=(), origin=None)
    columns = [*(each.take(firsts) for each in labels), *filter(None, [period]), *values]
    extras = {} if rows.lags is None else {"Lag": rows.lags[firsts]}
    for name, each in {**extras, "Rows summed": sums.sizes.astype(float)}.items():
        columns.append(Column.of_values(unused_name(name, (c.name for c in columns)), each))
    reasons = np.where(scored[firsts], Reason.SCORED, Reason.NO_FORECAST).astype(np.int8)
    table = Table(
        tuple(columns),
        rows.table.row_numbers[firsts],
        np.zeros_like(reasons),
        measure_column=None if rows.measures is None else rows.measures.name,
    )
    summed = Choices(table, values[0], tuple(values[1:]), period)
    return Rows(summed, setup, frame_of(totals), reasons, extras.get("Lag"), before_summing=rows)
