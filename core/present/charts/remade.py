"""Any chart, as the figures from which another program can draw it again."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.formatting import UNDEFINED
from core.present.charts.categories import CategoryChart, Trace
from core.present.charts.parts import Band, Bars, Chart, Line, Marks, Points, Rule, Tiles
from core.records import record


@record(eq=False)
class PointChart:
    """Lines and points between two scales of figures."""

    chart: Chart
    layers: list[Line | Points]


@record(eq=False)
class TileChart:
    """A heat map. Each tile has its line and column, from 0."""

    down: list[str]
    across: list[str]
    tiles: Tiles
    places: list[tuple[int, int]]


Remade = CategoryChart | PointChart | TileChart


def remade(chart: Chart) -> Remade | None:
    """None for a kind that only this program draws, such as a box plot."""
    if chart.plain is not None:
        return replace(chart.plain, title=chart.title, caption=chart.caption)
    layers = [each for each in chart.layers if not isinstance(each, Rule)]
    if chart.x.name_at is not None and chart.y.figures_at is not None:
        return _along_time(chart, layers)
    if len(layers) == 1 and isinstance(layers[0], Tiles):
        return _of_tiles(chart, layers[0])
    bars = [each for each in layers if isinstance(each, Bars)]
    if chart.y.names and chart.x.figures_at is not None and len(bars) == len(layers):
        return _by_name(chart, bars)
    drawn = [each for each in layers if isinstance(each, Line | Points)]
    if chart.x.figures_at is chart.y.figures_at is np.asarray and len(drawn) == len(layers):
        return PointChart(chart, drawn)
    return None


def _along_time(chart: Chart, layers: list[Marks]) -> CategoryChart | None:
    """Bars among lines, and points, only draw the eye to what the lines already show."""
    name_at, figures_at = chart.x.name_at, chart.y.figures_at
    assert name_at is not None and figures_at is not None
    found: list[tuple[Floats, Trace]] = []
    for each in layers:
        if isinstance(each, Line):
            found.append((each.x, Trace(each.name, each.colour, figures_at(each.y))))
        elif isinstance(each, Band):
            for end, values in (("low", each.low), ("high", each.high)):
                found.append((each.x, Trace(f"{each.name}, {end}", "mean", figures_at(values))))
    are_lines = bool(found)
    for each in layers:
        if isinstance(each, Bars) and not are_lines and each.top.any():
            heights = np.where(each.top != 0, figures_at(each.top), np.nan)
            found.append(((each.left + each.right) / 2, Trace(each.name, each.colour, heights)))
    if not found:
        return None
    places = np.unique(np.concatenate([at for at, _ in found]))
    traces = []
    for at, trace in found:
        values = np.full(len(places), np.nan)
        values[np.searchsorted(places, at)] = trace.values
        traces.append(replace(trace, values=values))
    return CategoryChart(
        kind="lines" if are_lines else "columns",
        title=chart.title,
        categories=[name_at(each) for each in places.tolist()],
        traces=traces,
        category_label=chart.x.label,
        value_label=chart.y.label if figures_at is np.asarray else "",
        caption=chart.caption,
        percent=chart.y.percent,
        starts_at=chart.y.low,
    )


def _by_name(chart: Chart, layers: list[Bars]) -> CategoryChart | None:
    names = [name for _, name in chart.y.ticks(0)]
    if not layers or any(each.left.any() for each in layers):  # spans, not amounts
        return None
    figures = [figure for _, figure in chart.right.ticks(0)] if chart.right else []
    traces: dict[object, Trace] = {}
    for each in layers:
        empty = Trace(each.name, each.colour, np.full(len(names), np.nan))
        lines = np.abs(each.bottom + each.top) / 2
        trace = traces.setdefault((each.name, each.colour), empty)
        trace.values[lines.round().astype(int)] = each.right
    for trace in traces.values():  # a bar with no figure is drawn with no length
        trace.values[[at for at, figure in enumerate(figures) if figure == UNDEFINED]] = np.nan
    return CategoryChart(
        kind="bars",
        title=chart.title,
        categories=names,
        traces=list(traces.values()),
        value_label=chart.x.label,
        caption=chart.caption,
        percent=chart.x.percent,
    )


def _of_tiles(chart: Chart, tiles: Tiles) -> TileChart:
    down, across = (
        [name for _, name in axis.ticks(10 * len(tiles.texts))] for axis in (chart.y, chart.x)
    )
    lines, columns = (
        (np.abs(one + other) / 2).round().astype(int).tolist()
        for one, other in ((tiles.bottom, tiles.top), (tiles.left, tiles.right))
    )
    return TileChart(down, across, tiles, list(zip(lines, columns, strict=True)))
