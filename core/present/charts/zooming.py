"""A stretch of the time axis that was zoomed in on: its rows, its score, and how to keep it."""

import math
from functools import cached_property

import numpy as np

from core.align import end_at
from core.arrays import Flags
from core.evaluate.analysis import Analysis
from core.evaluate.metrics import BY_KEY
from core.formatting import count, listed, sentence_case
from core.present import wording
from core.present.blocks import Link, Remark, RowPick, ZoomTo
from core.problems import Answer
from core.records import record
from core.setup import Change
from core.table import Grouping, Periods
from core.view import Zoom


@record(eq=False)
class Stretch:
    analysis: Analysis
    zoom: Zoom
    periods: Periods  # of the scored rows, as finely as they have them

    @cached_property
    def inside(self) -> Flags:
        """For each scored row."""
        return _inside(self.periods, self.zoom)

    @property
    def narrows(self) -> bool:
        return bool(0 < self.inside.sum() < np.count_nonzero(self.periods.codes >= 0))

    def remark(self, forecast: int | None) -> Remark:
        analysis, sides = self.analysis, Grouping(self.inside.astype(np.int8), 2)
        metrics = [BY_KEY[key] for key in (["MAPE"] if analysis.unlike_units else ["MAE", "WAPE"])]
        scores = [
            f"{each.key} {wording.figure(each, value, analysis.unit)}"
            for each in metrics
            if forecast is not None
            and not math.isnan(value := analysis.group_scores(each, forecast, sides)[1])
        ]
        rows = count(int(sides.sizes[1]), "sum" if analysis.rows.before_summing else "row")
        pick = RowPick("in the stretch", lambda: analysis.rows.positions[self.inside])
        links = [Link("Show the rows", pick), Link("Zoom out", ZoomTo(None))]
        if answer := self._as_a_filter():
            links.insert(0, Link.to(answer))
        return Remark(f"{sentence_case(self._name)}: {listed([rows, *scores])}.", tuple(links))

    @property
    def _name(self) -> str:
        codes = self.periods.codes[self.inside]
        span = self.periods.span_name(codes.min(), codes.max())
        return f"{self.zoom.axis} {span}" if self.periods.are_numbered else span

    def _as_a_filter(self) -> Answer | None:
        """In the sheet's own periods. An end that was not moved stays open for later rows."""
        rows = self.analysis.rows
        periods = rows.source.periods
        if periods is None:  # the axis has the rows' numbers, unless those are out of order
            periods = self.periods
            if not np.array_equal(
                periods.points, rows.source.table.row_numbers[rows.source.scored]
            ):
                return None
        elif rows.before_summing and periods.points.dtype.kind == "O":
            return None
        codes = periods.codes[_inside(periods, self.zoom)]
        if not len(codes):
            return None
        ends = (("since", self.zoom.start, codes.min()), ("until", self.zoom.stop, codes.max()))
        changes = (
            Change(end, end_at(periods, code)) for end, at, code in ends if math.isfinite(at)
        )
        return Answer("Score just this stretch", tuple(changes))


def _inside(periods: Periods, zoom: Zoom) -> Flags:
    places = periods.seconds
    return periods.for_each_row((places >= zoom.start) & (places < zoom.stop), False)
