"""Find the lines of a statement or a budget in the table that is scored."""

from dataclasses import replace

import numpy as np

from core.align import Roles, Statement, StatementLine
from core.arrays import Ints
from core.formatting import number, quoted
from core.guess.statement.senses import with_senses
from core.guess.vocabulary import money_words, total_words
from core.notices import Reason
from core.problems import Answer, Question
from core.reading import Line, LineKind
from core.setup import NONE, Review
from core.table import BLANK, Column, Grouping, Kind, Use, combine, is_data

_MOST_LINES = 5_000
_FEWEST_LINES = 2
_NAMES_READ = 200


def guess_statement(roles: Roles, worked_out: tuple[Line, ...], told: Review) -> Statement | None:
    """`worked_out` are the rows of the actuals' sheet that were found to follow from others."""
    if told.line_column == NONE:
        return None
    column = roles.table.require(told.line_column, "line_column") if told.line_column else None
    if column is None and _is_called_for(roles, worked_out):
        column = _line_column(roles)
    if column is None:
        return None
    sheet_rows = _sheet_rows(roles)
    has_totals = not _has_lines_of_other_tables(roles, column, sheet_rows)
    worked_out = worked_out if has_totals else ()
    codes, firsts = _lines_of_rows(roles, column, worked_out, sheet_rows, has_totals)
    if len(firsts) > _MOST_LINES and told.line_column:
        raise Question(
            f"{quoted(column.name)} has too many labels to be the lines of a statement.",
            f"A variance report can have {number(_MOST_LINES)} lines.",
            "line_column",
            (Answer.of("Work it out", "line_column", None),),
        )
    if not _FEWEST_LINES <= len(firsts) <= _MOST_LINES:
        return None
    lines = [StatementLine(column.label(row)) for row in firsts.tolist()]
    line_of = np.full(int(sheet_rows.max(initial=0)) + 1, -1)
    line_of[sheet_rows] = codes
    line_of[0] = -1
    sheet_rows_of = np.bincount(line_of[line_of >= 0], minlength=len(lines))

    def place(rows: tuple[int, ...]) -> int:
        return next(
            (int(line_of[row]) for row in rows if row < len(line_of) and line_of[row] >= 0), -1
        )

    has_data = (
        np.bincount(codes[is_data(roles.table.reasons)] + 1, minlength=len(lines) + 1)[1:] > 0
    )
    for each in worked_out:
        if (at := place(each.rows)) >= 0 and not has_data[at]:
            terms = tuple((place(term.rows), term.sign) for term in each.terms)
            are_whole = (len(term.rows) >= sheet_rows_of[place(term.rows)] for term in each.terms)
            is_sound = all(are_whole) and all(term not in (-1, at) for term, _ in terms)
            lines[at] = replace(lines[at], kind=each.kind, terms=terms if is_sound else ())
    # A total that the sheet has, and whose terms are not known.
    lines = [
        each if has_data[at] or each.kind else replace(each, kind=LineKind.TOTAL)
        for at, each in enumerate(lines)
    ]
    statement = with_senses(
        Statement(column, codes, _without_circles(_with_a_sole_total(lines)), None), roles, told
    )
    if told.line_column or worked_out or any(each.sense for each in statement.lines):
        return statement
    return replace(statement, only_for=_budgets(roles))


def _budgets(roles: Roles) -> frozenset[str]:
    return frozenset(each.name for each in roles.forecasts if money_words.BUDGET.within(each.name))


def _is_called_for(roles: Roles, worked_out: tuple[Line, ...]) -> bool:
    return bool(_budgets(roles)) or any(
        each.terms or each.kind is LineKind.DERIVED for each in worked_out
    )


