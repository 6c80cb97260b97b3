"""Lengths of time that are typed as hours and minutes."""

import math

from core.regexes import regex

_DURATION = regex(r"(-?)(\d{1,5}):([0-5]\d)(?::([0-5]\d))?")


def hours_in(text: str) -> float:
    """1:30 is 1.5. NaN for any other text."""
    if (match := _DURATION.fullmatch(text.strip())) is None:
        return math.nan
    sign, hours, minutes, seconds = match.groups(default="0")
    return (-1 if sign else 1) * (3_600 * int(hours) + 60 * int(minutes) + int(seconds)) / 3_600
