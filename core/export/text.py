"""Any text at all, made fit for a cell or a slide, and the room that it needs there."""

import math
import re
import textwrap
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from core.export.safe_text import printable
from core.formatting import shortened
from core.regexes import regex

_LONGEST = 32_767  # Excel's limit for a cell, in UTF-16 units
_READ_AS_AN_ESCAPE = regex("_(?=x[0-9A-Fa-f]{4}_)")
_MAY_BE_UNFIT = r"[\x00-\x1f\x{fffe}\x{ffff}]|_x[0-9A-Fa-f]{4}_"


def one_line(text: str, most: int = 120) -> str:
    """The text on one line and cut to length, for a heading or a chart."""
    return shortened(re.sub(r"[^\S\N{NO-BREAK SPACE}]+", " ", printable(text)).strip(), most)


def cell_text(text: str) -> str:
    text = _READ_AS_AN_ESCAPE.sub("_x005F_", printable(text))
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _LONGEST:
        return text
    return units[: 2 * (_LONGEST - 1)].decode("utf-16-le", "ignore") + "…"


def xml_texts(texts: pa.Array) -> pa.Array:
    """`cell_text` of each, escaped. Only the rare text that needs it passes through Python."""
    unfit = pc.or_(
        pc.match_substring_regex(texts, _MAY_BE_UNFIT),
        pc.greater(pc.binary_length(texts), _LONGEST),
    ).fill_null(False)
    if pc.any(unfit).as_py():
        mended = [cell_text(each) for each in texts.filter(unfit).to_pylist()]
        texts = pc.replace_with_mask(texts, unfit, pa.array(mended, texts.type))
    for sign, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")):
        texts = pc.replace_substring(texts, sign, entity)
    return texts


def width_of(text: str) -> float:
    """Roughly, in the digit widths that columns are measured in."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    is_symbol = "\u2500" <= letter <= "\u27bf"  # bars, stars and ticks
    if is_symbol or unicodedata.east_asian_width(letter) in "WF":
        return 2.0
    return 1.3 if letter.isupper() else 1.0


def lines_needed(text: str, width: float) -> int:
    """Spreadsheets do not fit a merged row to its text, so heights have to be estimated."""
    text = text[:4000]
    letters = math.floor(width * len(text) / (width_of(text) or 1))
    return sum(len(textwrap.wrap(line, max(letters, 1))) or 1 for line in text.split("\n"))
