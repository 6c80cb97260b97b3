"""What one pattern of typed date means: "Q9 9999" is a quarter and then a year."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from core.parse.digit_patterns import byte_span, pattern_of
from core.parse.folding import fold
from core.parse.month_names import MONTH_NUMBERS
from core.records import record

_PARTS = {
    "YYYY": r"(?:FY\s?)?(?P<year>9999)",
    "YY": r"(?:FY\s?|['’])?(?P<year>9999|99)",
    "MM": r"(?P<month>99?)",
    "DD": r"(?P<day>99?)(?:st|nd|rd|th|er)?",
    "NAME": r"(?P<name>[^\W\d_]{3,12})\.?",
    "QQ": r"(?:Q|T|Qtr|Quarter)\s?(?P<quarter>9)",
    "WW": r"(?:W|Wk|Week|KW|CW|S)\.?\s?(?P<week>99?)",
    "~": r"(?:\sde\s|[-/.,_\s]{0,2})",
}
_FORMS = r"""
    YYYY[-/._\s]MM[-/._\s]DD\.?
    (?P<first>99?)(?P<mark>[-/.])\s?(?P<second>99?)[-/.]\s?YY
    (?P<year>9999)(?P<month>99)(?P<day>99)
    (?P<year>9999)(?P<month_or_week>99)
    (?P<year>9999)年MM月(?:DD日)?
    YYYY(?:[-/._\s]|[-\s]?M)MM
    MM[-/.\s]YYYY
    DD~NAME~YY
    NAME~DD,?[-/\s]YY
    YYYY~NAME(?:~DD)?
    NAME~YYYY
    NAME~['’](?P<year>99)
    NAME~(?P<year_or_day>99?)
    DD~NAME
    NAME
    QQ(?:~YY)?
    YY~QQ
    (?P<quarter>9)Q~YY
    YY~WW
    WW[-/.,\s]+YY
    FY\s?(?P<year>9999|99)
    (?P<year>9999)
    (?P<serial>99999)
"""
_WEEK_OF = r"(?:(?:w/?[ceb]\.?|w(?:ee)?k\s(?:of|end(?:ing|ed)|commencing|starting|beginning)):?\s)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s|[^\W\d]+\.?,\s(?=9))?"
CLOCK = r"""(?P<hour>99?)(?::(?P<minute>99)(?::(?P<second_of_minute>99)(?:[.,]9+)?)?
    | (?=\s?[ap]\.?m)) \s?(?:(?P<half>[ap])\.?m\.?)?"""
_ZONE = r"""(?:\s?\(?(?P<zone>(?-i:[A-Z]{1,5}))\)?)?
    (?:\s?(?P<sign>[+-])(?P<offset_hour>99?):?(?P<offset_minute>99)?)?"""
_RANGE_END = r"(?:\s(?:[-–]|to|bis)\s.*9.*)?"
_FLAGS = re.IGNORECASE | re.VERBOSE


def _matches(pattern: str) -> Iterator[re.Match[str]]:
    """A form is compiled in full only for a date with more to it, since that takes long."""
    lead = re.match(_WEEK_OF + _WEEKDAY, pattern, _FLAGS)
    starts = {0, lead.end() if lead else 0}
    for form in _FORMS.split():
        date = _date_of(form)
        if not any(_month_in(date.match(pattern, start)) is not None for start in starts):
            continue
        if match := date.fullmatch(pattern) or _in_full(form).fullmatch(pattern):
            yield match


def _month_in(match: re.Match[str] | None) -> int | None:
    """0 for a date that names none, and None for what is no date."""
    if match is None:
        return None
    name = match.groupdict().get("name")
    return MONTH_NUMBERS.get(fold(name)) if name else 0


@cache
def _date_of(form: str) -> re.Pattern[str]:
    return re.compile(re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form), _FLAGS)


@cache
def _in_full(form: str) -> re.Pattern[str]:
    time = rf"(?:(?:(?P<iso>T)|,?\s+){CLOCK}{_ZONE})?"
    return re.compile(_WEEK_OF + _WEEKDAY + _date_of(form).pattern + time + _RANGE_END, _FLAGS)


@record
class DateForm:
    digits: dict[str, range]  # each numeric field's bytes
    month: int = 0  # from a month's name
    half: str = ""  # "a" or "p", on a twelve-hour clock
    dotted: bool = False  # 01.02.2025, which nobody writes month first
    zone: str = ""  # an abbreviation
    sign: int = 0  # of a stated offset from UTC


@lru_cache(maxsize=8192)
def date_form(pattern: str) -> DateForm | None:
    if len(pattern) > 80:
        return None
    for match in _matches(pattern):
        fields = {name: text for name, text in match.groupdict().items() if text}
        if (month := _month_in(match)) is not None:
            digits = {
                name: byte_span(pattern, match.span(name))
                for name, text in fields.items()
                if text.isdigit()
            }
            half = fields.get("half", "").lower()
            sign = {"+": 1, "-": -1}.get(fields.get("sign", ""), 0)
            if sign and not _can_have_an_offset(fields):
                sign = 0
            dotted = fields.get("mark") == "."
            return DateForm(digits, month, half, dotted, fields.get("zone", ""), sign)
    return None


def _can_have_an_offset(fields: dict[str, str]) -> bool:
    """10:00-11:00 is an hour, while 10:00:00-05:00 and T10:00-05:00 are times in New York."""
    return fields["sign"] == "+" or bool(fields.keys() & {"second_of_minute", "iso", "zone"})


def looks_like_date(text: str) -> bool:
    """Bare digits do not count: on their own they are more likely a number."""
    return not text.strip().isdigit() and date_form(pattern_of(text.strip())) is not None


def looks_like_clock(text: str) -> bool:
    return re.fullmatch(CLOCK, pattern_of(text.strip()), _FLAGS) is not None
