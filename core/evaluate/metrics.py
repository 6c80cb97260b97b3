"""Every metric, declared once. Cards, tables, help, rankings and exports all read this list."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from core.arrays import Floats
from core.evaluate.terms import Term
from core.records import record

Statistic = Literal["total", "mean", "median", "largest", "variation"]
Need = tuple[Statistic, Term]


@record(kw_only=True)
class Metric:
    """In the texts, {value} is the figure with its unit, {base} is "actual" (or "forecast", under
    the company's formula), and {direction} is "too low" or "too high"."""

    key: str
    name: str
    title: str  # in plain words
    formula: str  # A is the actual, F the forecast, e the error and {B} the base
    unit: Literal["data", "squared", "percent", "ratio"]
    best: Literal["low", "high", "zero", "target"]
    needs: tuple[Need, ...]  # of each group; the first one's rows are the metric's rows
    meaning: str
    good_for: str
    bad_for: str
    function: Callable[..., Floats] = lambda only: only
    also_called: tuple[str, ...] = ()
    undefined_when: str = "every {base} is zero"
    needs_series: bool = False
    per_item: bool = False
    adds_units: bool = True  # so it means nothing over rows in unlike units
    of_ranges: bool = False  # it scores the bounds, L and U, rather than the point forecast
    target: float = np.nan

    def shortfall(self, values: Floats) -> Floats:
        """Lower is better."""
        if self.best == "target":
            return np.abs(values - self.target)
        return {"low": values, "high": -values, "zero": np.abs(values)}[self.best]


_SHARE_OF_TOTAL: tuple[Need, ...] = (("total", "absolute_error"), ("total", "base"))
_NO_SCALE = "the actuals are too few, or never change"

METRICS = (
    Metric(
        key="MAE",
        name="Mean absolute error",
        title="Average miss",
        formula="average of |e|",
        unit="data",
        best="low",
        needs=(("mean", "absolute_error"),),
        meaning="On average the forecast was {value} away from the actual, above or below.",
        good_for="Saying how large a usual miss is, in your own units.",
        bad_for="Comparing things of different size: large ones always look worse.",
        also_called=("MAD",),
    ),
    Metric(
        key="RMSE",
        name="Root mean squared error",
        title="Big misses weigh more",
        formula="square root of the average of e²",
        unit="data",
        best="low",
        needs=(("mean", "squared_error"),),
        meaning="With large misses given extra weight, the forecast was off by {value}.",
        good_for="Cases where one large miss hurts more than several small ones.",
        bad_for="Data with a few freak rows, which can decide it alone.",
        function=np.sqrt,
    ),
    Metric(
        key="MSE",
        name="Mean squared error",
        title="Average squared miss",
        formula="average of e²",
        unit="squared",
        best="low",
        needs=(("mean", "squared_error"),),
        meaning="Each miss multiplied by itself averages {value}. This is in squared units.",
        good_for="Comparing forecasts of the same data when large misses matter most.",
        bad_for="Reading on its own, since squared units mean little. RMSE undoes the squaring.",
        also_called=("MSD",),
    ),
    Metric(
        key="MAPE",
        name="Mean absolute percentage error",
        title="Average % miss",
        formula="average of 100 × |e| ÷ |{B}|",
        unit="percent",
        best="low",
        needs=(("mean", "absolute_percent_error"),),
        meaning="On an average row the forecast missed by {value} of that row’s {base}.",
        good_for="Comparing things of different size, when none is near zero.",
        bad_for="Small or zero actuals, which blow it up. It favours forecasts that run low.",
        adds_units=False,
    ),
    Metric(
        key="WAPE",
        name="Weighted absolute percentage error",
        title="Total % miss",
        formula="100 × sum of |e| ÷ sum of |{B}|",
        unit="percent",
        best="low",
        needs=_SHARE_OF_TOTAL,
        meaning="All the misses added up come to {value} of all the {base}s added up.",
        good_for="One percentage for many items, even with zeros. Large items count for more.",
        bad_for="Noticing small items that are badly forecast.",
        function=lambda errors, bases: 100 * errors / bases,
    ),
    Metric(
        key="Bias",
        name="Bias",
        title="Lean, high or low",
        formula="100 × sum of e ÷ sum of |{B}|",
        unit="percent",
        best="zero",
        needs=(("total", "error"), ("total", "base")),
        meaning="In total the forecast was {value} {direction}.",
        good_for="Finding a steady lean, which is the easiest error to put right.",
        bad_for="Judging accuracy: large misses in both directions cancel out.",
        function=lambda errors, bases: 100 * errors / bases,
    ),
    Metric(
        key="Accuracy",
        name="Forecast accuracy",
        title="100% less the total miss",
        formula="100 − WAPE, and never below 0",
        unit="percent",
        best="high",
        needs=_SHARE_OF_TOTAL,
        meaning="Taking the total miss away from 100% leaves {value}.",
        good_for="Reports in which higher should mean better.",
        bad_for="Very poor forecasts, which all show 0%.",
        function=lambda errors, bases: np.where(
            bases > 0, np.maximum(0, 100 - 100 * errors / bases), np.nan
        ),
    ),
    Metric(
        key="ME",
        name="Mean error",
        title="Average lean",
        formula="average of e",
        unit="data",
        best="zero",
        needs=(("mean", "error"),),
        meaning="On average the forecast was {value} {direction}.",
        good_for="Saying how large a lean is, in your own units.",
        bad_for="Judging accuracy: misses in both directions cancel out.",
    ),
    Metric(
        key="MPE",
        name="Mean percentage error",
        title="Average % lean",
        formula="average of 100 × e ÷ |{B}|",
        unit="percent",
        best="zero",
        needs=(("mean", "percent_error"),),
        meaning="On an average row the forecast was {value} {direction}.",
        good_for="A lean in which small and large rows count the same.",
        bad_for="Small actuals, which blow it up.",
        adds_units=False,
    ),
    Metric(
        key="MdAE",
        name="Median absolute error",
        title="Middle miss",
        formula="middle value of |e|",
        unit="data",
        best="low",
        needs=(("median", "absolute_error"),),
        meaning="Half of the rows were missed by {value} or less.",
        good_for="A usual miss that freak rows cannot move.",
        bad_for="Noticing large misses: it ignores them.",
    ),
    Metric(
        key="MdAPE",
        name="Median absolute percentage error",
        title="Middle % miss",
        formula="middle value of 100 × |e| ÷ |{B}|",
        unit="percent",
        best="low",
        needs=(("median", "absolute_percent_error"),),
        meaning="Half of the rows were missed by {value} or less.",
        good_for="A usual percentage that near-zero actuals cannot blow up.",
        bad_for="Noticing large misses: it ignores them.",
        adds_units=False,
    ),
    Metric(
        key="sMAPE",
        name="Symmetric mean absolute percentage error",
        title="Symmetric % miss",
        formula="average of 200 × |e| ÷ (|A| + |F|)",
        unit="percent",
        best="low",
        needs=(("mean", "symmetric_percent_error"),),
        meaning="Against the midpoint of actual and forecast, the average miss was {value}.",
        good_for="Comparing with forecasting competitions. It never passes 200%.",
        bad_for="Rows with a zero, which score 200% however small the miss.",
        adds_units=False,
    ),
    Metric(
        key="MaxAE",
        name="Largest absolute error",
        title="Worst miss",
        formula="largest |e|",
        unit="data",
        best="low",
        needs=(("largest", "absolute_error"),),
        meaning="The worst single miss was {value}.",
        good_for="Planning for the worst case.",
        bad_for="Judging a forecast as a whole: it looks at one row.",
    ),
    Metric(
        key="R2",
        name="R squared",
        title="Variation explained",
        formula="1 − sum of e² ÷ sum of (A − average A)²",
        unit="ratio",
        best="high",
        needs=(("total", "squared_error"), ("variation", "actual")),
        meaning="It scores {value}, where 1 is perfect and 0 is no better than the average actual.",
        good_for="Seeing whether the forecast follows the ups and downs.",
        bad_for="Many items at once: telling large from small is enough to score well.",
        function=lambda errors, variation: 1 - errors / variation,
        undefined_when="the actuals never change",
    ),
    Metric(
        key="MASE",
        name="Mean absolute scaled error",
        title="Miss against usual change",
        formula="average of |e| ÷ the item’s average change between periods",
        unit="ratio",
        best="low",
        needs=(("mean", "scaled_error"),),
        meaning="The average miss was {value} times the usual change from one period to the next.",
        good_for="Comparing items of any size, with zeros or without.",
        bad_for="Short or flat series, whose usual change is unreliable.",
        undefined_when=_NO_SCALE,
        needs_series=True,
        adds_units=False,
    ),
    Metric(
        key="RMSSE",
        name="Root mean squared scaled error",
        title="Scaled, big misses weigh more",
        formula="square root of the average of e² ÷ the item’s average squared change",
        unit="ratio",
        best="low",
        needs=(("mean", "scaled_squared_error"),),
        meaning=(
            "With large misses given extra weight, the miss was {value} times the usual change."
        ),
        good_for="Items that sell only now and then.",
        bad_for="Short or flat series, whose usual change is unreliable.",
        function=np.sqrt,
        undefined_when=_NO_SCALE,
        needs_series=True,
        adds_units=False,
    ),
    Metric(
        key="TS",
        name="Tracking signal",
        title="Built-up lean",
        formula="sum of e ÷ MAE, for one item",
        unit="ratio",
        best="zero",
        needs=(("total", "error"), ("mean", "absolute_error")),
        meaning="In total the forecast was {direction} by {value} times the average miss.",
        good_for="A hint that one item keeps missing the same way.",
        bad_for="Verdicts: over 12 periods, a third of unbiased forecasts end beyond ±4.",
        function=lambda errors, mean_miss: errors / mean_miss,
        undefined_when="there is no error at all",
        needs_series=True,
        per_item=True,
    ),
)
BY_KEY = {metric.key: metric for metric in METRICS}
HEADLINE = METRICS[:6]
