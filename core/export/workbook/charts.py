"""Native Excel charts, and the sheet that holds their figures."""

import math
from dataclasses import replace

import numpy as np
import pyarrow as pa
from openpyxl.chart import BarChart, LineChart
from openpyxl.chart.axis import ChartLines, TextAxis
from openpyxl.chart.data_source import (
    AxDataSource,
    NumData,
    NumDataSource,
    NumRef,
    NumVal,
    StrData,
    StrRef,
    StrVal,
)
from openpyxl.chart.legend import Legend
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import (
    CharacterProperties,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
    RichTextProperties,
)
from openpyxl.utils import get_column_letter

from core.export.bridge_columns import column_ends, stacked_traces
from core.export.text import one_line
from core.export.workbook import looks
from core.export.workbook.columns import SheetColumn
from core.export.workbook.page_sheet import PageSheet
from core.export.workbook.streamed import StreamedWorkbook
from core.present.blocks import Remark
from core.present.charts.axes import round_step
from core.present.charts.categories import CategoryChart, Trace

DATA_SHEET = "Chart data"
_COLOURS = {"ink": looks.INK, "neutral": "9AA5B1", "too_low": "2F6FB7", "too_high": "E08A1E"}
_SERIES = ("2F6FB7", "E08A1E", "1B9E77", "CC5C8F", "7B61C4", "56B4E9", "8C6D31", "B23A48")
_LETTERS_ALONG_AXIS = 90
_MOST_MARKERS = 40


class ChartMaker:
    def __init__(self, book: StreamedWorkbook) -> None:
        self._data = PageSheet(book, DATA_SHEET, DATA_SHEET, "The figures behind the charts.")

    def draw(self, shown: CategoryChart, page: PageSheet, small: bool = False) -> None:
        if shown.kind == "bridge":
            shown = _bridge_as_bars(shown)
        categories = [one_line(each, 48 if shown.figures else 40) for each in shown.categories]
        columns = [
            SheetColumn.of_numbers(one_line(name, 40), each.values, shown.percent)
            for name, each in zip(_trace_names(shown), shown.traces, strict=True)
        ]
        rows = np.arange(len(categories))
        self._data.section(shown.title)
        header = self._data.row + 1
        labels = SheetColumn.of_texts(shown.category_label, pa.array(categories))
        self._data.table([labels, *columns], rows)

        chart = _empty_chart(shown)
        _label_axes(chart, shown, max(map(len, categories)))
        for place, (trace, column) in enumerate(zip(shown.traces, columns, strict=True)):
            series = Series(idx=place, order=place)
            series.tx = SeriesLabel(_texts(_range(place + 2, header, 1), [column.title]))
            series.cat = AxDataSource(strRef=_texts(_range(1, header + 1, len(rows)), categories))
            series.val = _numbers(_range(place + 2, header + 1, len(rows)), column.cells(rows))
            _paint(series, trace, shown)
            chart.series.append(series)
        if shown.kind == "bridge":
            chart.series[0].spPr = GraphicalProperties(noFill=True, ln=LineProperties(noFill=True))
            chart.legend = None
        height = 250
        if small:
            height = 170
        elif _lies_down(shown):
            bars = len(categories) * (2 if _is_stacked(shown) else len(columns) + 1)
            height = min(max(120 + 8 * bars, 170), looks.TALLEST_ROW)
        page.chart(chart, height)


def _trace_names(shown: CategoryChart) -> list[str]:
    if shown.kind == "bridge":
        return ["Starts from", *(each.name or "Amount" for each in shown.traces[1:])]
    return [each.name or shown.value_label or shown.title for each in shown.traces]


def _lies_down(shown: CategoryChart) -> bool:
    return shown.kind in ("bars", "bridge")


def _bridge_as_bars(bridge: CategoryChart) -> CategoryChart:
    """Words explain its colours, since programs disagree on how to hide a legend's entry."""
    colours = {"too_low": "Blue", "too_high": "Orange"}
    key = [f"{colours[str(it.colour)]} is {it.name.lower()}." for it in bridge.traces if it.name]
    lows, highs = column_ends(bridge)
    step = round_step(float(highs.max() - lows.min() - abs(bridge.starts_at)) / 6 or 1)
    return replace(
        bridge,
        categories=[
            f"{one_line(name, 28)}: {figure}"
            for name, figure in zip(bridge.categories, bridge.figures, strict=True)
        ],
        traces=stacked_traces(bridge),
        starts_at=math.trunc(bridge.starts_at / step) * step,
        caption=Remark(" ".join([bridge.caption.text, *key] if bridge.caption else key)),
    )


def _is_stacked(shown: CategoryChart) -> bool:
    """Traces that never share a category only give its bar a colour."""
    if shown.kind == "bridge":
        return True
    return bool(np.sum([~np.isnan(each.values) for each in shown.traces], axis=0).max() <= 1)


