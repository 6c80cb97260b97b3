"""Box plots, in which a few extremes do not flatten the boxes but are still told of."""

from collections.abc import Callable, Sequence

import numpy as np

from core.arrays import Floats
from core.evaluate.statistics import Ordered
from core.formatting import count, number, shortened
from core.present.blocks import Action, Remark
from core.present.charts.axes import bulk, names_axis, number_axis, short_figure, stretched_axis
from core.present.charts.parts import Bars, Chart, Line, Points, series_colour
from core.present.charts.row_by_row import HANDFUL
from core.records import record

_MOST_OUTLIERS = 60  # of one box; more would only overprint
_UNEVEN = 25  # one box this many times another's length calls for a stretched scale
HOW_TO_READ = "A box holds the middle half of the rows; the line in it is the middle row."


@record(eq=False)
class Box:
    name: str
    ordered: Floats  # ascending, and not empty

    @property
    def marks(self) -> Floats:
        """Lower whisker, three quartiles, upper whisker."""
        values = self.ordered
        one_group = Ordered(values, np.array([0]), np.array([len(values)]))
        quartiles = [one_group.quantile(share)[0] for share in (0.25, 0.5, 0.75)]
        reach = 1.5 * (quartiles[2] - quartiles[0])
        low = values[np.searchsorted(values, quartiles[0] - reach)]
        high = values[np.searchsorted(values, quartiles[2] + reach, "right") - 1]
        return np.array([min(low, quartiles[0]), *quartiles, max(high, quartiles[2])])


def box_plot(
    title: str,
    label: str,
    boxes: Sequence[Box],
    *,
    say: Callable[[float], str],
    action: Callable[[int], Action],
    percent: bool,
) -> Chart:
    marks = np.array([box.marks for box in boxes])
    reach = 0.35 * float(marks.max() - marks.min())
    least, most = min(box.ordered[0] for box in boxes), max(box.ordered[-1] for box in boxes)
    low, high = min(max(least, marks.min() - reach), 0), max(min(most, marks.max() + reach), 0)
    if not reach:
        low, high = min(least, 0), max(most, 0)
    elif len(boxes) == 1 and len(boxes[0].ordered) <= HANDFUL:  # too few to call any an extreme
        low, high = min(low, *bulk(boxes[0].ordered)), max(high, *bulk(boxes[0].ordered))

    place: Callable[[Floats], Floats] = np.asarray
    axis = number_axis(label, float(low), float(high), percent=percent)
    tops = marks[:, 3][marks[:, 3] > 0]
    if low == 0 and len(tops) and high > _UNEVEN * np.quantile(tops, 0.2) and len(boxes) > 1:
        axis, place = stretched_axis(label, float(high), float(np.quantile(tops, 0.2)), percent)

    def tip(box: int) -> str:
        lower, first, middle, third, upper = map(say, marks[box].tolist())
        name = f"{boxes[box].name}: " if boxes[box].name else ""
        return (
            f"{name}{count(len(boxes[box].ordered), 'row')}\nMiddle row {middle}\n"
            f"Middle half {first} to {third}\nNearly all {lower} to {upper}"
        )

    ys, xs = -np.arange(len(boxes), dtype=float), place(marks)
    outliers = [
        _outliers(box.ordered, each, low, high) for box, each in zip(boxes, marks, strict=True)
    ]
    owners, far = (
        np.repeat(np.arange(len(boxes)), list(map(len, outliers))),
        np.concatenate(outliers),
    )
    half = 0.3 if len(boxes) > 1 else 0.2
    layers = (
        Line(xs[:, [0, 1, 3, 4]].ravel(), np.repeat(ys, 4), "segments", 1.2, colour="neutral"),
        Bars(
            xs[:, 1],
            xs[:, 3],
            ys - half,
            ys + half,
            pale=True,
            colour=series_colour(0),
            tip=tip,
            action=action,
        ),
        Line(
            np.repeat(xs[:, 2], 2),
            np.repeat(ys, 2) + np.tile([-half, half], len(ys)),
            "segments",
            colour="ink",
        ),
        Points(
            place(far),
            ys[owners],
            5,
            colour="neutral",
            tip=lambda point: say(far[point]),
            action=lambda point: action(int(owners[point])),
        ),
    )
    extremes = [_extremes(box.ordered, low, high, percent) for box in boxes]
    names = names_axis([shortened(box.name, 20) for box in boxes])
    return Chart(
        title,
        x=axis,
        y=names,
        layers=layers,
        caption=Remark(HOW_TO_READ),
        right=names_axis(extremes) if any(extremes) else None,
    )


def _outliers(ordered: Floats, marks: Floats, low: float, high: float) -> Floats:
    sides = []
    for start, stop in (
        (low, marks[0]),
        (np.nextafter(marks[4], np.inf), np.nextafter(high, np.inf)),
    ):
        side = ordered[np.searchsorted(ordered, start) : np.searchsorted(ordered, stop)]
        if len(side) > _MOST_OUTLIERS:
            side = np.unique(
                side[np.searchsorted(side, np.linspace(side[0], side[-1], _MOST_OUTLIERS))]
            )
        sides.append(side)
    return np.concatenate(sides)


def _extremes(ordered: Floats, low: float, high: float, percent: bool) -> str:
    beyond = int(
        np.searchsorted(ordered, low) + len(ordered) - np.searchsorted(ordered, high, "right")
    )
    least, most = (short_figure(each, percent) for each in ordered[[0, -1]])
    if ordered[0] < low and ordered[-1] > high:
        return f"{number(beyond)} more, from {least} to {most}"
    return f"{number(beyond)} more, to {least if ordered[0] < low else most}" if beyond else ""
