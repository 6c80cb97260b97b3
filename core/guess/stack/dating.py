"""Guess whether the dates in the names of stacked tables are snapshots or periods."""

from collections import Counter
from dataclasses import replace

import numpy as np

from core.align import lags_between
from core.decision import Decision
from core.formatting import count, listed, quoted
from core.guess.layout.lags_across import LAG, SNAPSHOT
from core.guess.name_dates import NameDate, in_their_years
from core.guess.roles.time import guess_lag_column, guess_made
from core.guess.stack.stacked import NEARLY_ALL, Stacked, names_of, without_a_column
from core.guess.vocabulary import Role, role_of
from core.problems import Answer, Question
from core.reshape import Naming
from core.setup import NamesAre
from core.table import (
    MONTHS_IN,
    Column,
    Grain,
    Periods,
    Use,
    combine,
    key_of,
    moment_name,
    months_later,
    start_of,
    steps_of,
)

_DAYS_IN: dict[Grain, int] = {"year": 360, "quarter": 85, "month": 26, "week": 6}


def guess_dating(stack: Stacked) -> Decision[Naming] | None:
    """What the dates in the names are. None if something else tells the tables apart."""
    told, names = stack.input.names_are, stack.names
    if told in ("rivals", "labels") and names.beside_the_dates is None:
        return None
    if told not in ("snapshots", "periods") and (not names.are_dated or names.budgets):
        return None
    is_told = told in ("snapshots", "periods", "updates", "nothing")
    names_are = told if is_told else _what_dates_are(stack)
    if names_are is None or (names_are != "snapshots" and len(stack.parts) == 1):
        return None
    if names_are not in ("snapshots", "periods"):
        return without_a_column(stack, names_are, is_told)

    dates = _every_date(stack)
    moments = np.array([each.moment for each in dates])
    grains = {each.grain for each in dates}
    grain = grains.pop() if len(grains) == 1 and "day" not in grains else None
    periods = Periods.of(np.arange(len(dates), dtype=np.int32), moments, grain)
    _check_doubles(stack, periods)
    span = " to ".join(dict.fromkeys(periods.name(code) for code in (0, len(periods) - 1)))
    what = "when it was made" if names_are == "snapshots" else "which period it is for"
    which = f"each of {count(len(dates), names.noun)}" if len(dates) > 1 else f"the {names.noun}"
    why = f"The name of {which} says {what}: {span}."
    if gaps := _gaps(periods):
        missing = [name for _, own in gaps for name in own]
        why += f" There is none for {listed(missing, joiner='or')}."
    column = Column.of_periods("Period", periods)
    naming = Naming(names_are, column, gaps)
    if names_are == "snapshots":
        actuals = [each for each in stack.figures if role_of(each.name) is Role.ACTUAL]
        naming = replace(
            naming,
            column=replace(column, name=SNAPSHOT, use=Use.LAG),
            keys=tuple(each.name for each in stack.keys if each.use is not Use.LAG),
            actuals=() if stack.holds or stack.ahead else names_of(actuals or stack.repeated),
            ahead=(LAG, stack.ahead) if stack.ahead and stack.table.find(LAG) else None,
        )
    return Decision(naming, why, by_user=is_told)


def _what_dates_are(stack: Stacked) -> NamesAre | None:
    table, time = stack.table, stack.time
    dates = [each for each in stack.names.dates if each]
    are_years = all(each.grain == "year" for each in dates)
    if stack.ahead is not None:
        return "snapshots"
    if time is None:
        return "periods" if len(dates) > 1 else None
    is_grid = stack.names.beside_the_dates is not None
    if time.periods.grain is None:  # Week 1 to 52, say, in each of several years
        if not stack.overlaps:
            return "nothing"
        return "snapshots" if stack.holds is Role.FORECAST and not are_years else None
    says_when = guess_made(table, time) or guess_lag_column(table)
    if says_when or stack.holds is Role.ACTUAL or are_years:
        if is_grid or not stack.overlaps:
            return "nothing"
        return None if are_years and not stack.repeated else "updates"
    if stack.holds is None and len(stack.repeated) == len(stack.figures) > 0 and not is_grid:
        return "updates"
    if not all(each.has_year for each in dates) or not time.periods.yearless:
        made, tables = _made(stack), stack.coverage.tables
        lags = lags_between(made.take(tables.codes), stack.coverage.periods)
        looks_ahead = 2 * np.count_nonzero(tables.total(lags > 0)) >= len(stack.parts)
        if (
            looks_ahead
            and (stack.holds or stack.overlaps)
            and not _lies_within_its_name(stack, made)
        ):
            return "snapshots"
    return None if stack.overlaps and not is_grid else "nothing"


def _made(stack: Stacked) -> Periods:
    """Of each table that has a date."""
    dates, known = stack.names.dates, [at for at, each in enumerate(stack.names.dates) if each]
    placed = in_their_years([each for each in dates if each], [stack.starts[at] for at in known])
    moments = np.full(len(dates), "NaT", "datetime64[s]")
    moments[known] = [each.moment for each in placed]
    return Periods.of(np.arange(len(dates)), moments)


