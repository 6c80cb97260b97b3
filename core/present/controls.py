"""What each dropdown offers, and what was chosen or guessed for it."""

from dataclasses import field
from typing import Any

import numpy as np
import pandas as pd

from core.formatting import count
from core.outcome import Outcome
from core.records import record
from core.setup import NONE
from core.table import Column, Kind, quantities

_MOST_LAGS = 200


@record
class Controls:
    size: str = ""
    numbers: tuple[str, ...] = ()  # columns that can be an actual, a forecast or a weight
    dates: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    groupable: tuple[str, ...] = ()
    on_offer: tuple[str, ...] = ()  # to add as forecasts, likeliest first
    likely_forecasts: tuple[str, ...] = ()
    lags: tuple[int, ...] = ()
    matched: bool = False
    has_measures: bool = False
    # By Setup field: the value in force, whether the user chose it or it was guessed.
    in_force: dict[str, Any] = field(default_factory=dict)


def controls(outcome: Outcome, with_items: bool) -> Controls:
    """Guessing the items takes time on a large file, so it is done only when they are shown."""
    roles = outcome.roles
    if roles is None:
        return Controls()
    table = roles.table
    chosen = [each for each in (roles.actual, *roles.forecasts) if each]
    in_force: dict[str, Any] = {
        name: _name(getattr(roles, name))
        for name in ("actual", "time", "made", "lag_column", "weight")
    }
    in_force["forecasts"] = _names(list(roles.forecasts))
    if roles.missing is not None:  # what is asked for, so that the gap can be seen
        in_force["forecasts"] = outcome.setup.chosen.forecasts or in_force["forecasts"]
    if analysis := outcome.analysis:
        in_force["by"] = _names(list(analysis.groups.columns)) if analysis.groups else ()
        if with_items:
            in_force["item"] = _names(analysis.series.item_columns)

    numbers = [each for each in table.columns if each.kind is Kind.NUMBER or each in chosen]
    spare = [each for each in quantities(table.columns) if each not in chosen]
    dates = [each for each in table.columns if each not in chosen and each.kind is not Kind.EMPTY]
    dates.sort(key=lambda each: (each.kind is not Kind.DATE, each.is_quantity))
    lags = outcome.rows.lags if outcome.rows is not None else None
    distinct = np.empty(0) if lags is None else np.sort(pd.unique(lags))
    if roles.made is not None and roles.lag_column is None:
        distinct = distinct[distinct >= 0]  # what was made after its period is no forecast
    as_written = table if outcome.sheet.table is None else outcome.sheet.table
    return Controls(
        f"{count(len(as_written), 'row')}, {count(len(as_written.columns), 'column')}",
        _names(numbers),
        _names(dates),
        tuple(roles.label_names()),
        tuple(roles.groupable()),
        tuple(dict.fromkeys(_names([*roles.on_offer, *spare]))),
        _names(list(roles.on_offer)),
        tuple(int(lag) for lag in distinct[np.isfinite(distinct)][:_MOST_LAGS]),
        table.matched,
        table.measure_column is not None,
        in_force,
    )


def _name(column: Column | None) -> str:
    return NONE if column is None else column.name


def _names(columns: list[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)
