"""The choices that follow reading. Each step takes its own part, which is also its cache key."""

from typing import Literal

from core.records import record
from core.setup.inputs import RowKey

Signs = Literal["keep", "flip-actuals", "flip-forecasts", "ignore"]
PlaceholderZeros = Literal["skip", "keep"]

# For a choice that would otherwise be guessed: "there is no such column".
NONE = ""


@record
class Filter:
    """Keep the rows whose label is one of `values` or, with `exclude`, none of them."""

    column: str
    values: tuple[str, ...]
    exclude: bool = False


@record
class ChosenColumns:
    actual: str | None = None
    forecasts: tuple[str, ...] = ()
    time: str | None = None
    made: str | None = None
    lag_column: str | None = None
    weight: str | None = None
    same_units: bool = False


@record
class Comparing:
    """What it takes to set like against like."""

    times: float | None = None  # what the forecasts are multiplied by, to be in the actual's unit
    signs: Signs | None = None
    missing: tuple[float, ...] | None = None  # numbers that stand for no figure, such as -99
    placeholder_zeros: PlaceholderZeros | None = None  # the last actuals, and the first forecasts


@record
class Scope:
    """Which rows are scored."""

    where: tuple[Filter, ...] = ()
    focus: tuple[Filter, ...] = ()  # the group drilled into
    since: str | None = None  # both included; core/align/stretch.py says how they are written
    until: str | None = None
    last: int | None = None  # periods, counted back from the last that has actuals
    lag: int | None = None
    left_out: tuple[RowKey, ...] = ()  # rows of a reshaped or matched table, picked by the user
    skip_closed: bool | None = None  # None: only a forecast's first periods, beyond doubt
    unmatched: Literal["skip", "zero"] | None = None
    blanks: Literal["skip", "zero"] | None = None  # None: skip, unless that must be asked
    scored_on: Literal["shared", "own"] = "shared"  # the rows that all forecasts cover, or not


@record
class Breakdown:
    level: tuple[str, ...] = ()  # summed to, before scoring
    by: tuple[str, ...] = ()  # grouped by, after it


@record
class LookBack:
    """What scaled errors and naive forecasts look back over."""

    item: tuple[str, ...] | None = None
    season: int = 1
    ahead: int | None = None  # how many periods ahead the forecasts were made, where no lag says


@record
class Formula:
    """The company's own way of working out the metrics."""

    sign: Literal["actual-minus-forecast", "forecast-minus-actual"] = "actual-minus-forecast"
    percent_of: Literal["actual", "forecast"] = "actual"
    average: Literal["rows", "items"] = "rows"
    zero_actuals: Literal["skip", "absolute"] = "skip"
