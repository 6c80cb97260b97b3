"""Snapshots whose names differ only in digits that are no plain date, as FC2501 and Cycle 7 do."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import numpy as np

from core.formatting import listed, quoted
from core.guess.stack.stacked import Stacked
from core.guess.vocabulary import Role
from core.parse import Moments
from core.problems import Answer, Question
from core.regexes import regex
from core.table import moment_name, steps_of

_DIGITS = regex(r"(?<!\d)(?:\d\d(?:[-_.]\d\d){1,2}|\d{4,8})(?!\d)")
_FORMS = {
    4: ("%y%m", "%m%y"),
    6: ("%y%m%d", "%m%Y", "%d%m%y", "%m%d%y"),
    8: ("%d%m%Y", "%m%d%Y"),
}
_MONTHS_BEFORE, _MONTHS_AFTER = 4, 12  # its first period, that a snapshot may have been made
_FEWEST_TO_ROLL = 3


def with_dates_from_the_rows(stack: Stacked) -> Stacked:
    """Digits are read in the way that puts each date near the start of its own table."""
    names, time = stack.names, stack.time
    if stack.input.names_are not in (None, "snapshots") or stack.holds is Role.ACTUAL:
        return stack
    if names.are_dated or time is None or not time.periods.grain or time.periods.yearless:
        return stack
    if len(names.texts) < 2 or len({re.sub(r"\d+", "", each) for each in names.texts}) > 1:
        return stack
    starts = steps_of(np.array(stack.starts), "month")
    fitting = {}
    for days in _readings(names.texts):
        late = steps_of(np.array(days, "datetime64[s]"), "month") - starts
        if len(set(days)) > 1 and (late >= -_MONTHS_BEFORE).all() and (late < _MONTHS_AFTER).all():
            fitting[tuple(days)] = float(np.abs(late).sum())
    if fitting:
        found = min(fitting, key=fitting.__getitem__)
        said = tuple(own or day for own, day in zip(names.corrected, found, strict=True))
        return replace(stack, names=replace(names, corrected=said))
    if len(set(stack.starts)) == len(stack.starts) >= _FEWEST_TO_ROLL and stack.overlaps:
        raise _when_were_they_made(stack)
    return stack


def _readings(texts: Sequence[str]) -> Iterator[list[str]]:
    found = [re.sub(r"\D", "", "".join(_DIGITS.findall(each)[-1:])) for each in texts]
    lengths = set(map(len, found))
    for form in _FORMS.get(lengths.pop(), ()) if len(lengths) == 1 else ():
        with suppress(ValueError):
            iso = "%Y-%m-%d" if "%d" in form else "%Y-%m"
            yield [f"{datetime.strptime(each, form):{iso}}" for each in found]


def _when_were_they_made(stack: Stacked) -> Question:
    assert stack.time is not None and stack.time.periods.grain is not None
    titles, grain, starts = stack.names.titles, stack.time.periods.grain, np.array(stack.starts)
    days = {"month": 15, "quarter": 45, "year": 180, "week": 7}.get(grain, 1)
    unit = "M" if days > 7 else "D"

    def answer(moments: Moments, words: str) -> Answer:
        texts = np.datetime_as_string(moments.astype(f"datetime64[{unit}]")).tolist()
        label = f"{words}: {moment_name(moments[0].item(), grain)}"
        return Answer.of(label, "stands_for", tuple(zip(titles, texts, strict=True)))

    firsts = starts.astype(f"datetime64[{unit}]").astype("datetime64[s]")
    return Question(
        f"When was {quoted(titles[0])} made?",
        f"{listed([quoted(each) for each in titles], most=3)} each begin in a later period, as "
        "snapshots do, but their names hold no date. The others will be dated in the same way.",
        "stands_for",
        (
            answer(firsts - np.timedelta64(days, "D"), "Before its first period"),
            answer(firsts, "In its first period"),
            Answer.of("They are rival forecasts", "names_are", "rivals"),
        ),
    )
