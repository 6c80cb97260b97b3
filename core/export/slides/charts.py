"""Native charts. Each carries a workbook of its figures, which Edit Data opens."""

import io
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_LINE
from pptx.util import Pt
from xlsxwriter import Workbook

from core.arrays import Floats
from core.export.bridge_columns import column_ends, stacked_traces
from core.export.slides import looks
from core.export.slides.looks import Box, Words
from core.export.text import one_line
from core.formatting import MINUS, places_for
from core.present.charts.axes import round_step
from core.present.charts.categories import CategoryChart, Trace
from core.present.charts.parts import Axis, Line, Points
from core.present.charts.remade import PointChart

_MOST_LABELLED, _MOST_MARKED, _MOST_IN_LEGEND = 16, 40, 10
_TYPE_SIZE = 12
_KINDS = {
    "lines": XL_CHART_TYPE.LINE,
    "bridge": XL_CHART_TYPE.COLUMN_STACKED,
    "bars": XL_CHART_TYPE.BAR_CLUSTERED,
}


class _Figures(CategoryChartData):  # type: ignore[misc]
    """The library's own workbook would make a formula of the label "=A1", and a link of a URL."""

    @property
    def xlsx_blob(self) -> bytes:
        names = [each.label for each in self.categories]
        return _workbook([["", *names], *([each.name, *each.values] for each in self)])


class _Points(XyChartData):  # type: ignore[misc]
    @property
    def xlsx_blob(self) -> bytes:
        """Each series stands under the last, with an empty row between, as the library has it."""
        xs: list[object] = []
        ys: list[object] = []
        for each in self:
            xs += ["", *each.x_values, None]
            ys += [each.name, *each.y_values, None]
        return _workbook([xs, ys])


def heights_for(shown: CategoryChart | PointChart) -> tuple[float, float]:
    """The least that it needs, and the most that it can use."""
    if isinstance(shown, PointChart) or shown.kind != "bars":
        return 205, math.inf
    return 60 + 22 * len(shown.categories), 90 + 44 * len(shown.categories)


def add_category_chart(slide: Any, box: Box, shown: CategoryChart) -> None:
    if shown.kind == "bridge":
        _add_bridge(slide, box, shown)
        return
    values = np.array([each.values for each in shown.traces], float)
    chart = _add_traces(slide, box, shown, _number_format(values, shown.percent))
    known = values[np.isfinite(values)]
    if shown.kind != "lines":
        _style_bars(chart, shown, values, box.width)
        return
    if len(known) and known.min() >= 0:  # programs disagree on where a scale should start
        step = round_step(float(known.max() - shown.starts_at) / 4 or 1)
        low = max(math.floor(shown.starts_at / step) * step, 0)
        chart.value_axis.minimum_scale = low / (100 if shown.percent else 1)
    for series, trace in zip(chart.series, shown.traces, strict=True):
        marker = 6 if len(shown.categories) <= _MOST_MARKED else 0
        _style_line(series, looks.code_of(trace.colour), 2.25 if marker else 1.5, marker)


def _add_traces(slide: Any, box: Box, shown: CategoryChart, number_format: str) -> Any:
    values, figures = np.array([it.values for it in shown.traces], float), _Figures(number_format)
    figures.categories = [one_line(each) or " " for each in shown.categories]
    for trace, own in zip(shown.traces, values / (100 if shown.percent else 1), strict=True):
        name = one_line(trace.name or shown.value_label or shown.title)
        figures.add_series(name, [each if math.isfinite(each) else None for each in own.tolist()])
    chart = _add(
        slide, box, _KINDS.get(shown.kind, XL_CHART_TYPE.COLUMN_CLUSTERED), figures, shown.title
    )
    hidden = [at for at, each in enumerate(shown.traces) if not each.name]
    _legend(
        chart,
        len(shown.traces),
        hidden
        if len(hidden) + _MOST_IN_LEGEND >= len(values)
        else [*range(len(values) - _MOST_IN_LEGEND)],
    )
    _style_axis(chart.category_axis, shown.category_label)
    _style_axis(chart.value_axis, shown.value_label, _tick_format(values, shown.percent), True)
    if shown.kind == "bars":
        chart.category_axis.reverse_order = True
        chart.value_axis.tick_label_position = XL_TICK_LABEL_POSITION.HIGH
    else:
        _thin_out_names(chart.category_axis, shown, box.width)
    return chart


