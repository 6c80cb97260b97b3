"""Ways to cut all of time into numbered periods. Times are in seconds since 1970."""

from typing import Literal

import numpy as np

from core.arrays import Ints
from core.records import record

HOUR, DAY, WEEK = 3_600, 86_400, 604_800
_MONTH = 2_629_746  # on average


@record
class Even:
    """Periods of one length: minutes, hours, days or weeks. A bare moment is one second long."""

    length: int
    origin: int = 0  # the start of any one of them

    def index_of(self, times: Ints) -> Ints:
        return (times - self.origin) // self.length

    def start_of(self, indexes: Ints) -> Ints:
        return indexes * self.length + self.origin


@record
class Months:
    """Months, quarters or years."""

    count: int
    first: int = 0  # a month in which one begins, from 0 for January
    late: int = 0  # how long after the start of the month, as for billing from the 26th

    @property
    def length(self) -> int:
        return self.count * _MONTH

    @property
    def grain(self) -> Literal["month", "quarter", "year"]:
        return "month" if self.count == 1 else "quarter" if self.count == 3 else "year"

    def index_of(self, times: Ints) -> Ints:
        months = (
            (times - self.late).astype("datetime64[s]").astype("datetime64[M]").astype(np.int64)
        )
        return (months - self.first) // self.count

    def start_of(self, indexes: Ints) -> Ints:
        months = (indexes * self.count + self.first).astype("datetime64[M]")
        return months.astype("datetime64[s]").astype(np.int64) + self.late


@record
class Marked:
    """The periods that a file's own dates mark off, such as 4-4-5.

    Before and after those, the first and the last `cycle` of them repeat.
    """

    edges: tuple[int, ...]
    cycle: int = 1

    @property
    def length(self) -> int:
        return (self.edges[-1] - self.edges[0]) // (len(self.edges) - 1)

    def index_of(self, times: Ints) -> Ints:
        edges, (before, after) = np.array(self.edges), self._cycle_lengths
        earlier = np.minimum((times - edges[0]) // before, 0)
        later = np.maximum((times - edges[-1]) // after + 1, 0)
        within = np.searchsorted(edges, times - earlier * before - later * after, "right") - 1
        return np.asarray(within + (earlier + later) * self.cycle)

    def start_of(self, indexes: Ints) -> Ints:
        edges, (before, after) = np.array(self.edges), self._cycle_lengths
        earlier = np.minimum(indexes // self.cycle, 0)
        later = np.maximum((indexes - len(edges)) // self.cycle + 1, 0)
        within = edges[indexes - (earlier + later) * self.cycle]
        return np.asarray(within + earlier * before + later * after)

    @property
    def _cycle_lengths(self) -> tuple[int, int]:
        edges = self.edges
        return edges[self.cycle] - edges[0], edges[-1] - edges[-1 - self.cycle]


Frame = Even | Months | Marked
