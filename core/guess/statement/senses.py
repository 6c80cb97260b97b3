"""For each line, whether more is favourable: by how it enters the bottom line, or else by words."""

from dataclasses import replace

import numpy as np

from core.align import Roles, Statement, StatementLine
from core.arrays import Floats
from core.decision import Decision, by_user
from core.formatting import quoted
from core.guess.vocabulary import money_words, total_words
from core.parse import fold
from core.reading import LineKind
from core.setup import Review
from core.table import Grouping, Kind

_MOST_KINDS = 12  # of a column that sorts the lines, such as Type


def with_senses(statement: Statement, roles: Roles, told: Review) -> Statement:
    """Also settles the bottom line, adding one where the sheet has none."""
    signs = _signs(statement, roles)
    lines = [
        replace(each, is_negative=bool(signs[at] < 0)) for at, each in enumerate(statement.lines)
    ]
    for at in _ends(lines):
        _hand_down(lines, at, _sense_of_an_end(lines, at))
    sorting = _sorting_labels(statement, roles)
    for at, line in enumerate(lines):
        if line.sense is None and line.kind is None:
            lines[at] = replace(line, sense=_sense_by_words(line, sorting[at], statement, roles))
    has_both_signs = signs.min(initial=0) < 0 and any(
        each.is_income and not each.is_negative for each in lines
    )
    for at, line in enumerate(lines):
        if line.sense is None and line.kind is None and has_both_signs:
            lines[at] = replace(
                line, sense=Decision(1, "Income is above zero here, and costs are below.")
            )
    lines = [_as_told(each, told) for each in lines]
    for at in range(len(lines)):
        _take_up(lines, at)
    return _with_a_bottom_line(replace(statement, lines=tuple(lines)), roles)


def _signs(statement: Statement, roles: Roles) -> Floats:
    rows = np.flatnonzero(statement.codes >= 0)
    lines = Grouping(statement.codes[rows], len(statement.lines))
    return np.sign(
        lines.total(
            sum(np.nan_to_num(each.values[rows]) for each in roles.compared) + np.zeros(len(rows))
        )
    )


def _ends(lines: list[StatementLine]) -> list[int]:
    """The worked-out amounts that go into no other, the last first."""
    used = {term for each in lines if each.is_amount for term, _ in each.terms}
    return [
        at
        for at, each in reversed(list(enumerate(lines)))
        if each.kind and each.is_amount and at not in used
    ]


def _kind_named(text: str) -> int | None:
    """+1 for income and -1 for a cost."""
    for words, kind in (
        (money_words.COST, -1),
        (money_words.INCOME, 1),
        (money_words.USUAL_COST, -1),
        (money_words.SALES, 1),
    ):
        if words.within(text):
            return kind
    return None


def _sense_of_an_end(lines: list[StatementLine], at: int) -> Decision[int] | None:
    line, kind = lines[at], _kind_named(lines[at].name)
    is_result = total_words.PROFIT.within(line.name) or (
        kind is None and total_words.RESULT.within(line.name)
    )
    if is_result:
        # In a ledger's own signs income is below zero, and so is a profit.
        incomes = [each for each in lines if each.kind is None and _kind_named(each.name) == 1]
        is_ledger = (
            line.kind is LineKind.TOTAL
            and bool(incomes)
            and all(each.is_negative for each in incomes)
        )
        return Decision(-1 if is_ledger else 1, "It is a result.")
    if kind is not None:
        return Decision(-kind if line.is_negative else kind, "Its name says so.")
    return None


def _hand_down(lines: list[StatementLine], at: int, sense: Decision[int] | None) -> None:
    if sense is None or lines[at].sense is not None:
        return
    lines[at] = line = replace(lines[at], sense=sense)
    for term, sign in line.terms:
        how = "added into" if sign > 0 else "taken off"
        _hand_down(lines, term, Decision(sign * sense.value, f"It is {how} {quoted(line.name)}."))


