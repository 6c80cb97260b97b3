"""The bridge from the budget's bottom line to the actual one."""

import numpy as np

from core.align import Statement
from core.arrays import Floats
from core.evaluate.analysis import Analysis
from core.evaluate.review.variance import Variance
from core.formatting import count, quoted, shortened
from core.present import wording
from core.present.blocks import Remark
from core.present.charts.axes import names_axis, number_axis
from core.present.charts.categories import CategoryChart, Trace
from core.present.charts.parts import Bars, Chart, Line, Marks

_MOST_STEPS = 8
_ROOM = 0.35  # of the steps' span, for the ends to stand on


def bridge(variance: Variance, analysis: Analysis) -> Chart | None:
    """Its steps add up, so there is none unless the bottom line's parts are known."""
    statement = variance.statement
    if (bottom := statement.bottom) is None or not statement.lines[bottom].terms:
        return None
    names, steps = _steps(variance, bottom)
    if not len(steps):
        return None
    start, plan = float(variance.forecast[bottom]), variance.rows.names[variance.place]
    levels = start + np.append(0, np.cumsum(steps))
    low, high, room = levels.min(), levels.max(), _ROOM * np.ptp(levels)
    floor = max(low - room, 0) if low > 0 else min(high + room, 0) if high < 0 else 0
    sense = statement.lines[bottom].sense
    good, bad = ("Favourable", "Unfavourable") if sense else ("Above", "Below")
    lefts, rights = (
        np.array([floor, *levels[:-1], floor]),
        np.array([start, *levels[1:], levels[-1]]),
    )
    moves = np.array([0, *steps, 0])
    is_good = moves * (sense.value if sense else 1) > 0
    sizes = np.array([start, *np.abs(steps), levels[-1]])
    traces = [
        Trace("", "neutral", np.where(moves == 0, sizes, np.nan)),
        Trace(good, "too_low", np.where(is_good, sizes, np.nan)),
        Trace(bad, "too_high", np.where((moves != 0) & ~is_good, sizes, np.nan)),
    ]
    names = [plan, *names, "Actual"]
    figures = [
        ("+" if move > 0 else "") + wording.amount(move or size, analysis)
        for move, size in zip(moves, sizes, strict=True)
    ]
    at = -np.arange(len(names), dtype=float)
    joins = Line(
        levels.repeat(2),
        np.column_stack([at[:-1], at[1:]]).ravel(),
        "segments",
        1.0,
        colour="neutral",
    )
    layers: list[Marks] = [joins]
    for each in traces:
        if len(own := np.flatnonzero(~np.isnan(each.values))):
            tips = [f"{names[place]}\n{figures[place]}" for place in own]
            layers.append(
                Bars(
                    lefts[own],
                    rights[own],
                    at[own] - 0.34,
                    at[own] + 0.34,
                    colour=each.colour,
                    name=each.name,
                    tip=tips.__getitem__,
                )
            )
    title = f"{statement.lines[bottom].name}: from {plan} to actual"
    caption = Remark(
        " ".join(
            filter(
                None,
                [
                    variance.name and f"{variance.name}.",
                    "The scale does not start at zero." if floor else "",
                ],
            )
        )
    )
    base = Trace("", "neutral", np.where(moves == 0, 0, np.minimum(lefts, rights)))
    return Chart(
        title,
        number_axis(analysis.unit, min(low, floor), max(high, floor)),
        names_axis([shortened(each, 48) for each in names]),
        tuple(layers),
        caption if caption.text else None,
        right=names_axis(figures),
        message=_message(statement, bottom, names[1:-1], steps, figures[1:-1]),
        plain=CategoryChart(
            kind="bridge",
            title=title,
            categories=names,
            traces=[base, *traces],
            caption=caption if caption.text else None,
            starts_at=float(floor),
            figures=figures,
        ),
    )


def _message(
    statement: Statement, bottom: int, names: list[str], steps: Floats, figures: list[str]
) -> str:
    """Of single lines, and not of the step that has all the small ones."""
    total, lines = statement.lines[bottom].name, {each.name for each in statement.lines}
    named = steps[[each in lines for each in names]]
    up, down = int(named.argmax()), int(named.argmin())
    parts = [
        f"{way} most by {quoted(names[at])} ({figures[at]})"
        for way, at, is_so in (("raised", up, named[up] > 0), ("lowered", down, named[down] < 0))
        if is_so
    ]
    return f"{'The total' if total == 'Total' else total} was {', and '.join(parts)}."


def _steps(variance: Variance, bottom: int) -> tuple[list[str], Floats]:
    """The largest in the sheet's order, and then the rest as one."""
    lines = variance.statement.lines
    moves = {
        at: sign * (np.nan_to_num(variance.actual[at]) - np.nan_to_num(variance.forecast[at]))
        for at, sign in variance.statement.parts_of(bottom).items()
        if variance.gap[at]
    }
    by_size = sorted((at for at in moves if moves[at]), key=lambda at: -abs(moves[at]))
    most = _MOST_STEPS + (len(by_size) == _MOST_STEPS + 1)
    named, rest = sorted(by_size[:most]), by_size[most:]
    names, steps = [lines[at].name for at in named], [moves[at] for at in named]
    if remainder := sum(moves[at] for at in rest):
        names, steps = [*names, count(len(rest), "other line")], [*steps, remainder]
    return names, np.array(steps, float)
