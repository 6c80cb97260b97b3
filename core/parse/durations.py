"""Lengths of time that are typed as hours and minutes."""

import math

from core.regexes import regex

_DURATION = regex(r"(-?)(\d{1,5}):([0-5]\d)(?::([0-5]\d))?")
_IN_WORDS = regex(
    r"(?i)(?:(\d+(?:\.\d\d?)?) ?(?:h|hrs?|hours?))? ?(?:(?(1)(\d+) ?(?:m|mins?)|(\d+) ?mins?))?"
)


def hours_in(text: str) -> float:
    """1:30, 1h 30m and 90 min are 1.5. NaN for any other text."""
    if (words := _IN_WORDS.fullmatch(text.strip())) and words[0]:
        return float(words[1] or 0) + int(words[2] or words[3] or 0) / 60
    if (match := _DURATION.fullmatch(text.strip())) is None:
        return math.nan
    sign, hours, minutes, seconds = match.groups(default="0")
    return (-1 if sign else 1) * (3_600 * int(hours) + 60 * int(minutes) + int(seconds)) / 3_600
