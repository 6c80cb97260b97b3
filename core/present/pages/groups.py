"""Where the forecast is wrong: scores, spread and rankings for each group."""

from dataclasses import replace

import numpy as np

from core.align import derived_kind
from core.arrays import Floats, Ints
from core.evaluate.analysis import Analysis
from core.evaluate.groups import Groups
from core.evaluate.metrics import BY_KEY, Metric
from core.evaluate.statistics import Ordered
from core.evaluate.telling_groups import most_telling_groups
from core.formatting import count, number, percent, quoted, sentence_case, shortened
from core.present import wording
from core.present.blocks import Link, Remark, Remarks
from core.present.charts.boxes import HOW_TO_READ, Box, box_plot
from core.present.charts.categories import CategoryChart, Trace, chart_of, signed_traces
from core.present.charts.heat_map import heat_map
from core.present.charts.parts import Chart, series_colour
from core.present.charts.rankings import ranks, slope_chart
from core.present.extremes import best_and_worst, fair_metric, have_enough_rows
from core.present.page import Page, rows_of
from core.present.pages.over_time import metric_picker, usable_metric
from core.present.score_tables import drill_into, error_shares, group_table
from core.problems import Answer
from core.table import BLANK, Grouping
from core.view import View

_MOST_CHARTED, _MOST_BOXES, _MOST_COLUMNS = 15, 24, 60
_MOST_OFFERED = 6
_DERIVED_NAMES = {
    "hour": "{}:00",
    "weekday": "{}s",
    "size": "forecasts sized {}",
    "abc": "Class {}",
}


def groups_page(analysis: Analysis, forecast: int, view: View) -> Page:
    groups = analysis.groups or most_telling_groups(analysis, forecast)
    if groups is None:
        return Page("No column tells these rows apart, so there is nothing to group them by.")
    shares = error_shares(analysis, forecast, groups.grouping)
    charted = groups.largest_in_order(shares, _MOST_CHARTED)
    boxed = groups.in_order(shares) if len(groups) <= _MOST_BOXES else charted
    spread = [
        _spread(analysis, groups, forecast, boxed, as_percent) for as_percent in (False, True)
    ]
    metric = usable_metric(analysis, view.metric)
    picture = heat_map(analysis, groups, forecast, metric) or _in_order(
        analysis, groups, forecast, metric
    )
    picker = metric_picker("Metric", "metric", metric, analysis)
    return Page(
        _headline(analysis, groups, forecast, shares, metric if picture else fair_metric(analysis)),
        rows_of(
            None if analysis.groups else _other_groupings(analysis, groups),
            picture and replace(picture, pickers=(picker,)),
            group_table(analysis, groups, [forecast]),
            _rankings(analysis, groups, forecast, charted, view) if len(groups) > 1 else None,
            tuple(spread),
        ),
    )


def _in_order(analysis: Analysis, groups: Groups, forecast: int, metric: Metric) -> Chart | None:
    """A column for each hour, weekday, size or period, whose shape a table would hide."""
    if groups.is_ordered != [True] or not 2 < len(groups) <= _MOST_COLUMNS:
        return None
    order = np.argsort(groups.ranks[0])
    values = analysis.group_scores(metric, forecast, groups.grouping)[order]
    if np.isnan(values).all():
        return None
    traces = [Trace("", series_colour(forecast), values)]
    columns = CategoryChart(
        kind="columns",
        title=f"{metric.key} by {groups.title}",
        categories=[groups.name(group) for group in order],
        traces=signed_traces(values, analysis.setup.formula) if metric.best == "zero" else traces,
        percent=metric.unit == "percent",
    )
    return chart_of(
        columns,
        say=lambda value: wording.figure(metric, value, analysis.unit),
        action=lambda place: drill_into(groups, order[place]),
    )


def _other_groupings(analysis: Analysis, shown: Groups) -> Remarks | None:
    links = tuple(each for each in groupings_on_offer(analysis) if each.label != shown.title)
    text = f"Grouped by {quoted(shown.title)} until you choose. Or group by:"
    return Remarks("", (Remark(text, links),)) if links else None


def groupings_on_offer(analysis: Analysis) -> tuple[Link, ...]:
    roles = analysis.rows.roles
    return tuple(
        Link.to(Answer.of(name, "by", (name,)))
        for place, name in enumerate(roles.groupable())
        if derived_kind(name)
        or (
            place <= _MOST_OFFERED
            and 1 < len(roles.label_column(name, "by").labels) < len(roles.table)
        )
    )


def _headline(
    analysis: Analysis, groups: Groups, forecast: int, shares: Floats, metric: Metric
) -> str:
    """A share of the error stands beside that of the volume, or the largest group is blamed."""
    if len(groups) == 1:
        return f"There is only one group: {quoted(groups.name(0))}."
    if not shares.any():
        return "No group has any error."
    extremes = _best_and_worst(analysis, groups, forecast, metric)
    if analysis.unlike_units or (all(groups.is_ordered) and extremes):
        return extremes or f"{metric.key} does not tell the groups apart."
    largest = int(shares.argmax())
    sizes, of_what = groups.grouping.sizes.astype(float), "the rows"
    if fair_metric(analysis).unit == "percent":
        sizes, of_what = analysis.total("base", forecast, groups.grouping), "the volume"
    of_size = 100 * sizes[largest] / sizes.sum()
    text = sentence_case(
        f"{_named(groups, largest)} had the largest share of the error: "
        f"{percent(shares[largest])}, on {percent(of_size)} of {of_what}."
    )
    if extremes and shares[largest] <= of_size:
        return f"{text} {extremes}"
    most = int(np.searchsorted(np.cumsum(np.sort(shares)[::-1]), 80 - 1e-9)) + 1
    if 1 < most <= len(groups) / 3:  # with more, the error is simply spread out
        return (
            f"{text} {number(most)} of the {count(len(groups), 'group')} made up four fifths of it."
        )
    return text