def _empty_chart(shown: CategoryChart) -> BarChart | LineChart:
    chart: BarChart | LineChart
    if shown.kind == "histogram":
        chart = BarChart(barDir="col", grouping="stacked", gapWidth=8, overlap=100)
    elif shown.kind == "lines":
        chart = LineChart()
    else:
        chart = BarChart(barDir="bar" if _lies_down(shown) else "col", gapWidth=60)
        if _is_stacked(shown):
            chart.grouping, chart.overlap = "stacked", 100
    chart.varyColors = chart.roundedCorners = False
    chart.title = _title([shown.title], _font(12, looks.INK, bold=True))
    is_named = sum(bool(each.name) for each in shown.traces) > 1
    chart.legend = Legend("b", overlay=False, txPr=_text_style()) if is_named else None
    chart.graphical_properties = GraphicalProperties(solidFill="FFFFFF", ln=_line(looks.RULE))
    return chart


def _label_axes(chart: BarChart | LineChart, shown: CategoryChart, longest_category: int) -> None:
    categories, values = chart.x_axis, chart.y_axis
    assert isinstance(categories, TextAxis)
    # The caption goes under the lower axis, and so wherever the chart is pasted.
    note = shown.caption.text if shown.caption else ""
    labels = [shown.category_label, note], [shown.value_label]
    if _lies_down(shown):
        labels = [], [shown.value_label, note]
    for axis, lines in zip((categories, values), labels, strict=True):
        axis.delete = False  # Excel hides an axis unless it is told not to
        axis.title = _title(lines, _font(9, looks.MUTED)) if any(lines) else None
        axis.txPr = _text_style()
        axis.spPr = GraphicalProperties(ln=_line(_COLOURS["neutral"]))
    categories.tickLblPos = "low"
    values.majorGridlines = ChartLines(GraphicalProperties(ln=_line(looks.RULE)))
    figures = np.concatenate([each.values for each in shown.traces])
    span = float(np.nanmax(figures) - np.nanmin(figures)) or float(np.nanmax(np.abs(figures)))
    # Enough decimals to tell ticks apart that are a tenth of the span from one another.
    places = 0 if shown.kind == "histogram" else max(0, -math.floor(math.log10(span / 10 or 1)))
    values.number_format = SheetColumn.of_numbers("", figures, shown.percent, places).number_format
    if shown.kind == "histogram" and np.max(figures) < 10:
        values.majorUnit = 1
    if _lies_down(shown):
        categories.scaling.orientation, categories.tickLblSkip = "maxMin", 1
        values.crosses = "max"
        if np.nanmin(figures) >= 0:
            values.scaling.min = shown.starts_at
        elif shown.starts_at < 0:
            values.scaling.max = shown.starts_at
    else:
        categories.axPos = "b"
        skip = math.ceil(len(shown.categories) * (longest_category + 3) / _LETTERS_ALONG_AXIS)
        categories.tickLblSkip = categories.tickMarkSkip = skip


def _paint(series: Series, trace: Trace, shown: CategoryChart) -> None:
    colour = _SERIES[key % len(_SERIES)] if isinstance(key := trace.colour, int) else _COLOURS[key]
    if shown.kind != "lines":
        series.spPr, series.invertIfNegative = GraphicalProperties(solidFill=colour), False
        return
    series.spPr = GraphicalProperties(ln=_line(colour, 2.25 if trace.colour == "ink" else 1.5))
    series.smooth = False
    series.marker = Marker(
        "circle" if len(shown.categories) <= _MOST_MARKERS else "none",
        5,
        GraphicalProperties(solidFill=colour, ln=_line(colour)),
    )


def _range(column: int, first_row: int, rows: int) -> str:
    letter = get_column_letter(column)
    return f"'{DATA_SHEET}'!${letter}${first_row}:${letter}${first_row + rows - 1}"


def _texts(reference: str, texts: list[str]) -> StrRef:
    """A reference to cells with a copy of their texts, which is what previews draw from."""
    points = [StrVal(place, each) for place, each in enumerate(texts)]
    return StrRef(reference, StrData(len(texts), points))


def _numbers(reference: str, cells: list[float | str]) -> NumDataSource:
    points = [NumVal(at, v=each) for at, each in enumerate(cells) if isinstance(each, float)]
    return NumDataSource(NumRef(reference, NumData(ptCount=len(cells), pt=points)))


def _line(colour: str, points: float = 0.75) -> LineProperties:
    return LineProperties(solidFill=colour, w=int(12_700 * points))


def _font(size: int, colour: str, bold: bool = False) -> CharacterProperties:
    return CharacterProperties(sz=100 * size, b=bold, solidFill=colour)


def _text_style() -> RichText:
    paragraph = Paragraph(ParagraphProperties(defRPr=_font(9, looks.MUTED)), r=[])
    return RichText(RichTextProperties(), p=[paragraph])


def _title(lines: list[str], font: CharacterProperties) -> Title:
    paragraphs = [
        Paragraph(ParagraphProperties(defRPr=font), r=[RegularTextRun(font, one_line(each))])
        for each in filter(None, lines)
    ]
    return Title(Text(rich=RichText(p=paragraphs)), overlay=False)
