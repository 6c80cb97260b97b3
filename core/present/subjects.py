"""The lines and periods that comments are made on."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from core.evaluate.analysis import Analysis
from core.evaluate.groups import Groups
from core.subject import Subject
from core.table import Periods, moment_name

_ISO_UNITS = {"year": "Y", "quarter": "M", "month": "M", "time": "m"}


def period_key(periods: Periods, code: int) -> str:
    """The same in every file and locale. It sorts as text, where it is a date."""
    if periods.grain is None or periods.yearless:
        return periods.name(code)
    return str(periods.points[code].astype(f"datetime64[{_ISO_UNITS.get(periods.grain, 'D')}]"))


def period_name(key: str) -> str:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d", key):
            return moment_name(datetime.fromisoformat(f"{key}-01"), "month")
        if re.fullmatch(r"\d{4}-\d\d-\d\d", key):
            return moment_name(datetime.fromisoformat(key), "day")
    return key


def last_period_key(analysis: Analysis) -> str:
    """Empty where no scored row has a period."""
    return "".join(periods_so_far(analysis, 1))


def periods_so_far(analysis: Analysis, most: int) -> list[str]:
    """The keys of the last that was scored and those before it, whatever dates are chosen."""
    if (periods := analysis.rows.periods) is None:
        return []
    codes = range(int(periods.codes.max(initial=-1)), -1, -1)
    return [period_key(periods, code) for code in codes[:most]]


def subject_in_view(analysis: Analysis, period: str) -> Subject:
    """The group or item that is being looked into, or else the total."""
    focus = analysis.setup.scope.focus
    single = (each for each in focus if len(each.values) == 1 and not each.exclude)
    return Subject(tuple((each.column, each.values[0]) for each in single), period)


def group_subjects(groups: Groups, period: str = "", repeats: int = 1) -> Callable[[int], Subject]:
    """For a table that has each group `repeats` times over. A row past them is their total."""

    def subject(row: int) -> Subject:
        filters = groups.filters(row // repeats) if row < repeats * len(groups) else ()
        return Subject(tuple((each.column, each.values[0]) for each in filters), period)

    return subject