def _add_bridge(slide: Any, box: Box, shown: CategoryChart) -> None:
    stacked, (lows, highs) = stacked_traces(shown), column_ends(shown)
    # Stacked columns can have no label outside them, so a last, unseen trace carries the labels.
    are_below = (highs <= 0) | ((lows < 0) & np.char.startswith([*shown.figures], MINUS))
    span = highs.max() - lows.min() - abs(shown.starts_at)
    stacked.append(Trace("", "neutral", np.where(are_below, -0.08, 0.08) * span))
    number_format = _number_format(highs - lows, False)
    chart = _add_traces(slide, box, replace(shown, traces=stacked), number_format)
    chart.plots[0].overlap, chart.plots[0].gap_width = 100, 45
    if shown.starts_at:
        end = "minimum_scale" if shown.starts_at > 0 else "maximum_scale"
        setattr(chart.value_axis, end, shown.starts_at)
    _without_scale(chart)
    for place, (series, trace) in enumerate(zip(chart.series, stacked, strict=True)):
        series.invert_if_negative = False
        if 0 < place < len(stacked) - 1:
            looks.fill(series.format, looks.code_of(trace.colour))
        else:
            series.format.fill.background()
    for point, figure in zip(series.points, shown.figures, strict=False):
        looks.write(point.data_label.text_frame, [Words(figure, _TYPE_SIZE, bold=True)])
        point.data_label.position = XL_LABEL_POSITION.INSIDE_BASE
    series.data_labels.show_value = False


def _without_scale(chart: Any) -> None:
    """Where every bar has its figure."""
    chart.value_axis.has_major_gridlines = False
    chart.value_axis.tick_label_position = XL_TICK_LABEL_POSITION.NONE


def add_point_chart(slide: Any, box: Box, shown: PointChart) -> None:
    x, y, figures = shown.chart.x, shown.chart.y, _Points()
    for layer in shown.layers:
        series = figures.add_series(one_line(layer.name or y.label))
        for across, up in zip(layer.x.tolist(), layer.y.tolist(), strict=True):
            if math.isfinite(across + up):
                series.add_data_point(across / _scale(x), up / _scale(y))
    chart = _add(slide, box, XL_CHART_TYPE.XY_SCATTER_LINES, figures, shown.chart.title)
    _legend(chart, len(shown.layers), [at for at, each in enumerate(shown.layers) if not each.name])
    for axis, own in ((chart.category_axis, x), (chart.value_axis, y)):
        ticks = np.array([at for at, _ in own.ticks(6)] or [own.low, own.high])
        _style_axis(axis, own.label, _tick_format(ticks, own.percent), own is y)
        step = float(ticks[1] - ticks[0]) if len(ticks) > 1 else own.high - own.low
        axis.major_unit = step / _scale(own)
        is_only_a_margin = -0.06 * own.high < own.low < 0 and all(
            (each.x if own is x else each.y).min(initial=0) >= 0
            for each in shown.layers
            if isinstance(each, Points)
        )
        low = 0 if is_only_a_margin else math.floor(own.low / step) * step
        axis.minimum_scale = low / _scale(own)
        axis.maximum_scale = own.high / _scale(own)
    for series, layer in zip(chart.series, shown.layers, strict=True):
        code = looks.code_of(layer.colour)
        if isinstance(layer, Line):
            _style_line(series, code, layer.width, 6 if layer.style == "with_points" else 0)
            if layer.style == "dashed":
                series.format.line.dash_style = MSO_LINE.DASH
        else:
            _style_line(series, code, 0, max(round(0.75 * layer.size), 3))


def _scale(axis: Axis) -> int:
    return 100 if axis.percent else 1


def _add(slide: Any, box: Box, kind: XL_CHART_TYPE, figures: Any, title: str) -> Any:
    shape = slide.shapes.add_chart(kind, *box.place, figures)
    looks.describe(shape, title)
    chart = shape.chart
    chart.has_title = False
    chart.font.size, chart.font.color.rgb = Pt(_TYPE_SIZE), looks.rgb(looks.INK)
    chart.plots[0].vary_by_categories = False
    return chart


def _legend(chart: Any, count: int, hidden: list[int]) -> None:
    chart.has_legend = len(hidden) < count
    if not chart.has_legend:
        return
    chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
    position = chart.element.xpath(".//c:legendPos")[0]
    for place in reversed(hidden):
        entry = _element(position, "legendEntry")
        entry.extend([_element(position, "idx", place), _element(position, "delete", 1)])
        position.addnext(entry)


