"""Keeps the user's text as text, wherever it is written."""

from core.regexes import regex

# What a spreadsheet would run as a formula. An apostrophe in front keeps it text.
FORMULA_START = r"(?s)^\s*(?:[=@]|[+-].*[^\d.,\s])"
_UNPRINTABLE = regex("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """XML refuses these characters, and a clipboard ends its text at the first NUL."""
    return _UNPRINTABLE.sub("\ufffd", text)
