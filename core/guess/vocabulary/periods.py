"""Periods that have a name or a number, but no date."""

from core.guess.vocabulary import label_words
from core.parse import fold, looks_like_clock
from core.regexes import regex

_NUMBERED = regex(r"(?:fy \d+ )?(?P<before>\D*?) ?\d{1,3}(?: ?(?P<after>\D+?))?(?: fy \d+)?")


def is_named_period(text: str) -> bool:
    """Such as "Week 3", "FY25 P01", "第3期", "Monday" or "14:00"."""
    if label_words.WEEKDAY.are_all_of(text) or looks_like_clock(text):
        return True
    match = _NUMBERED.fullmatch(fold(text)) if "%" not in text else None
    if match is None:
        return False
    if match["after"]:
        is_ordinal = not match["before"] or label_words.ORDINAL.are_all_of(match["before"])
        return is_ordinal and label_words.AFTER_A_NUMBER.are_all_of(match["after"])
    return label_words.NUMBERED_PERIOD.are_all_of(match["before"])
