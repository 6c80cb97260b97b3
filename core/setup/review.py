"""The choices of a monthly review: the scorecard's, and the variance report's."""

from typing import Literal

from core.records import record


@record
class Review:
    scorecard: Literal["WAPE", "Accuracy"] = "WAPE"
    target: float | None = None  # the WAPE to stay within, in percent

    line_column: str | None = None  # names the lines of a statement; NONE: there is none
    income: tuple[str, ...] = ()  # lines, by name
    costs: tuple[str, ...] = ()
    flag_amount: float | None = None  # a variance stands out beyond both of these
    flag_percent: float | None = None
