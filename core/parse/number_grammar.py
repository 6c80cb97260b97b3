"""What one shape of typed number means: "(9.999,99 €)" is negative, in euros, with a comma."""

import re
from functools import lru_cache

from core.parse.digit_patterns import byte_span, pattern_of
from core.parse.misread_signs import misreadings
from core.records import record
from core.regexes import regex
from core.setup import DecimalMark

MARKS: tuple[DecimalMark, ...] = (".", ",")
DIGIT, DROP = ord("9"), 0

_MINUS = "−–—‐‑‒-"  # the hyphen last, where a character class takes it literally
_MISREAD_UNITS = misreadings("€", "£", "¥", "₪", "¢", "฿", "zł", "Kč", "руб")
_APOSTROPHES = "'’´" + "".join(misreadings("´"))
_UNIT = rf"""
    [A-Z]{{0,3}}(?:[$€£¥₹₩₽₺₪₫₴¢฿\\]|(?:{"|".join(map(re.escape, _MISREAD_UNITS))})\.?)
    | (?i: usd|eur|euros?|gbp|chf|jpy|cny|inr|cad|aud|nzd|sek|nok|dkk|pln|czk|huf|ron|brl|mxn|zar
    | try|rub|sgd|hkd|aed|(?:kr|s?fr|rs|руб)\.?|zł|kč|ft|lei|kg|pcs?\.?|units?|ea|stk\.?|[kmg]wh?)
    | Rp\.? | RM(?=\s) | S/\.? | IDR | VND | KRW | PHP | NGN | грн\.? | [円元원₱₦]
"""
# Only after a number, since before one they would make a code.
_TRAILING_UNIT = r"°\s?[CF]? | ℃ | [mck]m | TL | đ | VNĐ | (?i:tons?|tonnes?) | days?"
# The last is what the Japanese code page makes of a no-break space.
_INVISIBLE = regex("[\u200b\u200e\u200f\u202a-\u202e\ufeff\uf8f0]")
_SCALES = {"k": 1e3, "tsd": 1e3, "m": 1e6, "mn": 1e6, "mio": 1e6, "bn": 1e9, "mrd": 1e9}
_SCALES |= {"b": 1e9, "万": 1e4, "亿": 1e8}
_WITHOUT_CENTS = ("Rp", "Rp.", "IDR", "đ", "₫", "VND", "VNĐ")  # so 512.345 has no decimals
_SCALE = "|".join(_SCALES)
_NUMBER = regex(
    rf"""
    (?:'|=")?
    (?P<wrapped>\[{{1,2}} | (?:np\.(?:float|int)[09]{{2}}|tensor)\()?  # as Python prints them
    (?P<before>[\s(+{_MINUS}]*) (?P<lead>{_UNIT})? (?P<between>[\s(+{_MINUS}]*)
    (?P<digits>[.,]?[09](?:[09.,{_APOSTROPHES}\s]*[09])?[.,]?) (?P<exponent>[eE][+-]?[09]+)?
    (?:\s?(?P<scale>(?i:{_SCALE}))\.?)??
    (?P<whole>(?<=[.,])[-–])?
    (?P<close>[\s){_MINUS}]*) (?:(?P<percent>%)|(?P<trail>{_UNIT}|{_TRAILING_UNIT}))?
    (?P<after>[\s){_MINUS}]*) (?(wrapped)(?:\]{{1,2}}|\)))
    "?
    """,
    re.VERBOSE,
)
# Excel's accounting formats write zero as a dash beside a currency sign, or padded with spaces.
_ACCOUNTING_ZERO = rf"(?x)\s*(?:{_UNIT})\s*-\s* | \s*-\s+(?:{_UNIT})\s* | \s+-\s\s+"
_PLACEHOLDER = regex(
    rf"""[.?*:…_/\s{_MINUS}]* | n\.?/?[adcmsv]\.? | n/e | k\.?\s?a\.? | s/[do] | nan | nat | <na>
    | null | none | nil | missing | tb[adc] | no\sdata | \(blank\) | \\n""",
    re.VERBOSE | re.IGNORECASE,
)


@record
class NumberForm:
    """`templates` has, for each decimal mark that fits, a byte for each byte of the shape:
    DIGIT to keep the text's own, DROP to drop it, and any other to put that in its place."""

    templates: dict[DecimalMark, bytes]
    factor: float = 1.0
    unit: str = ""

    @property
    def doubtful(self) -> bool:
        return len(set(self.templates.values())) > 1

    @property
    def proves(self) -> DecimalMark | None:
        return next(iter(self.templates)) if len(self.templates) == 1 else None


@lru_cache(maxsize=8192)
def number_form(shape: str) -> NumberForm | None:
    if len(shape) > 80:
        return None
    shape = _INVISIBLE.sub("\u2009", shape)  # as many bytes
    if "-" in shape and "9" not in shape and re.fullmatch(_ACCOUNTING_ZERO, shape):
        return NumberForm(dict.fromkeys(MARKS, b"0".ljust(len(shape.encode()), b"\0")))
    match = _NUMBER.fullmatch(shape)
    if match is None:
        return None
    signs = re.sub(r"[\s+]", "", "".join(match.group("before", "between", "close", "after")))
    if signs not in ("", "()", *_MINUS, *(f"({minus})" for minus in _MINUS)):
        return None
    templates = {mark: _template(match, mark) for mark in MARKS if _fits(match["digits"], mark)}
    unit = match["lead"] or match["trail"] or ""
    scale = (match["scale"] or "").lower()
    if unit in _WITHOUT_CENTS and not scale and len(set(templates.values())) > 1:
        templates = {mark: each for mark, each in templates.items() if b"." not in each}
    if scale in ("m", "b") and not unit:  # 3M is a company, a lag or a length; $3M is three million
        return None
    factor = (-1.0 if signs else 1.0) * (0.01 if match["percent"] else _SCALES.get(scale, 1.0))
    return NumberForm(templates, factor, _as_meant(unit)) if templates else None


def _as_meant(unit: str) -> str:
    """Japanese and Korean Windows both write their currency sign as a backslash."""
    return {"\\": "", "day": "days", **_MISREAD_UNITS}.get(unit, unit)


def _fits(digits: str, decimal: DecimalMark) -> bool:
    thousands = rf"[,{_APOSTROPHES}\s]" if decimal == "." else rf"[.{_APOSTROPHES}\s]"
    western = rf"9\d?\d?(?:{thousands}\d\d\d)+"
    indian = rf"9\d?(?:{thousands}\d\d)+{thousands}\d\d\d"
    return re.fullmatch(rf"(?:\d*|{western}|{indian})(?:[{decimal}]\d*)?", digits) is not None


def _template(match: re.Match[str], decimal: DecimalMark) -> bytes:
    shape = match.string.encode()
    template = bytearray(len(shape))
    for place in byte_span(match.string, match.span("digits")):
        if shape[place] in b"09":
            template[place] = DIGIT
        elif shape[place] == ord(decimal):
            template[place] = ord(".")
    if match["exponent"]:
        for place in byte_span(match.string, match.span("exponent")):
            template[place] = DIGIT
    return bytes(template)


def is_number(text: str) -> bool:
    return number_form(pattern_of(text)) is not None


def is_placeholder(text: str) -> bool:
    """A way of writing "nothing here", which counts as a blank."""
    return _PLACEHOLDER.fullmatch(text.strip()) is not None
