"""Why WAPE moved: the points of each group, and of each item, which add up to the move."""

from dataclasses import replace

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.groups import Groups
from core.evaluate.review.change import WapeChange
from core.formatting import count, fixed, percent, quoted
from core.present.blocks import Remark
from core.present.charts.categories import CategoryChart, Trace, chart_of
from core.present.charts.parts import Chart

_MOST_NAMED = 8
_NOTICEABLE = 0.05  # points


def change_sentence(change: WapeChange, groups: Groups | None) -> str:
    before, now = change.wapes
    earlier = change.recent.in_words(change.length, change.length)
    if abs(now - before) < _NOTICEABLE:
        return f"WAPE was {percent(now)}, as in {earlier}."
    way = "rose" if now > before else "fell"
    text = f"WAPE {way} to {percent(now)}, from {percent(before)} in {earlier}."
    if groups is None or len(groups) < 2:
        return text
    points = change.points(groups.grouping) * np.sign(now - before)
    most = int(points.argmax())
    verb = "raised" if now > before else "lowered"  # another may have moved it further, against it
    size = _points(points[most], signed=False)
    return f"{text} {quoted(groups.name(most))} {verb} it most, by {size}."


def by_group(change: WapeChange, groups: Groups | None) -> Chart | None:
    if groups is None or len(groups) < 2:
        return None
    points = change.points(groups.grouping)
    names, shown = _largest(groups, points, np.ones(len(groups), bool), "other")
    sentence = change_sentence(change, groups)
    chart = _chart(f"What changed, by {groups.title}", names, shown, sentence)
    return replace(chart, message=sentence)


def by_item(change: WapeChange, groups: Groups | None) -> Chart | None:
    """New and discontinued items apart, since they did not get better or worse."""
    items = change.recent.analysis.items
    if len(items) < 2 or (groups is not None and len(groups) == len(items)):
        return None
    points, (new, gone) = change.points(items.grouping), change.arrivals(items.grouping)
    names, shown = _largest(items, points, ~new & ~gone, "other item")
    for which, noun in ((new, "new item"), (gone, "discontinued item")):
        if which.any():
            names, shown = (
                [*names, count(int(which.sum()), noun)],
                np.append(shown, points[which].sum()),
            )
    before, now = change.wapes
    return _chart(
        "What changed, by item",
        names,
        shown,
        f"The bars add up to the change of {_points(now - before)}.",
    )


def _largest(groups: Groups, points: Floats, among: Flags, noun: str) -> tuple[list[str], Floats]:
    places = np.flatnonzero(among)
    places = places[np.argsort(-np.abs(points[places]), kind="stable")]
    named, rest = np.split(places, [_MOST_NAMED + (len(places) == _MOST_NAMED + 1)])
    named = named[np.argsort(-points[named], kind="stable")]
    names = [groups.name(each) for each in named.tolist()]
    if not len(rest):
        return names, points[named]
    return [*names, count(len(rest), noun)], np.append(points[named], points[rest].sum())


def _chart(title: str, names: list[str], points: Floats, caption: str) -> Chart:
    traces = [
        Trace("Worse", "too_high", np.where(points > 0, points, np.nan)),
        Trace("Better", "too_low", np.where(points <= 0, points, np.nan)),
    ]
    shown = CategoryChart(
        kind="bars",
        title=title,
        categories=names,
        traces=[each for each in traces if not np.isnan(each.values).all()],
        value_label="Points of WAPE",
        caption=Remark(caption),
    )
    return chart_of(shown, say=lambda value: _points(value).split()[0])


def _points(value: float, signed: bool = True) -> str:
    text = fixed(value, 1 if abs(value) >= 1 else 2)
    return f"{'+' if signed and value > 0 else ''}{text} points"