def _take_up(lines: list[StatementLine], at: int) -> int | None:
    """A total goes the way of its terms, if they agree, and a ratio the way of its first."""
    line = lines[at]
    if line.sense is None and line.terms:
        terms = (
            [each for each in line.terms if each[1] > 0]
            if line.kind is LineKind.RATIO
            else line.terms
        )
        senses = {(own := _take_up(lines, term)) and own * sign for term, sign in terms}
        if len(senses) == 1 and (only := senses.pop()):
            lines[at] = line = replace(line, sense=Decision(only, "Its parts say so."))
    return None if line.sense is None else line.sense.value


def _sorting_labels(statement: Statement, roles: Roles) -> list[list[str]]:
    """For each line, the labels that all its rows have in other columns, such as "Expense"."""
    rows = np.flatnonzero(statement.codes >= 0)
    lines = Grouping(statement.codes[rows], len(statement.lines))
    found: list[list[str]] = [[] for _ in statement.lines]
    for column in map(roles.table.__getitem__, roles.label_names()):
        if (
            column is statement.column
            or column.kind is not Kind.TEXT
            or len(column.labels) > _MOST_KINDS
        ):
            continue
        for line in np.flatnonzero(lines.is_uniform(column.labels.codes[rows])).tolist():
            found[line].append(column.label(rows[lines.firsts[line]]))
    return found


def _sense_by_words(
    line: StatementLine, sorting: list[str], statement: Statement, roles: Roles
) -> Decision[int] | None:
    """A department called Sales has costs, so only the plain words count in other columns."""

    def is_plain(text: str) -> bool:
        return money_words.COST.within(text) or money_words.INCOME.within(text)

    actual, *rivals = (each.name for each in roles.compared)
    if len(rivals) > 1:  # "Sales team" then says whose forecast it is, and not what it is of
        rivals = [each for each in rivals if is_plain(each) or money_words.BUDGET.within(each)]
    headings = [actual, *rivals]
    headings += filter(is_plain, [statement.column.name])
    clues = [
        *((each, f"It is listed under {quoted(each)}.") for each in sorting if is_plain(each)),
        *((each, "Its name says so.") for each in [line.name] if is_plain(each)),
        *((each, f"The heading {quoted(each)} says so.") for each in headings if _kind_named(each)),
        *(
            (each, "Its name suggests it.")
            for each in [line.name]
            if money_words.USUAL_COST.within(each)
        ),
    ]
    for text, why in clues:
        if kind := _kind_named(text):
            return Decision(-kind if line.is_negative else kind, why)
    return None


def _as_told(line: StatementLine, told: Review) -> StatementLine:
    for names, kind in ((told.income, 1), (told.costs, -1)):
        if fold(line.name) in map(fold, names):
            return replace(line, sense=by_user(-kind if line.is_negative else kind))
    return line


def _with_a_bottom_line(statement: Statement, roles: Roles) -> Statement:
    lines = statement.lines
    own = [at for at, each in enumerate(lines) if each.kind is None]
    for at in _ends(list(lines)):
        is_result = lines[at].kind is LineKind.DERIVED or total_words.PROFIT.within(lines[at].name)
        if is_result or set(statement.parts_of(at)) >= set(own):
            return replace(statement, bottom=at)
    senses = [lines[at].sense for at in own]
    known = [each.value for each in senses if each is not None]
    if roles.measure is not None or 0 < len(known) < len(own) or not own:
        return statement
    if len({lines[at].is_income for at in own}) == 1:
        is_negative = all(lines[at].is_negative for at in own)
        total = StatementLine(
            "Total",
            LineKind.TOTAL,
            tuple((at, 1) for at in own),
            senses[0] if len(set(known)) == 1 else None,
            is_negative,
        )
    else:
        terms = tuple(zip(own, known, strict=True))
        total = StatementLine(
            "Income less costs", LineKind.DERIVED, terms, Decision(1, "It is a result.")
        )
    return replace(statement, lines=(*lines, total), bottom=len(lines))
