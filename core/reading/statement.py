"""The rows of a statement that are worked out from others, and how."""

from enum import Enum

from core.records import record


class LineKind(Enum):
    TOTAL = "total"  # the sum of its terms
    DERIVED = "derived"  # some of its terms are subtracted, as in a gross profit
    RATIO = "ratio"  # its term with the sign +1 over the one with -1
    STATISTIC = "statistic"  # an average or the like
    OTHER_QUANTITY = "other quantity"  # units sold, a price or an opening balance


@record
class Term:
    rows: tuple[int, ...]  # those of another line
    sign: int = 1


@record
class Line:
    """One row of the sheet or, where a statement is listed for each period, all with one label."""

    rows: tuple[int, ...]
    kind: LineKind
    terms: tuple[Term, ...] = ()  # none where it is known by its label alone
