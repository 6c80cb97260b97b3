"""Accuracy and bias for each period, and for each lag."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.evaluate.analysis import Analysis
from core.evaluate.metrics import BY_KEY, METRICS, Metric
from core.formatting import count
from core.present import wording
from core.present.blocks import Picker, Remark
from core.present.charts.axes import bulk, number_axis, stretched_axis
from core.present.charts.parts import Axis, Chart, Marks, Points, one_standing_out, series_colour
from core.present.charts.rankings import bars_by_name
from core.present.charts.timeline import Timeline
from core.present.extremes import best_and_worst, fair_metric, have_enough_rows
from core.present.page import Page, rows_of
from core.present.score_tables import by_lag
from core.table import GRAINS, Grain, Periods, start_of
from core.view import View

_COMFORTABLE_POINTS = 110
_MOST_LAGS = 24
_SQUASHED = 4  # one period this many times above the rest calls for a stretched scale


def over_time_page(analysis: Analysis, forecast: int, view: View) -> Page:
    metric = usable_metric(analysis, view.metric)
    pickers = [metric_picker("Metric", "metric", metric, analysis)]
    timeline = Timeline.of(analysis, view.zoom)
    if choices := _grains(timeline.periods):
        fitting = [each for each, size in choices.items() if size <= _COMFORTABLE_POINTS]
        grain = fitting[0] if fitting else [*choices][-1]
        grain = next((each for each in choices if each == view.grain), grain)
        names = {"time": wording.period_noun(timeline.periods)}
        options = tuple((names.get(each, each).title(), each) for each in choices)
        pickers += [Picker("For each", "grain", options, grain)] if len(options) > 1 else []
        timeline = timeline.by(grain)
    scores = analysis.scores([metric], by=timeline.spots).by_forecast(metric)
    values = list(scores.to_numpy()[:-1].T)
    pooled = len(analysis.rows.scored_lags) > 1
    extremes = _extremes(metric, values[forecast], timeline, forecast)
    chart = _metric_chart(
        metric, values, timeline, forecast, worst=extremes[1:] if extremes else ()
    )
    return Page(
        _headline(metric, values[forecast], extremes, timeline),
        rows_of(
            (chart, _bias_chart(timeline, forecast)),
            _lag_chart(metric, analysis, forecast) if pooled else None,
        ),
        pickers=tuple(pickers),
    )


def usable_metric(analysis: Analysis, key: str | None) -> Metric:
    if key is None:
        return fair_metric(analysis)
    return BY_KEY["MAPE" if BY_KEY[key].adds_units and analysis.unlike_units else key]


def metric_picker(label: str, field: str, current: Metric, analysis: Analysis) -> Picker:
    usable = [each for each in METRICS if not (each.adds_units and analysis.unlike_units)]
    return Picker(label, field, tuple((each.key, each.key) for each in usable), current.key)


def _grains(periods: Periods) -> dict[Grain, int]:
    """How many periods there are at each grain that gives more than one."""
    if periods.grain is None:
        return {}
    present = periods.points[np.bincount(periods.codes + 1, minlength=len(periods) + 1)[1:] > 0]
    coarser = GRAINS[GRAINS.index(periods.grain) :]
    sizes = {
        grain: int(np.count_nonzero(np.diff(start_of(present, grain)))) + 1 for grain in coarser
    }
    return {grain: size for grain, size in sizes.items() if size > 1}


def _extremes(
    metric: Metric, values: Floats, timeline: Timeline, forecast: int
) -> tuple[int, int] | None:
    """A first period with no error is passed over, since a method's starting value is a copy."""
    among = have_enough_rows(timeline.spots.sizes[:-1])
    among[0] &= timeline.analysis.total("absolute_error", forecast, timeline.spots)[0] != 0
    return best_and_worst(metric, values, among)


def _headline(
    metric: Metric, values: Floats, extremes: tuple[int, int] | None, timeline: Timeline
) -> str:
    if extremes is None:
        return f"{metric.key} cannot be worked out for single periods here."
    subject = f"In this stretch, {metric.key}" if timeline.stretch else metric.key
    best, worst = (
        wording.figure(metric, values[each], timeline.analysis.unit) for each in extremes
    )
    if len({wording.figure(metric, end(values)) for end in (np.nanmin, np.nanmax)}) == 1:
        return f"{subject} was {best} throughout."
    first, last = map(timeline.during, extremes)
    if best == worst:
        return f"{subject} was worst {last} ({worst})."
    text = f"{subject} was best {first} ({best}) and worst {last} ({worst})"
    shortfall = metric.shortfall(values)
    passed_over = (shortfall < shortfall[extremes[0]]) | (shortfall > shortfall[extremes[1]])
    if (passed_over & ~have_enough_rows(timeline.spots.sizes[:-1])).any():
        return f"{text}, leaving aside {wording.period_noun(timeline.periods)}s with few rows."
    return f"{text}, after an exact start." if passed_over.any() else f"{text}."