def _lies_within_its_name(stack: Stacked, made: Periods) -> bool:
    """As the days of January do, on a sheet called Jan."""
    grains, covered = {each.grain for each in stack.names.dates if each}, stack.coverage
    if len(grains) > 1:
        return False
    lags = lags_between(made.take(covered.tables.codes), covered.periods.coarsened(grains.pop()))
    return (
        bool(covered.rows[lags == 0].sum() >= NEARLY_ALL * covered.rows.sum())
        and not stack.overlaps
    )


def _every_date(stack: Stacked) -> list[NameDate]:
    names = stack.names
    if undated := [
        title for title, date in zip(names.titles, names.dates, strict=True) if not date
    ]:
        skipped = (*stack.input.skip_tables, *undated)
        answers = [Answer.of("Compare them all as rivals", "names_are", "rivals")]
        if len(undated) < len(names.titles):
            leave = f"Leave {'it' if len(undated) == 1 else 'them'} out"
            answers.insert(0, Answer.of(leave, "skip_tables", skipped))
        raise Question(
            f"There is no date in the name of {listed([quoted(each) for each in undated])}.",
            f"Each {names.noun} takes its date from its name. One can also be typed in “Inputs”.",
            "stands_for",
            tuple(answers),
        )
    dates = [each for each in names.dates if each]
    if dates[0].is_in_doubt:
        raise Question(
            f"In {quoted(names.titles[0])}, is the date written day first or month first?",
            "Both readings give real dates, and the lags differ.",
            "dates",
            (
                Answer.of("Day first", "dates", "day-first"),
                Answer.of("Month first", "dates", "month-first"),
            ),
        )
    if stack.time is not None and stack.time.periods.grain is not None:
        return in_their_years(dates, stack.starts)
    return _running_on(dates) if not any(each.has_year for each in dates) else dates


def _running_on(dates: list[NameDate]) -> list[NameDate]:
    """Sheets called Nov, Dec and Jan turn the year once. Files come in no such order."""
    steps = np.diff([each.month for each in dates])
    if (steps < 0).sum() != 1 or not (steps % 12 == 1).all():
        return dates
    first = dates[0].month
    moments = (np.datetime64(first + at, "M").astype("datetime64[s]") for at in range(len(dates)))
    return [replace(each, moment=at) for each, at in zip(dates, moments, strict=True)]


def _cadence(periods: Periods) -> Grain | None:
    """Snapshots that are saved on some day in each month are monthly."""
    if len(periods) < 3 or periods.grain != "day":
        return periods.grain
    usual = np.median(np.diff(periods.points).astype("timedelta64[D]").astype(int))
    return next((grain for grain, days in _DAYS_IN.items() if usual >= days), "day")


def _gaps(periods: Periods) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """The dates that are missing, with the place of the table that comes after them."""
    grain = _cadence(periods)
    if grain is None or grain not in _DAYS_IN or len(periods) < 3:
        return ()
    steps = np.unique(steps_of(periods.points, grain))
    usual = Counter(np.diff(steps).tolist()).most_common()
    stride = min((step for step, times in usual if times == usual[0][1]), default=1)
    missing = np.setdiff1d(np.arange(steps[0], steps[-1], stride), steps) - steps[0]
    if grain == "week":
        moments = periods.points[0] + missing * np.timedelta64(7, "D")
    else:
        moments = months_later(start_of(periods.points[:1], grain), missing * MONTHS_IN[grain])
    gaps: dict[int, tuple[str, ...]] = {}
    for moment in moments:
        after = int((periods.codes == np.searchsorted(periods.points, moment)).argmax())
        gaps[after] = (*gaps.get(after, ()), moment_name(moment.item(), grain))
    return tuple(gaps.items())


def _check_doubles(stack: Stacked, periods: Periods) -> None:
    """Two snapshots of the same rows from one month would count that month twice."""
    if (grain := _cadence(periods)) is None:
        return
    names, slots = stack.names, periods.coarsened(grain)
    rests = names.beside_the_dates or [""] * len(names.titles)
    sharing: dict[tuple[int, str], list[int]] = {}
    for place, slot in enumerate(zip(slots.codes.tolist(), rests, strict=True)):
        sharing.setdefault(slot, []).append(place)
    for (code, _), places in sharing.items():
        if len(places) > 1 and _share_rows(stack, places):
            # "v2" and "final" make a name longer.
            titles = sorted((names.titles[at] for at in reversed(places)), key=len, reverse=True)
            answers = (
                Answer.of(
                    f"Use {quoted(kept)}",
                    "skip_tables",
                    (*stack.input.skip_tables, *(each for each in titles if each != kept)),
                )
                for kept in titles[:4]
            )
            raise Question(
                f"{listed([quoted(each) for each in titles])} are dated alike: {slots.name(code)}.",
                "Which one should count? A wrong date can also be corrected in “Inputs”.",
                "skip_tables",
                tuple(answers),
            )


def _share_rows(stack: Stacked, places: list[int]) -> bool:
    rows = np.flatnonzero(stack.has_figures & np.isin(stack.owners, places))
    groups = combine([key_of(each).take(rows) for each in stack.keys], len(rows))
    return not groups.is_uniform(stack.owners[rows]).all()
