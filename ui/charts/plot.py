"""Draws a Chart with pyqtgraph."""

import html
from itertools import pairwise
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QGraphicsView

from core.present.charts.parts import Axis, Chart, Ticks
from ui.charts.items import items_for
from ui.charts.legend import Legend
from ui.theme import LIGHT, Theme

_ROW = 22  # pixels for each name down the side
_TICK_GAP = 7


def natural_height(chart: Chart) -> int:
    return max(64 + _ROW * chart.named_rows, 90) if chart.named_rows else 170


class Plot(pg.GraphicsView):  # type: ignore[misc]  # pyqtgraph has no type hints
    chart: Chart | None = None

    def __init__(self) -> None:
        super().__init__()
        self._theme, self._scene = LIGHT, self.scene()
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setInteractive(False)
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self._axes = {
            side: pg.AxisItem(side, linkView=self.box, maxTickLength=0)
            for side in ("left", "bottom", "right")
        }
        self._legend = Legend()
        for item in (*self._axes.values(), self.box, self._legend):
            self._scene.addItem(item)
        self._font = QFont(self.font())
        self._font.setPixelSize(11)

    def draw(self, chart: Chart, theme: Theme, pen_scale: float = 1.0) -> None:
        self.chart, self._theme = chart, theme
        self.setBackgroundBrush(theme.colour("surface"))
        self.box.clear()
        for marks in chart.layers:
            for item in items_for(marks, theme, pen_scale):
                self.box.addItem(item, ignoreBounds=True)
        self.box.setRange(
            xRange=(chart.x.low, chart.x.high), yRange=(chart.y.low, chart.y.high), padding=0
        )
        self.arrange(self.size())

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        """As vectors, at whatever resolution the painter has."""
        self.arrange(target.size().toSize())
        for item in self.box.addedItems + self.box.childGroup.childItems():
            if isinstance(item, pg.ScatterPlotItem):
                item.setExportMode(True, {"antialias": True})
        self._scene.prepareForPaint()
        self._scene.render(painter, target, self.sceneRect())

    def arrange(self, size: QSize) -> None:
        """Places the legend, the axes and the plot, leaving each the room that its text needs."""
        if (chart := self.chart) is None:
            return
        width, height = max(size.width(), 120), max(size.height(), 60)
        self.setSceneRect(0, 0, width, height)
        metrics = QFontMetrics(self._font)
        line = metrics.height()
        top = self._legend.arrange(chart.layers, width - 4, self._font, self._theme) + line // 2 + 2
        below = line + _TICK_GAP + (line + 4) * bool(chart.x.label)
        plot_height = height - top - below
        sides = {"left": chart.y, "right": chart.right}
        ticks = {
            side: []
            if axis is None
            else self._fitted(axis.ticks(max(plot_height // 32, 3)), 0.36 * width)
            for side, axis in sides.items()
        }
        left, right = (
            max((metrics.horizontalAdvance(text) for _, text in ticks[side]), default=0)
            + _TICK_GAP
            + 4
            for side in sides
        )
        left = max(left + (line + 6) * bool(chart.y.label), 22)
        right = max(right, 22)
        plot = QRectF(left, top, width - left - right, plot_height)
        self.box.setGeometry(plot)
        ticks["bottom"] = self._spaced(chart.x, plot.width(), 2 * min(left, right))
        places = {
            "left": QRectF(0, top, left, plot_height),
            "right": QRectF(plot.right(), top, right, plot_height),
            "bottom": QRectF(left, plot.bottom(), plot.width(), below),
        }
        gridded = "" if chart.x.names else "bottom" if chart.y.names else "left"
        for side, axis in {**sides, "bottom": chart.x}.items():
            self._dress(side, axis, ticks[side], places[side], side == gridded)

    def resizeEvent(self, event: Any) -> None:
        self.arrange(self.size())

    def wheelEvent(self, event: Any) -> None:
        event.ignore()  # so that the page scrolls

    def sizeHint(self) -> QSize:
        return QSize(200, 100)

    def _fitted(self, ticks: Ticks, width: float) -> Ticks:
        metrics = QFontMetrics(self._font)
        return [
            (at, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(width)))
            for at, text in ticks
        ]

    def _spaced(self, axis: Axis, width: float, overhang: float) -> Ticks:
        """The most ticks whose labels neither touch each other nor run off the ends."""
        metrics, scale = QFontMetrics(self._font), width / (axis.high - axis.low)
        for room in range(max(int(width) // 50, 2), 0, -1):
            ticks = [(at, text) for at, text in axis.ticks(room) if axis.low <= at <= axis.high]
            spans = [
                ((at - axis.low) * scale, metrics.horizontalAdvance(text) / 2) for at, text in ticks
            ]
            if all(b - a >= half_a + half_b + 12 for (a, half_a), (b, half_b) in pairwise(spans)):
                break
        inside = (
            -overhang / 2 <= x - half and x + half <= width + overhang / 2 for x, half in spans
        )
        return [tick for tick, fits in zip(ticks, inside, strict=True) if fits]

    def _dress(
        self, side: str, axis: Axis | None, ticks: Ticks, place: QRectF, gridded: bool
    ) -> None:
        item, colour = self._axes[side], self._theme.colour
        item.setVisible(axis is not None)
        if axis is None:
            return
        item.enableAutoSIPrefix(False)
        item.setStyle(
            tickFont=self._font,
            tickTextOffset=_TICK_GAP - 2,
            hideOverlappingLabels=False,
            autoExpandTextSpace=False,
        )
        item.setPen(colour("border", float(side == "bottom")))
        item.setTickPen(colour("grid"))
        item.setTextPen(colour("ink" if axis.names else "muted"))
        item.setGrid(255 * gridded or False)
        item.setTicks([ticks])
        item.label.setFont(self._font)
        item.setLabel(html.escape(axis.label) or None, color=self._theme.muted)
        if side == "bottom":
            item.setHeight(place.height())
        else:
            item.setWidth(place.width())
        item.setGeometry(place)
