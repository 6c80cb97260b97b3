"""Where keys repeat: find what tells the rows apart, or how finer periods become coarser ones."""

from collections.abc import Mapping
from dataclasses import field

import numpy as np

from core.decision import Decision, by_user
from core.formatting import count, listed, number, quoted
from core.guess.match.lengths import span_noun, span_words
from core.guess.match.sizes import are_of_a_size, mean_by_key, sizes_of
from core.guess.vocabulary import calendar_words, label_words
from core.notices import Notice
from core.problems import Answer, Question
from core.records import record
from core.reshape import KeyedSides
from core.setup import Change, Duplicates, Filter
from core.table import Column, Grouping, Kind, Use, amounts, combine, label_columns

SIDES = ("actuals", "forecasts")
_FEWEST_SUMS = 3
_MOST_ALTERNATIVES = 12
_MOST_OFFERED = 3


@record
class Ways:
    """What is done with each side's repeated rows."""

    actuals: Duplicates | None
    forecasts: Duplicates | None
    decisions: Mapping[str, Decision[object]] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()


def guess_ways(
    keys: KeyedSides, duplicates: Duplicates | None, of_forecasts: Duplicates | None
) -> Ways:
    """Finer periods or items are added up where the sizes show that they do, and only then."""
    ways = [duplicates, of_forecasts or duplicates]
    decisions: dict[str, Decision[object]] = {}
    if ways[1] and _field(keys, 1) == "repeated_forecasts":
        decisions["repeated_forecasts"] = by_user(ways[1])
    at = keys.finer
    if at is None and not ways[0] and not keys.sides[1].repeats and _sums_are_meant(keys, 0):
        why = (
            "Each forecast has several actuals. They are added up, since the sums are of its size."
        )
        notice = Notice(
            "match-grain", why, action=Answer.of("Take their average", "duplicates", "mean")
        )
        return Ways(
            "sum", ways[1], {**decisions, "duplicates": Decision("sum", why, ("mean",))}, (notice,)
        )
    if at is None or not keys.sides[at].repeats:
        return Ways(ways[0], ways[1], decisions)
    notices = []
    if (told := ways[at]) is not None:
        notices.append(Notice("match-grain", f"{_what_was_done(keys, at, told)}."))
    elif _sums_are_meant(keys, at):
        done = _what_was_done(keys, at, "sum")
        why = f"{done}, since the sums are of the size of the {SIDES[1 - at]}."
        ways[at], decisions[_field(keys, at)] = "sum", Decision("sum", why, ("mean",))
        action = Answer.of("Take their average", _field(keys, at), "mean")
        notices.append(Notice("match-grain", why, action=action))
    return Ways(ways[0], ways[1], decisions, tuple(notices))


def check_repeats(keys: KeyedSides, ways: Ways, where: tuple[Filter, ...]) -> None:
    """The forecasts are asked about first, since an answer for the actuals holds for them too."""
    for at, way in ((1, ways.forecasts), (0, ways.actuals)):
        if way is None and keys.sides[at].repeats:
            question = _question(keys, at, _field(keys, at), where)
            if not at and "repeated_forecasts" in ways.decisions:
                question.answers = tuple(
                    _keeping(each, ways.forecasts) for each in question.answers
                )
            raise question


def _keeping(answer: Answer, of_forecasts: Duplicates | None) -> Answer:
    return Answer(answer.label, (*answer.changes, Change("repeated_forecasts", of_forecasts)))


def _field(keys: KeyedSides, at: int) -> str:
    return "repeated_forecasts" if at and all(each.repeats for each in keys.sides) else "duplicates"


def lists_alternatives(column: Column) -> bool:
    """As versions, models and statuses do. Their rows are no parts of one whole."""
    words = (label_words.SCENARIO, label_words.UNIT, calendar_words.SORT_OF_ROW)
    is_named = any(each.within(column.name) for each in words)
    return is_named or column.use in (Use.VERSION, Use.LAG)


def _sums_are_meant(keys: KeyedSides, at: int) -> bool:
    """Their sums are of the other side's size, and their means are far from it."""
    repeats = keys.sides[at].repeats
    if not repeats or np.count_nonzero(repeats.groups.sizes > 1) < _FEWEST_SUMS:
        return False
    if _telling_column(keys, at) is not None:
        return False
    sizes = sizes_of(keys, at)
    pairs = list(zip(sizes.of_sums, sizes.of_means, strict=True))
    # The mean value of an order line can be of the size of a month's quantity by chance.
    if sizes.means_fit:
        pairs = pairs[:1]
    return any(are_of_a_size(total) and mean < 0.5 for total, mean in pairs)


def _what_was_done(keys: KeyedSides, at: int, way: Duplicates) -> str:
    assert keys.meeting is not None
    own, theirs = keys.meeting.sides[at].frame, keys.meeting.frame
    if way in ("first", "last"):
        return (
            f"Of the {SIDES[at]}, the {way} {span_noun(own)} of each {span_words(theirs)} is taken"
        )
    verb = "added up" if way == "sum" else "averaged"
    return f"The {SIDES[at]} are by {span_words(own)}, and are {verb} for each {span_words(theirs)}"


