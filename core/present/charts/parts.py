"""What a chart is made of. Colours are keys; whoever draws the chart gives them values."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NewType

from core.arrays import Floats
from core.present.blocks import Action, Picker, Remark
from core.records import record

if TYPE_CHECKING:
    from core.present.charts.categories import CategoryChart

SeriesColour = NewType("SeriesColour", int)  # a place in the palette that tells forecasts apart
Colour = Literal["ink", "neutral", "too_low", "too_high", "mean"] | SeriesColour
Ticks = list[tuple[float, str]]
LineStyle = Literal["solid", "dashed", "with_points", "segments"]
_MOST_EQUAL_LINES = 3


@record(eq=False)
class Axis:
    label: str
    low: float
    high: float
    ticks: Callable[[int], Ticks]  # given how many there is room for
    names: bool = False  # every tick is a name, and all must show
    # For a chart that is made again from its figures, as on a slide: what places along it mean.
    figures_at: Callable[[Floats], Floats] | None = None
    name_at: Callable[[float], str] | None = None
    percent: bool = False


@record(eq=False, kw_only=True)
class Marks:
    colour: Colour
    name: str = ""  # for the legend
    tip: Callable[[int], str] | None = None
    action: Callable[[int], Action] | None = None


@record(eq=False)
class Bars(Marks):
    left: Floats
    right: Floats
    bottom: Floats
    top: Floats
    pale: bool = False


@record(eq=False, kw_only=True)
class Tiles(Bars):
    """The cells of a heat map."""

    strength: Floats  # 0–1
    texts: list[str]


@record(eq=False)
class Line(Marks):
    x: Floats
    y: Floats
    style: LineStyle = "solid"
    width: float = 2.0
    faint: bool = False  # it recedes behind the others


@record(eq=False)
class Band(Marks):
    """The area between two lines."""

    x: Floats
    low: Floats
    high: Floats


@record(eq=False)
class Points(Marks):
    x: Floats
    y: Floats
    size: float = 7.0
    strength: Floats | None = None  # 0–1: how solid each is


@record(eq=False)
class Rule(Marks):
    """A line right across the chart."""

    at: float
    upright: bool
    dashed: bool = False


@record(eq=False)
class Chart:
    title: str
    x: Axis
    y: Axis
    layers: tuple[Marks, ...]
    caption: Remark | None = None
    right: Axis | None = None
    pickers: tuple[Picker, ...] = ()
    small: bool = False  # it illustrates a sentence
    on_drag: Callable[[float, float], Action | None] | None = None  # given two places along x
    message: str = ""  # what it shows, in a sentence: the title of its slide
    plain: "CategoryChart | None" = None  # the same, as spreadsheets and slides take it

    @property
    def named_rows(self) -> int:
        return len(self.y.ticks(0)) if self.y.names else 0


def one_standing_out(lines: list[Line], chosen: int) -> list[Line]:
    """Among more lines than the eye can follow, the others recede."""
    if len(lines) <= _MOST_EQUAL_LINES:
        return lines
    return [
        replace(line, width=2.6)
        if place == chosen
        else replace(line, style="solid", width=1.0, faint=True)
        for place, line in enumerate(lines)
    ]


def series_colour(place: int) -> SeriesColour:
    return SeriesColour(place)
