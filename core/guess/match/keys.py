"""Find what the actuals and the forecasts can be matched on."""

from dataclasses import replace

import numpy as np

from core.decision import Decision, by_user
from core.formatting import listed, quoted
from core.guess.columns.uses import leading_codes
from core.guess.match.attributes import attributes_among
from core.guess.match.calendar_log import Dates
from core.guess.match.labels import paired_labels
from core.guess.match.timing import guess_timing
from core.guess.match.when import lag_of, periods_of, unnamed_snapshots
from core.guess.vocabulary import label_words, role_of
from core.notices import Notice
from core.problems import Answer, MissingColumn, Problem, Question
from core.reshape import KeyPair, Match
from core.setup import NONE, ChosenColumns, Matching
from core.table import Column, Kind, Table, combine, label_columns

_NOTHING_TOLD = Matching()

_FEWEST_ENTRIES, _ENTRIES_CHECKED = 100, 1_000


def guess_match(
    actuals: Table,
    forecasts: Table,
    named: tuple[str, ...] | None,
    chosen: ChosenColumns,
    told: Matching = _NOTHING_TOLD,
) -> Decision[Match]:
    """Of the `chosen` columns, only those about time count here."""
    actuals, forecasts = _with_shared_codes(actuals, forecasts)
    left_time, right_time = periods_of(actuals, forecasts, chosen)
    lag = lag_of(forecasts, right_time, chosen)
    keys = _key_labels(actuals, left_time), _key_labels(forecasts, right_time, lag)
    # A row counter that is the only label is no store's number, just because both begin with 1.
    pairs = [
        pair
        for pair in paired_labels(*keys)
        if not _counts_rows(pair[1]) or actuals.find(pair[1].name) in (None, pair[0])
    ]
    notices = []
    may_hide_a_lag = lag is None and chosen.made != NONE and left_time is not None
    if may_hide_a_lag and (dates := unnamed_snapshots(forecasts, right_time, pairs)):
        lag, right_time = dates
        text = (
            f"{quoted(lag.name)} is taken as when each forecast was made, since it tells "
            f"repeated forecasts apart and comes before {quoted(right_time.name)}."
        )
        notices.append(Notice("match-snapshots", text, action=Answer.of("It is not", "made", NONE)))
    if lag and (twin := _repeated_for_each_lag(actuals, lag, left_time)):
        pairs, lag = [*pairs, (twin, lag)], None
    time = _key_pair(left_time, right_time) if left_time and right_time else None
    match = Match(tuple(_key_pair(*each) for each in pairs), time, lag.name if lag else None)
    if named:
        match = _as_named(match, named, actuals, forecasts)
    elif not (match.labels or match.time):
        raise _nothing_in_common(actuals, forecasts)
    match = _with_timing(replace(match, notices=tuple(notices)), actuals, forecasts, told)
    if named:
        return by_user(match)
    why = "Both sides have these columns, by heading or by their labels."
    return Decision(_without_attributes(match, actuals, forecasts), why)


def _nothing_in_common(actuals: Table, forecasts: Table) -> Problem:
    """A counter that both have may be a true ID, which only the user can say."""
    headline = "The actuals and the forecasts have no column in common to match on."
    advice = "Both need a date, or a label such as the item. Rows are never matched by position."
    counters = (each.name for each in label_columns(actuals.columns) if _counts_rows(each))
    name = next((each for each in counters if forecasts.find(each)), None)
    if name is None:
        return Problem(headline, advice)
    answer = Answer.of(f"Match on {quoted(name)}", "match", (name,))
    headline = f"Does {quoted(name)} mean the same thing on both sides, or only count their rows?"
    return Question(headline, f"They have no other column in common. {advice}", "match", (answer,))


def _key_pair(left: Column, right: Column) -> KeyPair:
    return KeyPair(left.name, right.name)


def _with_timing(match: Match, actuals: Table, forecasts: Table, told: Matching) -> Match:
    """A column that numbers the hours of a day may become part of the date, and so no label."""
    if match.time is None:
        return match
    sides = (
        Dates("actuals", actuals, actuals[match.time.actuals]),
        Dates("forecasts", forecasts, forecasts[match.time.forecasts]),
    )
    timing, log = guess_timing(sides, told)
    labels = match.labels
    for at, dating in enumerate(timing.datings if timing else ()):
        in_the_date = {*sides[at].column.made_from, dating.slots and dating.slots.column}
        labels = tuple(each for each in labels if each.names[at] not in in_the_date)
    notices = (*match.notices, *log.notices)
    return replace(
        match,
        labels=labels,
        timing=timing,
        decisions=log.decisions,
        notices=notices,
        doubt=log.doubt,
    )


