"""The choices about a forecast's bounds and quantiles."""

from core.records import record


@record
class Ranges:
    lower: str | None = None  # NONE: the forecasts have no ranges
    upper: str | None = None
    range_level: float | None = None  # in percent, for bounds whose headings do not say
    quantile_column: str | None = None  # says which quantile each row holds
    main_range: float | None = None  # the level that tables and charts show, of several
