"""The scorecard: groups down the side, and the last period, last 3 and last 12 across."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from core.arrays import Floats
from core.evaluate.groups import Groups
from core.evaluate.metrics import BY_KEY, Metric
from core.evaluate.review.recent import RecentPeriods
from core.formatting import count, percent
from core.present import wording
from core.present.blocks import Remark
from core.present.listing import MET, MISSED, Field, Listing, Target
from core.present.score_tables import by_lag, drill_into, label_fields, metric_field
from core.present.subjects import group_subjects, period_key, subject_in_view
from core.problems import Answer
from core.table import Grouping

_LENGTHS = (1, 3, 12)
_BARS = "▁▂▃▄▅▆▇█"
_LEAST_TREND = 10.0  # points from the lowest bar to the highest, so that a level line looks level
_MOST_TRENDS = 200  # groups; each needs a score for every period
NO_TOTAL = "The measures may be in different units, so there is no total."


def scorecard(recent: RecentPeriods, groups: Groups | None, forecast: int) -> Listing:
    """The last row is the total, where the groups can be added up."""
    analysis = recent.analysis
    groupings = [analysis.whole] if groups is None else [groups.grouping, analysis.whole]
    size = 0 if groups is None else len(groups)
    labels = [] if groups is None else label_fields(groups, with_descriptions=True)
    names = [
        Field.of_texts(
            each.title, pa.concat_arrays([each.texts, pa.array(["" if at else "Total"])])
        )
        for at, each in enumerate(labels)
    ]
    order = (
        np.empty(0, np.intp)
        if groups is None
        else groups.in_order(analysis.total("base", forecast, groups.grouping))
    )
    period = period_key(recent.periods, recent.codes[0])
    return Listing(
        "Scorecard",
        (
            *(names or [Field.of_texts("Rows", ["All"])]),
            *_score_fields(recent, groupings, forecast),
        ),
        order if size and analysis.unlike_units else np.append(order, size).astype(np.intp),
        Remark(_caption(recent)),
        action=None
        if groups is None
        else lambda row: (
            drill_into(groups, row)
            if row < size
            else Answer.of("", "focus", analysis.setup.scope.focus)
        ),
        searchable=size > 12,
        strong=frozenset([size]),
        subject=group_subjects(groups, period)
        if groups
        else lambda row: subject_in_view(analysis, period),
    )


def lag_scorecard(recent: RecentPeriods, forecast: int) -> Listing | None:
    if len(recent.analysis.rows.scored_lags) < 2 or recent.analysis.unlike_units:
        return None
    names, lags = by_lag(recent.analysis)
    fields = (Field.of_texts("Lag", names), *_score_fields(recent, [lags], forecast))
    return Listing("Scorecard by lag", fields, np.arange(len(names)))


def scorecard_metric(recent: RecentPeriods) -> Metric:
    return BY_KEY[recent.analysis.setup.review.scorecard]


def target_of(recent: RecentPeriods) -> Target | None:
    """In the scorecard's own metric."""
    if (wape := recent.analysis.setup.review.target) is None:
        return None
    is_wape = scorecard_metric(recent).best == "low"
    return Target(wape if is_wape else 100 - wape, is_ceiling=is_wape)


def _score_fields(recent: RecentPeriods, groupings: list[Grouping], forecast: int) -> list[Field]:
    metric, fields = scorecard_metric(recent), []
    for length in dict.fromkeys(min(each, len(recent)) for each in _LENGTHS):
        stretch = recent.stretches(length)
        scores, biases = (
            np.concatenate([stretch.scores(each, forecast, by)[:, 0] for by in groupings])
            for each in (metric, BY_KEY["Bias"])
        )
        when = recent.name(1) if length == 1 else count(length, wording.period_noun(recent.periods))
        field = _against_target(metric_field(metric, scores, recent.analysis), target_of(recent))
        fields += [
            replace(field, title=f"{metric.key}, {when}", tip=recent.name(length), tone="actual"),
            replace(
                metric_field(BY_KEY["Bias"], biases, recent.analysis),
                title=f"Bias, {when}",
                tip=recent.name(length),
            ),
        ]
    if groupings[0].count <= _MOST_TRENDS:
        periods = recent.stretches(1, min(_LENGTHS[-1], len(recent)))
        lines = (line for by in groupings for line in periods.scores(metric, forecast, by))
        heights = [_heights(each[::-1]) for each in lines]
        trends = Field.of_texts("Trend", list(map(_as_text, heights)))
        fields.append(replace(trends, tone="gutter", columns=heights.__getitem__))
    return fields


def _against_target(field: Field, target: Target | None) -> Field:
    if target is None:
        return field

    def show(value: float) -> str:
        return f"{field.show(value)} {MET if target.is_met_by(value) else MISSED}"

    return replace(field, show=show, target=target)


def _heights(values: Floats) -> Floats:
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    return np.asarray((values - low) / max(high - low, _LEAST_TREND))


def _as_text(heights: Floats) -> str:
    """For wherever the table goes that columns cannot be drawn."""
    steps = (heights * (len(_BARS) - 1)).tolist()
    return "".join("·" if np.isnan(each) else _BARS[round(each)] for each in steps)


def _caption(recent: RecentPeriods) -> str:
    metric, target, noun = (
        scorecard_metric(recent),
        target_of(recent),
        wording.period_noun(recent.periods),
    )
    way = wording.direction(1, recent.analysis.setup)
    parts = [
        f"Where the bias is above zero, the forecast was {way}.",
        f"The trend is the {metric.key} of each of the last "
        f"{count(min(_LENGTHS[-1], len(recent)), noun)}.",
    ]
    if recent.analysis.unlike_units:
        parts.append(NO_TOTAL)
    if target is not None:
        parts.insert(
            0, f"{MET} meets the target of {percent(target.value)}, and {MISSED} misses it."
        )
    return " ".join(parts)
