"""Text as bare words, so that spelling, accents and capitals make no difference."""

import unicodedata
from functools import lru_cache

from core.regexes import regex

# Letters that Unicode does not take apart into a plain letter and an accent.
PLAIN_LETTERS = {"ł": "l", "đ": "d", "ı": "i", "ø": "o"}
# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
UNSPACED_LETTERS = "\u3041-\u30ff\u3400-\u9fff"
_PLAIN = str.maketrans(PLAIN_LETTERS)
_WORD_BREAK = regex(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)")
_WORD = regex(rf"(?:(?![{UNSPACED_LETTERS}])[^\W_])+|[^\W_]|%")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Bare lower-case words: "Prévision_J-1" and "PrevisionJ 1" become "prevision j 1"."""
    letters = _WORD_BREAK.sub(" ", text).casefold()
    if not letters.isascii():
        letters = unicodedata.normalize("NFKD", letters).replace("y\u0302", "yhat")
        letters = "".join(each for each in letters if not unicodedata.combining(each))
        letters = letters.translate(_PLAIN)
    return " ".join(_WORD.findall(letters))
