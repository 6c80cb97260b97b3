"""The dates in the names of files, sheets and versions: "Fcst Jan-25 v2" holds January 2025."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
import pyarrow as pa

from core.guess.columns.date_styles import style_of
from core.parse import MONTH_NUMBERS, NO_YEAR, date_form, fold, pattern_of, split_dates
from core.records import record
from core.regexes import regex
from core.setup import DateOrder
from core.table import Grain, moment_name

_WORD_OR_NUMBER = regex(r"[^\W\d_]+|\d+")
# Numbers that are no part of a date: 3+9, v2, the (1) of a second download, a time of day.
_COUNTERS = regex(
    r"\d+\s*\+\s*\d+|(?<![^\W\d_])(?:v|ver|version|rev)[ .]?\d{1,2}(?!\d)|\(\d\)"
    r"|(?<=20\d{6})(?:\d{4}|\d{6})(?!\d)"
)
_DATE_PREFIXES = ("q", "w", "wk", "week", "kw", "cw", "fy")
_LONE_DIGIT_AND_YEAR = regex(r"\d \d{4}")  # "Store 1 2025"
_MOST_PARTS = 5


@record
class NameDate:
    moment: np.datetime64
    grain: Grain
    rest: str  # of the name
    is_in_doubt: bool = False  # its day and month could be the other way round

    @property
    def has_year(self) -> bool:
        return bool(self.moment >= np.datetime64("0100"))

    @property
    def name(self) -> str:
        return moment_name(self.moment.astype(datetime), self.grain)

    @property
    def month(self) -> int:
        """Counted from January 1970."""
        return int(self.moment.astype("datetime64[M]").astype(np.int64))


def dates_in_names(names: Sequence[str], order: DateOrder | None = None) -> list[NameDate | None]:
    """They are read together, since 03-01-2025 is settled by a 25-01-2025 beside it."""
    splits = list(map(_split, names))
    dated = [at for at, each in enumerate(splits) if each[0]]
    found: list[NameDate | None] = [None] * len(names)
    typed = split_dates(pa.array([splits[at][0] for at in dated], pa.string())) if dated else None
    if typed is None or (style := style_of(typed, weeks=False, order=order)) is None:
        return found
    settled, moments = typed.settled(style.value), typed.moments(style.value)
    for place, at in enumerate(dated):
        if not np.isnat(moments[place]):
            grains: tuple[Grain, ...] = ("day", "week", "month", "quarter")
            grain: Grain = next((each for each in grains if settled.has(each)[place]), "year")
            found[at] = NameDate(moments[place], grain, splits[at][1], style.value.order_in_doubt)
    return found


def without_date(name: str) -> str:
    """What the names of one series of snapshots have in common."""
    return _split(name)[1]


def in_their_years(dates: Sequence[NameDate], starts: Sequence[np.datetime64]) -> list[NameDate]:
    """Give each bare month its year, from the first period that its forecast covers.

    A forecast that rolls on was made near its start. If all start together, as re-forecasts of
    one year do, they were made in the twelve months from then.
    """
    firsts = [int(each.astype("datetime64[M]").astype(np.int64)) for each in starts]
    back = 0 if len(set(firsts)) == 1 and len(firsts) > 1 else 6
    placed = []
    for date, first in zip(dates, firsts, strict=True):
        month = date.month if date.has_year else first - back + (date.month - first + back) % 12
        within = date.moment - date.moment.astype("datetime64[M]")
        moment = (np.datetime64(month, "M") + within).astype("datetime64[s]")
        placed.append(NameDate(moment, date.grain, date.rest, date.is_in_doubt))
    return placed


def years_to_reach(start: np.datetime64, date: NameDate) -> int:
    """What to add to periods without a year, for their `start` to fit a name's date."""
    first = int(start.astype("datetime64[M]").astype(np.int64))
    if date.grain == "year":
        return date.month // 12 - (NO_YEAR - 1970)
    return round((date.month - first) / 12)


@lru_cache(maxsize=4096)
def _split(name: str) -> tuple[str, str]:
    """The fullest date in it, if any, and the rest."""
    spans = sorted(_spans(name), key=lambda each: (-each[0], each[2] - each[1]))
    if not spans:
        return "", name
    _, start, end = spans[0]
    rest = f"{name[:start]} {name[end:]}".replace("_", " ")
    return name[start:end].replace("_", "-"), " ".join(rest.split()).strip(" -.,")


def _spans(name: str) -> Iterator[tuple[int, int, int]]:
    """How many parts each date has, with its start and its end."""
    lower = "".join(each.lower()[0] for each in name[:200])  # İ would become two, and move the rest
    blanked = _COUNTERS.sub(lambda found: "#" * len(found[0]), lower)
    tokens = list(_WORD_OR_NUMBER.finditer(blanked))
    for first, last in combinations_with_replacement(range(len(tokens)), 2):
        word = fold(tokens[first][0])
        may_begin = word.isdigit() or word in MONTH_NUMBERS or word in _DATE_PREFIXES
        if last - first < _MOST_PARTS and may_begin:
            start, end = tokens[first].start(), tokens[last].end()
            if parts := _parts_in(blanked[start:end].replace("_", "-")):
                yield parts, start, end


def _parts_in(text: str) -> int:
    form = date_form(pattern_of(text))
    if form is None or "serial" in form.digits or _LONE_DIGIT_AND_YEAR.fullmatch(text):
        return 0
    typed = split_dates(pa.array([text]))
    year = int(typed.fields["year"][0])
    is_real = style_of(typed, weeks=False) is not None and (year < 100 or 1990 <= year <= 2100)
    return (len(form.digits.keys() - {"hour", "minute"}) + bool(form.month)) * is_real
