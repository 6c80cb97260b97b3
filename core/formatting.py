"""Numbers, counts and lists as people read them: never `nan`, `inf` or `1e+06`."""

import math
from collections.abc import Sequence
from decimal import Decimal

from core.regexes import regex

UNDEFINED = "–"
MINUS = "−"
_marks: dict[int, str] = {ord("-"): MINUS}
_RIGHT_TO_LEFT = regex("[\u0590-\u08ff]")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ALL_DIGITS_BELOW = 1e15  # a spreadsheet keeps fifteen
_CURRENCIES_IN_FRONT = frozenset("$£¥₹₩")


def use_marks(decimal: str, thousands: str) -> None:
    """Follow the user's locale from here on. Like a locale, this holds for the whole process."""
    _marks.update({ord("."): decimal, ord(","): thousands})


def decimal_mark() -> str:
    return _marks.get(ord("."), ".")


def places_for(size: float, digits: int = 3) -> int:
    """How many decimals show about `digits` significant digits of a number this large."""
    if not size or not math.isfinite(size):
        return 0
    return max(0, digits - 1 - math.floor(math.log10(abs(size))))


def fixed(value: float, places: int) -> str:
    if not math.isfinite(value):
        return UNDEFINED
    if abs(value) >= _ALL_DIGITS_BELOW:
        return number(value)
    return _rounded(value, places).translate(_marks)


def number(value: float, digits: int = 3) -> str:
    """Rounded for reading, without trailing zeros. Whole digits are kept, up to fifteen."""
    if not math.isfinite(value):
        return UNDEFINED
    if abs(value) >= _ALL_DIGITS_BELOW:
        power = math.floor(math.log10(abs(value)))
        return f"{number(value / 10**power, digits)} × 10{str(power).translate(_SUPERSCRIPTS)}"
    text = _rounded(value, places_for(value, digits))
    return (text.rstrip("0").rstrip(".") if "." in text else text).translate(_marks)


def _rounded(value: float, places: int) -> str:
    """A half goes away from zero, as in a spreadsheet: 3.125 is 3.13, where Python has 3.12."""
    if (least := math.ulp(value)) < 10.0 ** -(places + 2):
        value += math.copysign(least, value)
    return f"{value:z,.{places}f}"


def as_name(value: float) -> str:
    """A number that names a column or a period: in full, and the same in every locale."""
    return f"{Decimal(f'{value:.15g}'):zf}" if math.isfinite(value) else ""


def in_full(value: float) -> str:
    """Every digit that a spreadsheet keeps, without thousands marks, to paste or to save."""
    return as_name(value).replace(".", decimal_mark())


def compact(value: float, digits: int = 3, beside: float = 0) -> str:
    """Millions and above get a suffix: 1.25M. So does 0.5M, `beside` a value in the millions."""
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M")):
        if value and size <= max(abs(value), beside) < 1000 * _ALL_DIGITS_BELOW:
            return number(value / size, digits) + suffix
    return number(value, digits)


def in_words(value: float) -> str:
    """Billions and trillions are named, since their digits are too many: "228 billion"."""
    for size, word in ((1e12, "trillion"), (1e9, "billion")):
        if size <= abs(value) < _ALL_DIGITS_BELOW:
            return f"{number(value / size)}\u00a0{word}"
    return number(value)


def percent(value: float) -> str:
    if not math.isfinite(value):
        return UNDEFINED
    if 0 < abs(value) < 0.1:  # a small lean must not read as none at all
        return (number(value, 1) if abs(value) > 1e-9 else "0") + "%"
    whole = abs(value) >= 1000 or abs(value - round(value)) < 1e-9
    return fixed(value, 0 if whole else 1) + "%"


def with_unit(text: str, unit: str) -> str:
    if not unit or text == UNDEFINED:
        return text
    if unit == "%":
        return f"{text}%"
    if unit in _CURRENCIES_IN_FRONT:
        return MINUS + unit + text[1:] if text.startswith(MINUS) else unit + text
    return f"{text}\u00a0{unit}"


def count(how_many: int, noun: str, plural: str = "") -> str:
    """count(1200, "row") is "1,200 rows"."""
    return f"{number(how_many)} {noun if how_many == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], total: int = 0, most: int = 4, joiner: str = "and") -> str:
    """Joins up to `most` names and counts the rest: "A, B and 7 more".

    `total` also counts names that were not passed.
    """
    shown = list(names[:most])
    if (more := max(total, len(names)) - len(shown)) > 0:
        shown.append(f"{number(more)} more")
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def shortened(text: str, most: int = 48) -> str:
    """Cuts a long text in the middle, since long names often differ only at the end."""
    if len(text) > most:
        text = f"{text[: most // 2].rstrip()}…{text[most // 2 + 1 - most :].lstrip()}"
    # Or a name in Arabic or Hebrew would pull the figures beside it out of order.
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def folded(text: str) -> str:
    """For comparing names whatever their capitals and spacing."""
    return " ".join(text.casefold().split())


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