def _question(keys: KeyedSides, at: int, name: str, where: tuple[Filter, ...]) -> Question:
    plain = keys.sides[at].repeats.question(f" in the {SIDES[at]}", at, name)
    if (column := _telling_column(keys, at)) is not None:
        return _which_rows_question(keys, at, column, plain, where)
    return _grain_question(keys, at, plain) if at == keys.finer else plain


def _telling_column(keys: KeyedSides, at: int) -> Column | None:
    """One whose few labels tell a side's rows apart, and look like alternatives to one another."""
    side = keys.sides[at]
    repeats, rows = side.repeats, len(side.repeats.data)
    groups = repeats.groups
    if side.spans is not None:  # days within a month are no repeats
        spans = Grouping(side.spans[repeats.data], int(side.spans.max()) + 1)
        groups = combine([groups, spans], rows)
    if groups.count == rows:
        return None
    for column in label_columns(side.table.columns):
        if column in repeats.named_by or not 1 < len(column.labels) <= _MOST_ALTERNATIVES:
            continue
        tells_apart = combine([groups, column.labels.take(repeats.data)], rows).count == rows
        if tells_apart and (
            lists_alternatives(column) or (side.spans is None and _only_means_fit(keys, at))
        ):
            return column
    return None


def _only_means_fit(keys: KeyedSides, at: int) -> bool:
    sizes = sizes_of(keys, at)
    return sizes.means_fit and not sizes.sums_fit


def _which_rows_question(
    keys: KeyedSides, at: int, column: Column, plain: Question, where: tuple[Filter, ...]
) -> Question:
    names = column.labels.names.to_pylist()
    answers = []
    if at and column.kind is Kind.NUMBER:
        answers.append(Answer.of("It is the lag", "lag_column", column.name))
    elif at:
        changes = Change("layout", "scenario", 1), Change("scenario", column.name, 1)
        answers.append(Answer("Compare them as rival forecasts", changes))
    for name in names[-_MOST_OFFERED:]:
        only = [Change("where", (*where, Filter(column.name, (name,))))]
        if not lists_alternatives(column):
            only.append(Change("filter_first", (column.name,)))
        answers.append(Answer(f"Only {quoted(name)}", tuple(only)))
    return Question(
        f"The {SIDES[at]} have a row for each {quoted(column.name)}: {listed(names)}. Which should "
        "be scored?",
        plain.headline,
        plain.field,
        (*answers, *(each for each in plain.answers if each.changes[0].value in ("sum", "mean"))),
        rows=plain.rows,
    )


def _grain_question(keys: KeyedSides, at: int, plain: Question) -> Question:
    assert keys.meeting is not None and keys.time is not None
    side, other = keys.sides[at], keys.sides[1 - at]
    frame = keys.meeting.sides[at].frame
    own, theirs = span_noun(frame), span_noun(keys.meeting.frame)
    labels: dict[Duplicates, str] = {
        "sum": f"Add up each {theirs}",
        "mean": f"Average each {theirs}",
        "first": f"Take its first {own}",
        "last": f"Take its last {own}",
    }
    order = list(labels)
    if _only_means_fit(keys, at):
        order = ["mean", "first", "last", "sum"]
    advice = (
        "Amounts, such as sales or energy, add up. Levels, such as power or a price, are averaged."
    )
    owns, others = amounts(side.table.columns), amounts(other.table.columns)
    if owns and others:
        advice = f"{_example(keys, at, owns[0], others[0])} {advice}".strip()
    by = "have times of their own" if frame.length == 1 else f"are by {own}"
    return Question(
        f"The {SIDES[at]} {by}, and the {SIDES[1 - at]} are by {theirs}. Should each {theirs} be "
        "the sum or the average?",
        advice,
        plain.field,
        tuple(Answer.of(labels[each], plain.field, each) for each in order),
        rows=plain.rows,
    )


def _example(keys: KeyedSides, at: int, own: Column, other: Column) -> str:
    """The fullest period that both sides have."""
    repeats = keys.sides[at].repeats
    firsts = repeats.data[repeats.groups.firsts]
    theirs = mean_by_key(keys.sides[1 - at], other)[keys.sides[at].keys.codes[firsts]]
    sums = repeats.totals(own)
    sizes = np.where(np.isnan(theirs + sums), 0, repeats.groups.sizes)
    if not sizes.any():
        return ""
    group = int(sizes.argmax())
    row = firsts[group] + at * len(keys.actuals.table)
    name = quoted(", ".join(each.both.label(row) for each in keys.shared))
    return (
        f"For {name}, {count(int(sizes[group]), 'row')} of {quoted(own.name)} add up to "
        f"{number(sums[group], 4)} and average {number(repeats.totals(own, mean=True)[group], 4)}, "
        f"against {number(theirs[group], 4)} in the {SIDES[1 - at]}."
    )
