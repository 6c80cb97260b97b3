"""Units, and the words for thousands and millions."""

import re

from core.guess.vocabulary.words import Words
from core.parse import fold
from core.records import record
from core.regexes import regex

_SCALES = {
    1e3: Words("000 000s 1000 1000s thousand{,s} tsd tausend miles mil milliers тыс ribu bin 千"),
    1e4: Words("万"),
    1e6: Words("million{,s,en} mn mio mln millones milhões млн juta milyon 百万"),
    1e9: Words("billion{,s} bn mrd млрд"),
}
_PREFIXES = {"": 1.0, "k": 1e3, "t": 1e3, "m": 1e6, "g": 1e9}
_CURRENCY_SIGNS = {"$": "usd", "€": "eur", "£": "gbp", "¥": "jpy", "₹": "inr", "euro": "eur"}
_CURRENCIES = """
    usd eur gbp chf jpy cny inr cad aud nzd sek nok dkk pln czk huf ron brl mxn zar try rub sgd hkd
    aed idr vnd krw
""".split()  # noqa: SIM905
_MONEY = "|".join([*map(re.escape, _CURRENCY_SIGNS), *_CURRENCIES])
_PREFIXED = regex(rf"([kmg]?)(wh?)|([ktm]?)({_MONEY})([km]?)")
_OTHERS = {"g": ("g", 1.0), "kg": ("g", 1e3), "t": ("g", 1e6), "twh": ("wh", 1e12)}
_OTHERS |= {"ml": ("l", 1e-3), "l": ("l", 1.0), "hl": ("l", 1e2), "k": ("", 1e3)}
_COUNTED = Words("pc pcs piece{,s} ea each unit{,s} stk case{,s} box{,es} ton{,s} tonne{,s} lb{,s}")


@record
class Unit:
    base: str = ""  # empty if none is stated
    size: float = 1.0

    @property
    def is_currency(self) -> bool:
        return self.base in _CURRENCIES


def unit_of(heading: str, stated: str) -> Unit:
    """`stated` is the unit in the cells, or in brackets in the heading."""
    scale = max((size for size, words in _SCALES.items() if words.within(heading)), default=1.0)
    written = stated.casefold()
    if written in _OTHERS:
        base, size = _OTHERS[written]
    elif match := _PREFIXED.fullmatch(written):
        base = _CURRENCY_SIGNS.get(match[4]) or match[2] or match[4]
        size = _PREFIXES[match[1] or match[3] or match[5] or ""]
    else:
        base, size = "", 1.0
    return Unit(base, size * scale)


def is_a_unit(label: str) -> bool:
    """A column called Unit may just as well list a company's divisions."""
    return bool(unit_of("", label).base or _COUNTED.are_all_of(fold(label)))
