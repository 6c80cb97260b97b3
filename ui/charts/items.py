"""Each kind of mark as pyqtgraph items."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from core.arrays import Floats
from core.present.charts.parts import Bars, Line, Marks, Points, Rule
from ui.theme import Theme

_SHADES = 4  # one item for each, since a brush for each point is slow


def items_for(marks: Marks, theme: Theme, pen_scale: float) -> Iterator[Any]:
    colour = theme.colour(marks.colour)

    def pen(width: float, dashed: bool = False) -> Any:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return pg.mkPen(colour, width=width * pen_scale, style=style)

    if isinstance(marks, Bars) and len(marks.left):
        yield pg.BarGraphItem(
            x0=marks.left,
            x1=marks.right,
            y0=marks.bottom,
            y1=marks.top,
            brush=theme.colour(marks.colour, 0.3 if marks.pale else 0.92),
            pen=pen(1) if marks.pale else pg.mkPen(None),
        )
    elif isinstance(marks, Line):
        connect = "pairs" if marks.style == "segments" else "finite"
        line = pen(marks.width, marks.style == "dashed")
        yield pg.PlotCurveItem(marks.x, marks.y, pen=line, connect=connect, antialias=True)
        if marks.style == "with points":
            yield _dots(marks.x, marks.y, 6, colour)
    elif isinstance(marks, Points):
        strength = np.full(len(marks.x), 1.0) if marks.strength is None else marks.strength
        shades = np.ceil(strength * _SHADES) / _SHADES
        for shade in np.unique(shades):
            chosen = shades == shade
            yield _dots(
                marks.x[chosen],
                marks.y[chosen],
                marks.size,
                theme.colour(marks.colour, 0.85 * shade),
            )
    elif isinstance(marks, Rule):
        yield pg.InfiniteLine(
            marks.at, 90 if marks.upright else 0, pen(1.6 if marks.dashed else 1, marks.dashed)
        )


def _dots(x: Floats, y: Floats, size: float, colour: QColor) -> Any:
    known = np.isfinite(y)
    return pg.ScatterPlotItem(x[known], y[known], size=size, brush=colour, pen=None, antialias=True)