def _score_axis(
    metric: Metric, values: Floats, marks: str, including: tuple[float, ...] = ()
) -> tuple[Axis, Remark | None]:
    known = np.append(values[~np.isnan(values)], 0)
    ends = (*bulk(known), *including, 0)
    low, high = min(ends), max(ends)
    axis = number_axis("", low, high, percent=metric.unit == "percent", margin=0.08)
    beyond = known[(known < axis.low) | (known > axis.high)]
    if not len(beyond):
        return axis, None
    furthest = wording.figure(metric, beyond[np.abs(beyond).argmax()])
    return axis, Remark(f"Off the chart: {count(len(beyond), marks)}, as far as {furthest}.")


def _metric_chart(
    metric: Metric, values: list[Floats], timeline: Timeline, forecast: int, worst: Sequence[int]
) -> Chart:
    """The periods that the headline names are on the chart, however far out they lie."""
    names = timeline.analysis.rows.names

    def tip(spot: int) -> str:
        lines = (
            f"{name}: {wording.figure(metric, each[spot])}"
            for name, each in zip(names, values, strict=True)
        )
        return "\n".join([timeline.name(spot), *lines])

    own = values[forecast]
    place: Callable[[Floats], Floats] = np.asarray
    axis, caption = _score_axis(metric, np.concatenate(values), "point")
    if not np.isnan(own).all():
        low, high = float(np.nanmin(own)), float(np.nanmax(own))
        if axis.low == 0 and high > _SQUASHED * axis.high and (usual := np.nanmedian(own)) > 0:
            top = float(np.nanmax(values))
            axis, place = stretched_axis(metric.key, top, float(usual), metric.unit == "percent")
            caption = None
        else:
            axis, caption = _score_axis(
                metric, np.concatenate(values), "point", including=(low, high)
            )
            caption = caption and replace(caption, text=f"{caption.text} None is this forecast’s.")
    lines = [
        timeline.line(place(each), series_colour(at), names[at] if len(names) > 1 else "", tip)
        for at, each in enumerate(values)
    ]
    layers: list[Marks] = [*one_standing_out(lines, forecast)]
    layers += [Points(timeline.x[[each]], place(own[[each]]), 10, colour="mean") for each in worst]
    return timeline.chart(f"{metric.key} over time", axis, layers, caption, forecast)


def _bias_chart(timeline: Timeline, forecast: int) -> Chart:
    analysis = timeline.analysis
    metric = BY_KEY["MPE" if analysis.unlike_units else "Bias"]
    values = analysis.group_scores(metric, forecast, timeline.spots)[:-1]

    def tip(spot: int) -> str:
        way = wording.direction(values[spot], analysis.setup) if np.nan_to_num(values[spot]) else ""
        return f"{timeline.name(spot)}\n{wording.figure(metric, abs(values[spot]))} {way}"

    axis, caption = _score_axis(metric, values, "bar")
    bars = tuple(timeline.signed_bars(values, values, tip))
    return timeline.chart(f"{metric.key} over time", axis, bars, caption, forecast)


def _lag_chart(metric: Metric, analysis: Analysis, forecast: int) -> Chart:
    names, grouping = by_lag(analysis)
    shown = slice(_MOST_LAGS)
    values = analysis.group_scores(metric, forecast, grouping)[shown]
    colours = [series_colour(forecast)] * len(values)
    chart = bars_by_name(
        f"{metric.key} by lag",
        names[shown],
        values,
        colours=colours,
        say=lambda value: wording.figure(metric, value),
        percent=metric.unit == "percent",
    )
    caption = "The lag is how many periods ahead the forecast was made."
    if len(names) > _MOST_LAGS:
        caption += f" The first {_MOST_LAGS} of {count(len(names), 'lag')} are drawn."
    return replace(chart, caption=Remark(caption))
