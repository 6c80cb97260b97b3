"""Every choice that shapes a result. None always means "guess it"; columns go by name."""

from dataclasses import dataclass, fields
from typing import Literal

DecimalMark = Literal[".", ","]
DateOrder = Literal["day-first", "month-first"]
Layout = Literal["plain", "across", "scenario", "pairs"]
Duplicates = Literal["sum", "first"]

# For a choice that would otherwise be guessed: "there is no such column or sheet".
NONE = ""


@dataclass(frozen=True)
class Filter:
    """Keep the rows whose label is one of `values` or, with `exclude`, none of them."""

    column: str
    values: tuple[str, ...]
    exclude: bool = False


@dataclass(frozen=True)
class Setup:
    # How to read
    sheet: str | None = None
    header_row: int | None = None  # 0: the sheet has no headings
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    separator: str | None = None
    encoding: str | None = None
    keep_totals: bool = False
    layout: Layout | None = None

    # Forecasts kept apart from the actuals
    forecast_file: str | None = None
    forecast_sheet: str | None = None
    forecast_decimal: DecimalMark | None = None
    forecast_dates: DateOrder | None = None
    unmatched: Literal["skip", "zero"] | None = None
    duplicates: Duplicates | None = None

    # Columns
    actual: str | None = None
    forecasts: tuple[str, ...] = ()
    time: str | None = None
    item: tuple[str, ...] | None = None
    made: str | None = None
    lag_column: str | None = None
    weight: str | None = None
    same_units: bool = False

    # Which rows, and how they are summed and grouped
    where: tuple[Filter, ...] = ()
    focus: tuple[Filter, ...] = ()  # the group drilled into
    since: str | None = None  # ISO days, both included
    until: str | None = None
    lag: int | None = None
    skip_closed: bool = False
    level: tuple[str, ...] = ()
    by: tuple[str, ...] = ()

    # Metrics, and the company's formula
    metrics: tuple[str, ...] | None = None
    season: int = 1
    sign: Literal["actual-minus-forecast", "forecast-minus-actual"] = "actual-minus-forecast"
    percent_of: Literal["actual", "forecast"] = "actual"
    average: Literal["rows", "items"] = "rows"
    blanks: Literal["skip", "zero"] = "skip"
    zero_actuals: Literal["skip", "absolute"] = "skip"

    def only(self, *names: str) -> "Setup":
        """These choices alone, with the rest at their defaults."""
        return Setup(**{name: getattr(self, name) for name in names})

    def without(self, *names: str) -> "Setup":
        return self.only(*(field.name for field in fields(self) if field.name not in names))


READING = ("header_row", "decimal", "dates", "separator", "encoding", "keep_totals")
# Choices that name columns or labels, and so mean nothing once the sheet is read another way.
ABOUT_COLUMNS = (
    *("actual", "forecasts", "time", "item", "made", "lag_column", "weight"),
    *("where", "focus", "since", "until", "lag", "level", "by", "unmatched", "duplicates"),
)
