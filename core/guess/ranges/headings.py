"""What a heading or a label says about being one end of a range, or a quantile."""

import re
from enum import Enum, auto
from functools import lru_cache

from core.guess.vocabulary.range_words import (
    FILLER,
    LOOSE_LOWER,
    LOOSE_UPPER,
    LOWER,
    MEDIAN_WORDS,
    UPPER,
)
from core.parse import fold
from core.records import record
from core.regexes import regex
from core.table import MEDIAN, BoundAt

_NUMBER = r"(\d{0,3}[.,_]\d+|\d{1,3})(?!\d)"
_BEFORE = r"(?<![^\W\d_])"  # no letter
_NAMED_QUANTILE = regex(
    rf"{_BEFORE}(?:quantiles?|quantil|percentile?|perc|pctl?|[pq])[\s_=-]*{_NUMBER}\s?%?"
    rf"|(?<![\d.,]){_NUMBER}\s?(?:th|st|nd|rd|%)?[\s_-]*(?:quantile|percentile)",
    re.IGNORECASE,
)
_BARE_QUANTILE = regex(r"(?:^X?|[\s_-])(?:(0?[.,]\d+)$|(\d\d?(?:[.,]\d+)?)(?:\s?%|\.)$)")
_LEVEL = regex(r"(?<!\d)(?<!\d[.,])(0[.,]\d+|\d\d?(?:\.\d+)?)(?!\d)\s?%?")


class Sureness(Enum):
    PLAIN = auto()  # "Lower 95": the words can mean nothing else
    NUMBERED = auto()  # "P10" or "0.1": it could be a period, or a smoothing constant
    LOOSE = auto()  # "Low": it could be a day's lowest price


@record
class BoundName:
    stem: str  # what is left of the heading, folded: "ets" of "ETS-lo-80"
    at: BoundAt
    sureness: Sureness
    number: float | None = None  # beside "lower" or "upper": the range's level, or a quantile


@lru_cache(maxsize=4096)
def bound_named(heading: str) -> BoundName | None:
    sides = (
        ("lower", LOWER, Sureness.PLAIN),
        ("upper", UPPER, Sureness.PLAIN),
        ("lower", LOOSE_LOWER, Sureness.LOOSE),
        ("upper", LOOSE_UPPER, Sureness.LOOSE),
    )
    side = next((each for each in sides if each[1].within(heading)), None)
    if match := _NAMED_QUANTILE.search(heading) or (not side and _BARE_QUANTILE.search(heading)):
        share = share_written(match[1] or match[2])
        rest = _without(heading, match)
        if share is not None:
            rest = side[1].removed_from(rest) if side else MEDIAN_WORDS.removed_from(rest)
            return BoundName(_stem(rest), share, Sureness.NUMBERED)
    if side is None:
        is_median = MEDIAN_WORDS.within(heading)
        return (
            BoundName(_stem(MEDIAN_WORDS.removed_from(heading)), MEDIAN, Sureness.NUMBERED)
            if is_median
            else None
        )
    end, words, sureness = side
    at: BoundAt = "lower" if end == "lower" else "upper"
    *_, level = None, *_LEVEL.finditer(heading)
    if level is None or (share := share_written(level[1])) is None:
        return BoundName(_stem(words.removed_from(heading)), at, sureness)
    return BoundName(_stem(words.removed_from(_without(heading, level))), at, sureness, share)


def share_written(number: str) -> float | None:
    """0.1, 10 and 97.5 are what they seem; 025 and 975 have lost their decimal point."""
    number = re.sub("[,_]", ".", number)
    if number.isdigit() and number != "100" and (len(number) == 3 or number[0] == "0"):
        number = f"0.{number}"
    share = float(number)
    share = share if share < 1 else share / 100
    return round(share, 6) if 0 < share < 1 else None


def _without(heading: str, match: re.Match[str]) -> str:
    return f"{heading[: match.start()]} {heading[match.end() :]}"


def _stem(rest: str) -> str:
    return fold(FILLER.removed_from(rest)).replace("%", "").strip()
