"""What the names of stacked tables hold: a date, and words that tell them apart."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.guess.name_dates import NameDate, dates_in_names, without_date
from core.guess.vocabulary import (
    Role,
    figure_words,
    label_words,
    meaning_of,
    step_words,
    total_words,
)
from core.parse import fold
from core.records import record
from core.regexes import regex
from core.setup import DateOrder

_REFORECAST = regex(r"(?<!\d)(\d{1,2})\s*\+\s*(\d{1,2})(?!\d)")
_CLOCK = regex(r"(?<!\d)([01]\d|2[0-3])(?:[-.:h]?([0-5]\d)(?:[-.:]?[0-5]\d)?|(?=[zZh]))(?!\d)")
_FULL_GRID = 0.75
_PLAN_WORDS = (
    label_words.SCENARIO,
    step_words.NAIVE,
    step_words.SYSTEM,
    step_words.ADJUSTED,
    step_words.AGREED,
    step_words.FINAL,
)


@record
class Names:
    titles: tuple[str, ...]  # as the user knows the tables: "North 2025-01.csv"
    texts: tuple[str, ...]  # the same without suffixes
    corrected: tuple[str | None, ...]  # what the user says that each stands for
    noun: str  # such as "file" or "sheet"
    order: DateOrder | None = None

    @cached_property
    def dates(self) -> list[NameDate | None]:
        """None at all where every name has the same one, as in Budget 2025 and Forecast 2025."""
        own = _with_times(dates_in_names(self.texts, self.order))
        told = dates_in_names([each or "" for each in self.corrected], self.order)
        dates = [
            date
            if text is None
            else new and NameDate(new.moment, new.grain, date.rest if date else "")
            for date, text, new in zip(own, self.corrected, told, strict=True)
        ]
        if 2 * sum(bool(each and each.grain != "year") for each in dates) > len(dates):
            dates = [each if each and each.grain != "year" else None for each in dates]
        is_constant = len(dates) > 1 and len({each and each.moment for each in dates}) == 1
        return [None] * len(dates) if is_constant else dates

    @property
    def are_dated(self) -> bool:
        dated = [each for each in self.dates if each]
        return len(dated) == len(self.dates) or 2 * len(dated) > len(self.dates) > 3

    @cached_property
    def budgets(self) -> list[str]:
        """Among snapshots, the undated names, if each is a kind of plan that no snapshot is."""
        kinds = {fold(figure_words.PLAN.first_in(each.rest)) for each in self.dates if each}
        undated = [text for text, date in zip(self.texts, self.dates, strict=True) if not date]
        are_plans = all(
            fold(figure_words.PLAN.first_in(each)) not in {"", *kinds} for each in undated
        )
        return undated if self.are_dated and are_plans else []

    @cached_property
    def beside_the_dates(self) -> list[str] | None:
        """North and South, where most dates come once for each."""
        dates = [each for each in self.dates if each]
        rests, moments = {fold(each.rest) for each in dates}, {each.moment for each in dates}
        is_a_grid = len(dates) >= _FULL_GRID * len(rests) * len(moments) and len(rests) > 1
        if not is_a_grid or len(moments) < 2 or len(dates) < len(self.dates):
            return None
        return [each.rest for each in dates]

    @property
    def as_told(self) -> list[str]:
        return [own or text for text, own in zip(self.texts, self.corrected, strict=True)]


def _with_times(dates: list[NameDate | None]) -> list[NameDate | None]:
    """Where a day comes several times, the 0600 and 1200 in the names tell its runs apart."""
    days = [each for each in dates if each and each.grain == "day"]
    clocks = [found for each in days if (found := _CLOCK.search(each.rest))]
    if len(clocks) < len(dates) or len({each.moment for each in days}) == len(dates):
        return dates
    return [
        replace(
            day,
            moment=day.moment + np.timedelta64(60 * int(clock[1]) + int(clock[2] or 0), "m"),
            grain="time",
            rest=_CLOCK.sub("", day.rest),
        )
        for day, clock in zip(days, clocks, strict=True)
    ]


def in_date_order(texts: Sequence[str]) -> list[int]:
    """Their places, with the undated last. Bare months stay as they are, since years may turn."""
    dates = dates_in_names(texts)
    if not all(each.has_year for each in dates if each):
        return list(range(len(texts)))
    dated = sorted((each.moment, at) for at, each in enumerate(dates) if each)
    return [*(at for _, at in dated), *(at for at, each in enumerate(dates) if each is None)]


def family_of(text: str) -> str | None:
    """What a name shares with those of other dates. None if it has no date."""
    rest = without_date(text)
    return None if rest == text else fold(rest)


def without_shared_words(texts: Sequence[str]) -> list[str]:
    """North and South, for "Sales North" and "Sales South". Store 1 and Store 2 stay so."""
    words = [text.replace("_", " ").split() for text in texts]
    for end in (0, -1):
        while min(map(len, words)) > 1 and len({each[end].casefold() for each in words}) == 1:
            if all(len(each) == 2 and each[end + 1 if end == 0 else 0].isdigit() for each in words):
                break
            for each in words:
                each.pop(end)
    return [" ".join(each) for each in words]


def names_a_forecast(text: str) -> bool:
    meaning = meaning_of(text)
    return meaning.role is Role.FORECAST or meaning.names_a_method or is_a_reforecast(text)


def names_a_version(text: str) -> bool:
    return names_a_forecast(text) or any(each.within(text) for each in _PLAN_WORDS)


def is_a_reforecast(text: str) -> bool:
    """Such as 3+9: three periods of actuals, and nine of forecast."""
    found = _REFORECAST.search(text)
    return found is not None and int(found[1]) + int(found[2]) in (4, 12, 13, 18, 24)


def are_unlike_measures(texts: Sequence[str]) -> bool:
    """One is named for money, and another for units."""
    money = {each for each in texts if figure_words.MONEY.within(each)}
    return bool(money) and any(map(figure_words.UNITS_SOLD.within, set(texts) - money))


def names_a_total(text: str) -> bool:
    return total_words.TOTAL.within(text) or fold(text) in ("all", "summary", "consolidated")