def _element(like: Any, name: str, value: int | None = None) -> Any:
    tag = like.tag.partition("}")[0] + "}" + name
    return like.makeelement(tag, {} if value is None else {"val": str(value)})


def _style_axis(axis: Any, label: str, number_format: str = "", is_upright: bool = False) -> None:
    axis.major_tick_mark = axis.minor_tick_mark = XL_TICK_MARK.NONE
    axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    axis.has_major_gridlines = is_upright
    if is_upright:
        axis.major_gridlines.format.line.color.rgb = looks.rgb(looks.RULE)
        axis.format.line.fill.background()
    else:
        axis.format.line.color.rgb = looks.rgb(looks.MUTED)
    if number_format:
        axis.tick_labels.number_format = number_format
    if label:
        looks.write(
            axis.axis_title.text_frame, [Words(one_line(label, 60), _TYPE_SIZE, looks.MUTED)]
        )


def _thin_out_names(axis: Any, shown: CategoryChart, width: float) -> None:
    """Periods are skipped rather than slanted. Where bars are few, every name shows."""
    count = len(shown.categories)
    widest = max(Words(each, _TYPE_SIZE).width for each in shown.categories) + 14
    stride = math.ceil(count * widest / (width - 70))
    if shown.kind == "bridge" or (shown.kind != "lines" and count <= 8):
        stride = 1
    last = axis._element.xpath("c:noMultiLvlLbl")[0]
    last.addprevious(_element(last, "tickLblSkip", stride))


def _style_line(series: Any, code: str, width: float, marker: int) -> None:
    if width:
        series.format.line.color.rgb, series.format.line.width = looks.rgb(code), Pt(width)
    else:
        series.format.line.fill.background()
    series.marker.style = XL_MARKER_STYLE.CIRCLE if marker else XL_MARKER_STYLE.NONE
    if marker:
        series.marker.size = marker
        looks.fill(series.marker.format, code)
        series.marker.format.line.fill.background()


def _style_bars(chart: Any, shown: CategoryChart, values: Floats, width: float) -> None:
    stand_alone = ((np.nan_to_num(values) != 0).sum(axis=0) <= 1).all()
    chart.plots[0].overlap = 100 if stand_alone else 0
    chart.plots[0].gap_width = 10 if shown.kind == "histogram" else 45
    if np.nanmin(values, initial=0) >= 0:  # or short bars would be cut off
        chart.value_axis.minimum_scale = 0
    elif np.nanmax(values) <= 0:
        chart.value_axis.maximum_scale = 0
    known = values[np.isfinite(values)]
    widest = Words(f"{-np.abs(known).max(initial=0):,.1f}%", _TYPE_SIZE).width
    has_room = shown.kind == "bars" or (
        shown.kind == "columns" and len(known) * widest < width - 40
    )
    if is_labelled := has_room and len(known) <= _MOST_LABELLED:
        _without_scale(chart)
        if (low := float(known.min(initial=0))) < 0:  # room for the figure, clear of the names
            room = 0.2 * (known.max(initial=0) - low)
            chart.value_axis.minimum_scale = (low - room) / (100 if shown.percent else 1)
    for series, trace in zip(chart.series, shown.traces, strict=True):
        series.invert_if_negative = False
        looks.fill(series.format, looks.code_of(trace.colour))
        if is_labelled:
            series.data_labels.show_value = True
            series.data_labels.number_format = _number_format(values, shown.percent)
            series.data_labels.position = XL_LABEL_POSITION.OUTSIDE_END


def _number_format(values: Floats, percent: bool) -> str:
    known = np.abs(values[np.isfinite(values)])
    largest = float(known.max(initial=0))
    places = 0 if (known % 1 == 0).all() else min(places_for(largest), 10)
    return f"#,##{0:.{max(places, 1)}f}%" if percent else f"#,##{0:.{places}f}"


def _tick_format(values: Floats, percent: bool) -> str:
    """With as many decimals as the steps of any likely scale need."""
    known = values[np.isfinite(values)]
    span = (float(np.ptp(known)) or abs(float(known[0]))) if len(known) else 0
    places = min(places_for(span / 10, 1), 10)
    return f"#,##{0:.{places}f}" + ("%" if percent else "")


def _workbook(columns: Sequence[Sequence[object]]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for column, cells in enumerate(columns):
            for row, cell in enumerate(cells):
                if isinstance(cell, str):
                    sheet.write_string(row, column, cell)
                elif cell is not None:
                    sheet.write_number(row, column, cell)
    return file.getvalue()