def _without_attributes(match: Match, actuals: Table, forecasts: Table) -> Match:
    pairs = {(actuals[each.actuals], forecasts[each.forecasts]): each for each in match.labels}
    when = (
        [actuals[match.time.actuals]] if match.time else [],
        [forecasts[name] for name in (match.time.forecasts, match.lag) if name]
        if match.time
        else [],
    )
    attributes = tuple(
        pairs[each] for each in attributes_among(list(pairs), (actuals, forecasts), when)
    )
    labels = tuple(each for each in match.labels if each not in attributes)
    notices = match.notices
    if varying := [
        quoted(a.name) for (a, b), each in pairs.items() if each in attributes and len(a.labels) > 1
    ]:
        verb = (
            "describes an item, so it is" if len(varying) == 1 else "describe an item, so they are"
        )
        notices += (Notice("match-attributes", f"{listed(varying)} only {verb} not matched on."),)
    return replace(match, labels=labels, attributes=attributes, notices=notices)


def _as_named(guessed: Match, names: tuple[str, ...], actuals: Table, forecasts: Table) -> Match:
    """A name that one side alone has takes the partner that was guessed for it."""
    known = [*guessed.labels, *filter(None, [guessed.time])]
    pairs = []
    for name in names:
        left_name, _, right_name = (name, "", name) if actuals.find(name) else name.partition("=")
        left, right = actuals.find(left_name), forecasts.find(right_name or left_name)
        pair = _key_pair(left, right) if left and right else None
        for each in known:
            if (left and left.name == each.actuals) or (right and right.name == each.forecasts):
                pair = pair or each
        if pair is None:
            advice = "Both sides need it. Where its name differs, give both, as in Item=SKU."
            raise MissingColumn(name, advice, "match", (Answer.of("Work it out", "match", None),))
        pairs.append(pair)
    timed = (
        each
        for each in pairs
        if each == guessed.time
        or actuals[each.actuals].kind is forecasts[each.forecasts].kind is Kind.DATE
    )
    time = guessed.time if guessed.time in pairs else next(timed, None)
    lag = None if any(each.forecasts == guessed.lag for each in pairs) else guessed.lag
    return Match(tuple(each for each in dict.fromkeys(pairs) if each != time), time, lag)


def _with_shared_codes(actuals: Table, forecasts: Table) -> tuple[Table, Table]:
    """Leading numbers are a key only where the other side has a label of that name too."""
    if actuals.columns[0].name.casefold() != forecasts.columns[0].name.casefold():
        return actuals, forecasts
    left, right = leading_codes(actuals), leading_codes(forecasts)
    return (
        actuals if left is None else actuals.with_column(left.as_label()),
        forecasts if right is None else forecasts.with_column(right.as_label()),
    )


def _repeated_for_each_lag(actuals: Table, lag: Column, time: Column | None) -> Column | None:
    """Where the actuals are listed again for each lag, the lag is one more key."""
    twin = next((each for each in actuals.columns if each.name == lag.name), None)
    if twin is None or twin is time or set(twin.labels.keys) != set(lag.labels.keys):
        return None
    return twin


def _key_labels(table: Table, time: Column | None, lag: Column | None = None) -> list[Column]:
    def is_key(column: Column) -> bool:
        if column.kind is Kind.DATE:
            return False
        if label_words.PERIOD.are_all_of(column.name):
            return time is None or _adds_to(time, column)
        if len(column.labels) == 1 and role_of(column.labels.name(0)):
            return False  # "Version: Budget" all the way down
        if time is not None and _numbers_each_entry(column, time):
            return False
        # Matching on a row counter would be matching by position, unless it is the only label.
        return not _counts_rows(column) or (len(labels) == 1 and not periods_tell_apart)

    labels = [each for each in label_columns(table.columns) if each not in (time, lag)]
    periods_tell_apart = time is not None and len(time.periods) == len(table)
    return [each for each in labels if is_key(each)]


def _adds_to(time: Column, column: Column) -> bool:
    """An Hour beside a date does, and so does a Year beside "P3"; a date's own Month does not."""
    if column.name in time.made_from:
        return False
    if time.periods.grain is None or time.periods.yearless:
        return True
    return not combine([time.periods], time.size).is_uniform(column.labels.codes).all()


def _numbers_each_entry(column: Column, time: Column) -> bool:
    """An item comes again in the next period, and the number of a ledger's entry never does."""
    if column.kind is not Kind.NUMBER or len(time.periods) < 2 or column.size < _FEWEST_ENTRIES:
        return False
    return (
        bool((np.diff(column.values[:_ENTRIES_CHECKED]) > 0).all())
        and len(column.labels) == column.size
    )


def _counts_rows(column: Column) -> bool:
    is_named = not column.headings or label_words.ROW_COUNTER.are_all_of(column.name)
    if column.kind is not Kind.NUMBER or not is_named:
        return False
    return bool((np.diff(column.values) == 1).all())
