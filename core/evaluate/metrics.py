"""Every metric, declared once. Cards, tables, help, rankings and exports all read this list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.arrays import Floats
from core.evaluate.terms import Term
from core.formatting import listed, quoted
from core.problems import Question

Statistic = Literal["total", "mean", "median", "largest", "variation"]
Need = tuple[Statistic, Term]


@dataclass(frozen=True)
class Metric:
    """In the texts, {value} is the figure with its unit, {base} is "actual" (or "forecast", under
    the company's formula), and {direction} is "too low" or "too high"."""

    key: str
    name: str
    title: str  # in plain words
    formula: str  # A is the actual, F the forecast, e the error and {B} the base
    unit: Literal["data", "squared", "percent", "ratio"]
    best: Literal["low", "high", "zero"]
    needs: tuple[Need, ...]  # of each group; the first one's rows are the metric's rows
    meaning: str
    good_for: str
    bad_for: str
    function: Callable[..., Floats] = lambda only: only
    undefined_when: str = "every {base} is zero"
    needs_series: bool = False
    per_item: bool = False
    adds_units: bool = True  # so it means nothing over rows in unlike units

    def shortfall(self, values: Floats) -> Floats:
        """Lower is better."""
        return {"low": values, "high": -values, "zero": np.abs(values)}[self.best]


_SHARE_OF_TOTAL: tuple[Need, ...] = (("total", "absolute_error"), ("total", "base"))
_NO_SCALE = "the actuals are too few, or never change"

METRICS = (
    Metric(
        "MAE",
        "Mean absolute error",
        "Average miss",
        "average of |e|",
        "data",
        "low",
        (("mean", "absolute_error"),),
        "On average the forecast was {value} away from the actual, above or below.",
        "Saying how large a usual miss is, in your own units. It is also called MAD.",
        "Comparing things of different size: large ones always look worse.",
    ),
    Metric(
        "RMSE",
        "Root mean squared error",
        "Big misses weigh more",
        "square root of the average of e²",
        "data",
        "low",
        (("mean", "squared_error"),),
        "With large misses given extra weight, the forecast was off by {value}.",
        "Cases where one large miss hurts more than several small ones.",
        "Data with a few freak rows, which can decide it alone.",
        np.sqrt,
    ),
    Metric(
        "MSE",
        "Mean squared error",
        "Average squared miss",
        "average of e²",
        "squared",
        "low",
        (("mean", "squared_error"),),
        "Each miss multiplied by itself averages {value}. This is in squared units.",
        "Comparing forecasts of the same data when large misses matter most.",
        "Reading on its own, since squared units mean little. RMSE undoes the squaring.",
    ),
    Metric(
        "MAPE",
        "Mean absolute percentage error",
        "Average % miss",
        "average of 100 × |e| ÷ |{B}|",
        "percent",
        "low",
        (("mean", "absolute_percent_error"),),
        "On an average row the forecast missed by {value} of that row’s {base}.",
        "Comparing things of different size, when none is near zero.",
        "Small or zero actuals, which blow it up. It favours forecasts that run low.",
        adds_units=False,
    ),
    Metric(
        "WAPE",
        "Weighted absolute percentage error",
        "Total % miss",
        "100 × sum of |e| ÷ sum of |{B}|",
        "percent",
        "low",
        _SHARE_OF_TOTAL,
        "All the misses added up come to {value} of all the {base}s added up.",
        "One percentage for many items, even with zeros. Large items count for more.",
        "Noticing small items that are badly forecast.",
        lambda errors, bases: 100 * errors / bases,
    ),
    Metric(
        "Bias",
        "Bias",
        "Lean, high or low",
        "100 × sum of e ÷ sum of |{B}|",
        "percent",
        "zero",
        (("total", "error"), ("total", "base")),
        "In total the forecast was {value} {direction}.",
        "Finding a steady lean, which is the easiest error to put right.",
        "Judging accuracy: large misses in both directions cancel out.",
        lambda errors, bases: 100 * errors / bases,
    ),
    Metric(
        "Accuracy",
        "Forecast accuracy",
        "100% less the total miss",
        "100 − WAPE, and never below 0",
        "percent",
        "high",
        _SHARE_OF_TOTAL,
        "Taking the total miss away from 100% leaves {value}.",
        "Reports in which higher should mean better.",
        "Very poor forecasts, which all show 0%.",
        lambda errors, bases: np.where(
            bases > 0, np.maximum(0, 100 - 100 * errors / bases), np.nan
        ),
    ),
    Metric(
        "ME",
        "Mean error",
        "Average lean",
        "average of e",
        "data",
        "zero",
        (("mean", "error"),),
        "On average the forecast was {value} {direction}.",
        "Saying how large a lean is, in your own units.",
        "Judging accuracy: misses in both directions cancel out.",
    ),
    Metric(
        "MPE",
        "Mean percentage error",
        "Average % lean",
        "average of 100 × e ÷ |{B}|",
        "percent",
        "zero",
        (("mean", "percent_error"),),
        "On an average row the forecast was {value} {direction}.",
        "A lean in which small and large rows count the same.",
        "Small actuals, which blow it up.",
        adds_units=False,
    ),
    Metric(
        "MdAE",
        "Median absolute error",
        "Middle miss",
        "middle value of |e|",
        "data",
        "low",
        (("median", "absolute_error"),),
        "Half of the rows were missed by {value} or less.",
        "A usual miss that freak rows cannot move.",
        "Noticing large misses: it ignores them.",
    ),
    Metric(
        "MdAPE",
        "Median absolute percentage error",
        "Middle % miss",
        "middle value of 100 × |e| ÷ |{B}|",
        "percent",
        "low",
        (("median", "absolute_percent_error"),),
        "Half of the rows were missed by {value} or less.",
        "A usual percentage that near-zero actuals cannot blow up.",
        "Noticing large misses: it ignores them.",
        adds_units=False,
    ),
    Metric(
        "sMAPE",
        "Symmetric mean absolute percentage error",
        "Symmetric % miss",
        "average of 200 × |e| ÷ (|A| + |F|)",
        "percent",
        "low",
        (("mean", "symmetric_percent_error"),),
        "Against the midpoint of actual and forecast, the average miss was {value}.",
        "Comparing with forecasting competitions. It never passes 200%.",
        "Rows with a zero, which score 200% however small the miss.",
        adds_units=False,
    ),
    Metric(
        "MaxAE",
        "Largest absolute error",
        "Worst miss",
        "largest |e|",
        "data",
        "low",
        (("largest", "absolute_error"),),
        "The worst single miss was {value}.",
        "Planning for the worst case.",
        "Judging a forecast as a whole: it looks at one row.",
    ),
    Metric(
        "R2",
        "R squared",
        "Variation explained",
        "1 − sum of e² ÷ sum of (A − average A)²",
        "ratio",
        "high",
        (("total", "squared_error"), ("variation", "actual")),
        "It scores {value}, where 1 is perfect and 0 is no better than the average actual.",
        "Seeing whether the forecast follows the ups and downs.",
        "Many items at once: telling large from small is enough to score well.",
        lambda errors, variation: 1 - errors / variation,
        undefined_when="the actuals never change",
    ),
    Metric(
        "MASE",
        "Mean absolute scaled error",
        "Miss against usual change",
        "average of |e| ÷ the item’s average change between periods",
        "ratio",
        "low",
        (("mean", "scaled_error"),),
        "The average miss was {value} times the usual change from one period to the next.",
        "Comparing items of any size, with zeros or without.",
        "Short or flat series, whose usual change is unreliable.",
        undefined_when=_NO_SCALE,
        needs_series=True,
        adds_units=False,
    ),
    Metric(
        "RMSSE",
        "Root mean squared scaled error",
        "Scaled, big misses weigh more",
        "square root of the average of e² ÷ the item’s average squared change",
        "ratio",
        "low",
        (("mean", "scaled_squared_error"),),
        "With large misses given extra weight, the miss was {value} times the usual change.",
        "Items that sell only now and then.",
        "Short or flat series, whose usual change is unreliable.",
        np.sqrt,
        undefined_when=_NO_SCALE,
        needs_series=True,
        adds_units=False,
    ),
    Metric(
        "TS",
        "Tracking signal",
        "Built-up lean",
        "sum of e ÷ MAE, for one item",
        "ratio",
        "zero",
        (("total", "error"), ("mean", "absolute_error")),
        "The errors add up to {value} average misses, {direction}.",
        "A hint that one item keeps missing the same way.",
        "Verdicts: over 12 periods, a third of unbiased forecasts end beyond ±4.",
        lambda errors, mean_miss: errors / mean_miss,
        undefined_when="there is no error at all",
        needs_series=True,
        per_item=True,
    ),
)
BY_KEY = {metric.key: metric for metric in METRICS}
HEADLINE = METRICS[:6]


def metrics_named(keys: tuple[str, ...] | None, default: tuple[Metric, ...]) -> tuple[Metric, ...]:
    if not keys:
        return default
    known = {metric.key.casefold(): metric for metric in METRICS}
    for key in keys:
        if key.casefold() not in known:
            advice = f"The metrics are {listed(list(BY_KEY), most=len(METRICS))}."
            raise Question(f"There is no metric called {quoted(key)}.", advice, "metrics")
    return tuple(dict.fromkeys(known[key.casefold()] for key in keys))
