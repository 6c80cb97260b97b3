"""Tables of scores: by group, by lag and by forecast."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from core.arrays import Floats
from core.evaluate.analysis import Analysis
from core.evaluate.groups import Groups
from core.evaluate.metrics import HEADLINE, METRICS, Metric
from core.evaluate.offered import metrics_asked_for, range_metrics
from core.evaluate.terms import Term
from core.formatting import count, places_for
from core.present import wording
from core.present.blocks import Remark
from core.present.listing import Field, Listing, listing_of
from core.present.subjects import group_subjects, last_period_key
from core.problems import Answer
from core.table import Grouping, description_of

_TOTALS: dict[Term, str] = {"actual": "Actual", "forecast": "Forecast", "error": "Total error"}


def chosen_metrics(analysis: Analysis) -> tuple[Metric, ...]:
    return metrics_asked_for(analysis, HEADLINE if analysis.has_point else range_metrics(analysis))


def overall_metrics(analysis: Analysis) -> tuple[Metric, ...]:
    """For all the rows together. Over unlike units, most of the usual ones have no figure."""
    if analysis.unlike_units and analysis.has_point and analysis.setup.metrics is None:
        return tuple(each for each in METRICS if not (each.adds_units or each.needs_series))
    return chosen_metrics(analysis)


def metric_field(metric: Metric, values: Floats | Sequence[float], analysis: Analysis) -> Field:
    tip = f"{metric.name}: {wording.formula(metric, analysis.setup)}"
    if metric.best == "zero":
        tip += f". Above zero, the forecast was {wording.direction(1, analysis.setup)}."
    return replace(Field.of_numbers(metric.key, values, metric.unit == "percent"), tip=tip)


def score_fields(
    analysis: Analysis, by: Grouping, forecasts: Sequence[int], with_shares: bool = False
) -> list[Field]:
    """The totals and the scores, with a row for each group and forecast."""
    metrics, setup = chosen_metrics(analysis), analysis.setup
    scores = analysis.scores(metrics, by=by, forecasts=forecasts).by_metric()

    def for_each(figures: Callable[[int], Floats]) -> Floats:
        return np.column_stack([figures(each) for each in forecasts]).ravel()

    fields = []
    if with_shares and not analysis.unlike_units:
        fields.append(share_field(for_each(lambda each: error_shares(analysis, each, by))))
    fields.append(
        Field.of_numbers(
            "Rows", for_each(lambda each: analysis.rows_in(by, each).astype(float)), places=0
        )
    )
    totals = {
        title: for_each(partial(analysis.total, term, by=by)) for term, title in _TOTALS.items()
    }
    if len(forecasts) > 1:  # "Forecast" is then the column of their names
        totals = dict(
            zip(("Total actual", "Total forecast", "Total error"), totals.values(), strict=True)
        )
    # The same decimals in all three, so that the subtraction can be checked by eye.
    places = max(Field.of_numbers(*each).places or 0 for each in totals.items())
    fields += [Field.of_numbers(title, values, places=places) for title, values in totals.items()]
    fields[-1] = replace(fields[-1], tip=f"The sum of {wording.error_definition(setup)}")
    return fields + [metric_field(each, scores[each.key].to_numpy(), analysis) for each in metrics]


def _whose(analysis: Analysis, groups: int, forecasts: Sequence[int]) -> list[Field]:
    """Names the forecast of each row, where there are several."""
    if len(forecasts) == 1:
        return []
    return [
        Field.of_texts("Forecast", pa.array(analysis.rows.names).take(np.tile(forecasts, groups)))
    ]


def error_shares(analysis: Analysis, forecast: int, by: Grouping) -> Floats:
    """Each group's part of all the absolute error, 0–100."""
    if analysis.unlike_units:
        return np.full(by.count, np.nan)
    misses = analysis.total("absolute_error", forecast, by)
    return 100 * misses / (misses.sum() or 1)


def share_field(shares: Floats) -> Field:
    """Among thousands of groups, even the largest share needs more than one decimal."""
    places = max(places_for(float(shares.max()), 2), 1)
    return Field.of_numbers("Share of error", shares, True, places).with_bars()


