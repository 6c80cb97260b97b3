"""The errors from every side: their spread, their size, and where and when they fell."""

import numpy as np

from core.evaluate.analysis import Analysis
from core.evaluate.tracking import tracking
from core.formatting import count, number, percent, sentence_case
from core.jobs import both
from core.present import wording
from core.present.blocks import Picker, Remark
from core.present.charts.axes import number_axis
from core.present.charts.boxes import Box, box_plot
from core.present.charts.errors import KIND_NAMES, Errors
from core.present.charts.parts import Chart, Rule, series_colour
from core.present.charts.row_by_row import HANDFUL, spread_chart
from core.present.charts.scatter import scatter
from core.present.charts.timeline import Timeline, error_over_time, over_time
from core.present.charts.within import share_within
from core.present.implied_range import implied_range
from core.present.page import BlockRows, Page, rows_of
from core.view import View

_MOST_ROWS_COUNTED = 30  # percentages of fewer would only hide how few they are
_MOST_PERIODS_TRACKED = 120  # over many more, even a sound forecast wanders far from zero


def errors_page(analysis: Analysis, forecast: int, view: View) -> Page:
    errors = Errors.of(analysis, forecast, view.error_kind)
    picker = Picker(
        "Show", "error_kind", tuple((name, kind) for kind, name in KIND_NAMES.items()), errors.kind
    )
    pickers = () if analysis.unlike_units else (picker,)
    if not len(errors.known):
        return Page(
            f"There are no percentages to show: every {analysis.setup.formula.percent_of} is zero.",
            pickers=pickers,
        )
    sizes, places = both(
        lambda: rows_of(
            (spread_chart(errors), share_within([errors], [""])), implied_range(analysis, forecast)
        ),
        lambda: rows_of(
            (_box(errors), None if analysis.unlike_units else scatter(analysis, forecast)),
            *_along_time(analysis, forecast, view),
        ),
    )
    return Page(_headline(analysis, forecast), sizes + places, pickers=pickers)


def _along_time(analysis: Analysis, forecast: int, view: View) -> BlockRows:
    if not analysis.runs_in_time or analysis.unlike_units:
        return ()
    timeline = Timeline.of(analysis, view.zoom)
    lines, signal = over_time(timeline, forecast), _tracking_signal(timeline, forecast)
    if len(analysis.rows) <= HANDFUL:  # the first chart already has each row's error
        return rows_of((lines, signal))
    return rows_of((lines, error_over_time(timeline, forecast)), signal)


def _headline(analysis: Analysis, forecast: int) -> str:
    actual, predicted = analysis.rows.actual, analysis.rows.forecasts[forecast].point
    low, high = int(np.count_nonzero(actual > predicted)), int(np.count_nonzero(actual < predicted))
    rows, exact = len(actual), len(actual) - low - high
    for cases, way in ((low, "too low"), (high, "too high"), (exact, "exactly right")):
        if cases == rows:
            return f"The forecast was {way} on every row."

    def share(cases: int) -> str:
        if not cases:
            return "none"
        return number(cases) if rows <= _MOST_ROWS_COUNTED else percent(100 * cases / rows)

    of_all = f"the {number(rows)} rows" if rows <= _MOST_ROWS_COUNTED or not low else "rows"
    text = f"The forecast was too low on {share(low)} of {of_all} and too high on {share(high)}."
    on = count(exact, "row") if rows <= _MOST_ROWS_COUNTED else share(exact)
    return f"{text} It was exactly right on {on}." if exact >= rows / 200 else text


def _tracking_signal(timeline: Timeline, forecast: int) -> Chart | None:
    analysis = timeline.analysis
    if not 2 < len(analysis.rows) <= _MOST_PERIODS_TRACKED or timeline.spots.sizes[:-1].max() > 1:
        return None
    running = tracking(analysis, forecast)
    if running is None or np.isnan(signal := timeline.totals(running.signal)).all():
        return None

    def tip(spot: int) -> str:
        return f"{sentence_case(timeline.name(spot))}\nTracking signal {number(signal[spot])}"

    caption = (
        "The errors so far, divided by the average miss (MAD) so far. Above zero, the forecast has "
        f"been {wording.direction(1, analysis.setup)}."
    )
    return timeline.chart(
        "Running tracking signal",
        number_axis(
            "", min(float(np.nanmin(signal)), 0), max(float(np.nanmax(signal)), 0), margin=0.1
        ),
        (
            Rule(0, upright=False, colour="ink"),
            timeline.line(signal, series_colour(forecast), "", tip),
        ),
        Remark(caption),
        forecast,
    )


def _box(errors: Errors) -> Chart:
    box = Box("", np.sort(errors.known))
    _, lower, _, upper, _ = box.marks
    outside = errors.pick(
        "outside the middle half", lambda values: (values < lower) | (values > upper)
    )
    return box_plot(
        "Box plot",
        errors.label,
        [box],
        say=errors.say,
        action=lambda _: outside,
        percent=errors.percent,
    )