def _line_column(roles: Roles) -> Column | None:
    """The labels that speak most of money or, in a budget, the finest ones."""
    table = roles.table
    labels = [table[name] for name in roles.label_names()]
    labels = [
        each
        for each in labels
        if each.kind is Kind.TEXT
        and each.use in (Use.LABEL, Use.REMARK)
        and 1 < len(each.labels) <= _MOST_LINES
    ]
    if roles.measure is not None:
        labels = [roles.measure]

    def words_of_money(column: Column) -> int:
        names = column.labels.names[:_NAMES_READ].to_pylist()
        return sum(
            total_words.STATEMENT.within(each) or total_words.PROFIT.within(each) for each in names
        )

    if not _budgets(roles):
        labels = [each for each in labels if words_of_money(each) >= _FEWEST_LINES]
    return max(
        labels,
        key=lambda each: (
            each.use is Use.LABEL,
            len(each.labels) > 3 and money_words.LINE.within(each.name),
            words_of_money(each) > 2,
            len(each.labels),
        ),
        default=None,
    )


def _sheet_rows(roles: Roles) -> Ints:
    """Each row's number in the sheet of the actuals that is shown; 0 if it has none there."""
    assert roles.actual is not None
    return roles.table.origin_of(roles.actual).rows_shown


def _has_lines_of_other_tables(roles: Roles, column: Column, sheet_rows: Ints) -> bool:
    """In a stack, the totals of the table that is shown then leave some lines out."""
    assert roles.actual is not None
    if not roles.table.origin_of(roles.actual).titles:
        return False
    is_own = np.bincount(column.labels.codes[sheet_rows > 0], minlength=len(column.labels)) > 0
    has_an_actual = is_data(roles.table.reasons) & ~np.isnan(roles.actual.values)
    return not is_own[column.labels.codes[has_an_actual]].all()


def _lines_of_rows(
    roles: Roles, column: Column, worked_out: tuple[Line, ...], sheet_rows: Ints, has_totals: bool
) -> tuple[Ints, Ints]:
    """Each row's line, and each line's first row.

    Rows with one label are one line, except that a statement with a row for each line may have
    an "Other" or a "Total" in each of its parts.
    """
    table, labels = roles.table, column.labels
    is_total = (table.reasons == Reason.TOTAL_ROW) & has_totals
    has_a_figure = np.logical_or.reduce([~np.isnan(each.values) for each in roles.compared])
    rows = np.flatnonzero((is_data(table.reasons) | is_total) & has_a_figure)
    keys = [Grouping(labels.codes[rows], len(labels))]
    assert roles.actual is not None
    origin = table.origin_of(roles.actual)
    if not has_totals and roles.time is None and origin.tables is not None:
        keys.append(Grouping(origin.tables[rows], len(origin.titles)))
    is_alone = len([each for each in roles.label_names() if table[each].use is Use.LABEL]) <= 2
    if worked_out and is_alone and all(len(each.rows) == 1 for each in worked_out):
        own = sheet_rows[rows]
        of_label = keys[0].smallest(own, own > 0)[keys[0].codes]
        by_row = combine(
            [keys[0], Grouping.of_values(np.where(own > 0, own, of_label).astype(float))], len(rows)
        )
        if by_row.count <= 2 * len(np.unique(keys[0].codes)):
            keys = [by_row]
    lines = combine(keys, len(rows))
    order = np.argsort(lines.firsts, kind="stable")
    codes = np.full(len(table), -1)
    codes[rows] = np.argsort(order)[lines.codes]
    return codes, rows[lines.firsts[order]]


def _with_a_sole_total(lines: list[StatementLine]) -> list[StatementLine]:
    """One that closes the table is of all its lines, even if it was not brought up to date."""
    *others, last = lines
    if last.kind is not LineKind.TOTAL or last.terms or any(each.kind for each in others):
        return lines
    return [
        *others,
        replace(
            last,
            name="Total" if last.name == BLANK else last.name,
            terms=tuple((at, 1) for at in range(len(others))),
        ),
    ]


def _without_circles(lines: list[StatementLine]) -> tuple[StatementLine, ...]:
    """A line that would go into itself keeps the sheet's own figures instead."""
    settled: set[int] = set()
    while new := {
        at
        for at, each in enumerate(lines)
        if at not in settled and all(term in settled for term, _ in each.terms)
    }:
        settled |= new
    return tuple(
        each if at in settled else replace(each, terms=()) for at, each in enumerate(lines)
    )