def drill_into(groups: Groups, group: int) -> Answer:
    return Answer.of(groups.name(group), "focus", groups.filters(group))


def label_fields(groups: Groups, repeats: int = 1, with_descriptions: bool = False) -> list[Field]:
    """The groups' labels, each `repeats` times over. Periods sort in time order."""
    fields, own = [], np.arange(len(groups)).repeat(repeats)
    for place, (column, labels) in enumerate(zip(groups.columns, groups.labels, strict=True)):
        field = Field.of_texts(column.name, labels.take(own))
        if groups.is_ordered[place]:
            field = replace(field, sort_keys=groups.ranks[place][own].astype(float).copy)
        fields.append(field)
        described = description_of(column, groups.rows.table) if with_descriptions else None
        if described is not None and described not in groups.columns:
            firsts = groups.rows.positions[groups.grouping.firsts][own]
            texts = described.labels.names.take(described.labels.codes[firsts])
            fields.append(Field.of_texts(described.name, texts))
    return fields


def group_table(analysis: Analysis, groups: Groups, forecasts: Sequence[int]) -> Listing:
    """A group's forecasts stand under one another."""
    repeats = len(forecasts)
    order = groups.in_order(error_shares(analysis, forecasts[0], groups.grouping))
    way = wording.direction(1, analysis.setup)
    caption = f"Where the total error or the bias is above zero, the forecast was {way}."
    if len(analysis.rows.scored_lags) > 1:
        caption += " The totals count each actual once for each lag."
    return Listing(
        f"Scores for {count(len(groups), 'group')}",
        (
            *label_fields(groups, repeats, with_descriptions=True),
            *_whose(analysis, len(groups), forecasts),
            *score_fields(analysis, groups.grouping, forecasts, with_shares=True),
        ),
        (repeats * order[:, np.newaxis] + np.arange(repeats)).ravel(),
        Remark(caption),
        action=lambda row: drill_into(groups, row // repeats),
        searchable=len(groups) > 12,
        subject=group_subjects(groups, last_period_key(analysis), repeats),
    )


def by_lag(analysis: Analysis) -> tuple[list[str], Grouping]:
    rows = analysis.rows
    lags = np.full(len(rows), np.nan) if rows.lags is None else rows.lags[rows.scored]
    grouping = Grouping.of_values(lags)
    names = ["No lag" if np.isnan(lag) else f"Lag {lag:.0f}" for lag in lags[grouping.firsts]]
    return names, grouping


def lag_table(analysis: Analysis, forecasts: Sequence[int]) -> Listing:
    names, grouping = by_lag(analysis)
    fields = [
        Field.of_texts("Lag", [name for name in names for _ in forecasts]),
        *_whose(analysis, len(names), forecasts),
        *score_fields(analysis, grouping, forecasts),
    ]
    return listing_of("Scores by lag", fields, len(names) * len(forecasts))


def forecast_table(
    title: str,
    analysis: Analysis,
    order: Sequence[int],
    caption: str = "",
    metrics: Sequence[Metric] = (),
) -> Listing:
    """A row for each forecast, with the best of each metric marked if all have the same rows."""
    metrics = metrics or overall_metrics(analysis)
    scores = analysis.scores(metrics, forecasts=order).by_metric()
    fields = [Field.of_texts("Forecast", [analysis.rows.names[forecast] for forecast in order])]
    if analysis.has_uneven_rows:
        sizes = [analysis.rows_in(analysis.whole, each)[0] for each in order]
        fields.append(Field.of_numbers("Rows", sizes, places=0))
    for metric in metrics:
        values = scores[metric.key].to_numpy()
        shortfall = metric.shortfall(values)
        best = np.flatnonzero(np.isclose(shortfall, np.nanmin(shortfall, initial=np.inf), 1e-9, 0))
        is_telling = len(best) < len(order) and not analysis.has_uneven_rows
        marked = frozenset(best.tolist() if is_telling else ())
        fields.append(replace(metric_field(metric, values, analysis), best=marked))
    return listing_of(title, fields, len(order), caption)