def _best_and_worst(analysis: Analysis, groups: Groups, forecast: int, metric: Metric) -> str:
    values = analysis.group_scores(metric, forecast, groups.grouping)
    among = have_enough_rows(groups.grouping.sizes)
    extremes = best_and_worst(metric, values, among)
    if extremes is None or len({wording.figure(metric, values[each]) for each in extremes}) == 1:
        return ""
    best, worst = (
        f"{_named(groups, each)} ({wording.figure(metric, values[each], analysis.unit)})"
        for each in extremes
    )
    is_whole = extremes == best_and_worst(metric, values, np.ones(len(groups), bool))
    aside = "" if is_whole else ", leaving aside groups with few rows"
    return f"{metric.key} was worst for {worst} and best for {best}{aside}."


def _named(groups: Groups, group: int) -> str:
    """A bare number says nothing without its column."""
    names = []
    for column, labels in zip(groups.columns, groups.labels, strict=True):
        name = str(labels[group].as_py())
        kind = derived_kind(column.name) if column.made_from and name != BLANK else None
        if kind in _DERIVED_NAMES:
            names.append(_DERIVED_NAMES[kind].format(name))
        elif name.isdigit() and not column.made_from:
            names.append(f"{shortened(column.name)} {quoted(name)}")
        else:
            names.append(quoted(name))
    return ", ".join(names)


def _only_some(groups: Groups, charted: Ints) -> str:
    return f"The {len(charted)} groups with the most error. " if len(charted) < len(groups) else ""


def _spread(
    analysis: Analysis, groups: Groups, forecast: int, charted: Ints, as_percent: bool
) -> Chart | None:
    if (analysis.unlike_units and not as_percent) or len(groups) == len(analysis.rows):
        return None
    places = np.full(len(groups), -1, np.int8)
    places[charted] = np.arange(len(charted))
    own = places[groups.grouping.codes]
    rows = np.flatnonzero(own >= 0)
    values = analysis.terms(forecast, rows)[
        "absolute_percent_error" if as_percent else "absolute_error"
    ]
    ordered = Ordered.of(values, Grouping(own[rows], len(charted)))
    present = np.flatnonzero(ordered.sizes)
    if not len(present):
        return None
    chart = box_plot(
        "Spread of the % error" if as_percent else "Spread of the absolute error",
        "Absolute % error" if as_percent else "Absolute error",
        [Box(groups.name(charted[place]), ordered.of_group(place)) for place in present.tolist()],
        say=lambda value: wording.amount(value, analysis, as_percent),
        action=lambda box: drill_into(groups, charted[present[box]]),
        percent=as_percent,
    )
    return replace(chart, caption=Remark(_only_some(groups, charted) + HOW_TO_READ))


def _rankings(
    analysis: Analysis, groups: Groups, forecast: int, charted: Ints, view: View
) -> Chart:
    left, right = (
        usable_metric(analysis, view.left_ranking),
        usable_metric(analysis, view.right_ranking),
    )
    if analysis.unlike_units and left is right:
        left = BY_KEY["MdAPE" if right.key != "MdAPE" else "MAPE"]
    sides = [
        (metric, analysis.group_scores(metric, forecast, groups.grouping)[charted])
        for metric in (left, right)
    ]
    names = [groups.name(group) for group in charted]
    return replace(
        slope_chart(names, sides, lambda place: drill_into(groups, charted[place])),
        caption=Remark(
            _only_some(groups, charted)
            + _why_they_differ([_named(groups, each) for each in charted], sides)
        ),
        pickers=(
            metric_picker("Rank by", "left_ranking", left, analysis),
            metric_picker("and by", "right_ranking", right, analysis),
        ),
    )


def _why_they_differ(names: list[str], sides: list[tuple[Metric, Floats]]) -> str:
    (left, _), (right, _) = sides
    before, after = (ranks(metric, values) + 1 for metric, values in sides)
    if (before == after).all():
        return f"{left.key} and {right.key} put the groups in the same order."
    if np.abs(before - after).max() == 1 and len(names) > 3:
        return f"{left.key} and {right.key} put the groups in nearly the same order."
    mover = int(np.abs(before - after).argmax())
    text = sentence_case(
        f"{names[mover]} ranked number {before[mover]} by {left.key} but number "
        f"{after[mover]} by {right.key}. "
    )
    in_units = [each for each in (left, right) if each.unit in ("data", "squared")]
    if len(in_units) != 1:
        return (
            text
            + f"{left.key} is the {left.name.lower()}; {right.key} is the {right.name.lower()}."
        )
    relative = right if in_units[0] is left else left
    return text + (
        f"{in_units[0].key} grows with the size of a group’s figures, while {relative.key} is "
        "relative to them."
    )
