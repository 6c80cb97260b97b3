"""The first and the last period to score, as the Filter dialog offers them and reads them back."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from core.align import End, end_at, end_in_words, has_full_dates, periods_within
from core.formatting import count, quoted
from core.parse import DateStyle, split_dates
from core.present.wording import period_noun
from core.problems import Problem
from core.records import record
from core.table import Column

_MOST_OFFERED = 400


@record
class Ends:
    since: str | None
    until: str | None
    summary: str  # how they were understood


@record(eq=False)
class StretchEnds:
    time: Column

    @cached_property
    def _codes(self) -> dict[str, int]:
        """The periods by name or, where they are too many, some of them."""
        periods = self.time.periods
        places = np.linspace(0, len(periods) - 1, min(len(periods), _MOST_OFFERED))
        return {periods.name(code): code for code in places.round().astype(int).tolist()}

    @property
    def offered(self) -> list[str]:
        """Too many dates are offered by the day or, failing that, by the month."""
        periods = self.time.periods
        if len(periods) > _MOST_OFFERED and has_full_dates(periods):
            for coarser in (periods.coarsened("day"), periods.coarsened("month")):
                if len(coarser) <= _MOST_OFFERED:
                    return [coarser.name(code) for code in range(len(coarser))]
        return list(self._codes)

    def shown(self, chosen: str | None, end: End) -> str:
        periods = self.time.periods
        if chosen is None:
            return periods.name(0 if end == "since" else len(periods) - 1)
        return end_in_words(self.time, chosen, end) if has_full_dates(periods) else chosen

    def read(self, first: str, last: str) -> Ends:
        """Raises a Problem for what is no period, or leaves none.

        An end that cuts nothing off is no limit, so that next month's rows are let in.
        """
        periods = self.time.periods
        typed: dict[End, str] = {"since": first, "until": last}
        inside, ends = np.ones(len(periods), bool), dict[End, str]()
        for end, text in typed.items():
            if text := text.strip():
                written = self._written(text, end)
                within = periods_within(self.time, written, end)
                inside &= within
                ends |= {} if within.all() else {end: written}
        codes = np.flatnonzero(inside)
        if not len(codes):
            span = f"The rows run from {periods.name(0)} to {periods.name(len(periods) - 1)}."
            if len(ends) == 2 and all(
                periods_within(self.time, ends[each], each).any() for each in ends
            ):
                raise Problem("No period lies between these two.", "Put the earlier one first.")
            raise Problem("No period lies in this range.", span)
        names = periods.span_name(codes[0], codes[-1])
        summary = f"{count(len(codes), period_noun(periods))}: {names}."
        return Ends(ends.get("since"), ends.get("until"), summary)

    def _written(self, text: str, end: End) -> str:
        periods = self.time.periods
        if text in self._codes:
            return end_at(periods, self._codes[text])
        return self._date(text, end) if has_full_dates(periods) else text

    def _date(self, text: str, end: End) -> str:
        """As the column writes its own. A month or a year stands for its first or its last day."""
        typed, own = split_dates(pa.array([text])), self.time.dates
        style = DateStyle(order=own.order if own and not own.order_in_doubt else None)
        moment, known = typed.moments(style)[0], typed.settled(style)
        if style.order is None:
            swapped = typed.moments(style.swapped)[0]
            if np.isnat(moment):
                moment = swapped
            elif not np.isnat(swapped) and swapped != moment:
                raise Problem(f"{quoted(text)} could be two dates.", "Write the month’s name.")
        if np.isnat(moment) or not known.has("year")[0]:
            raise Problem(f"{quoted(text)} is not a date.", "Write it as 31 Jan 2025.")
        if known.has("hour")[0]:
            return str(np.datetime_as_string(moment, "s")).removesuffix(":00")
        day = moment.astype("datetime64[D]")
        if end == "until" and known.has("week")[0]:
            day += 6
        elif end == "until" and not known.has("day")[0]:
            months = 1 if known.has("month")[0] else 3 if known.has("quarter")[0] else 12
            day = (moment.astype("datetime64[M]") + months).astype("datetime64[D]") - 1
        return str(day)
