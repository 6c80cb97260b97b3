"""Guess whether the words in the names of stacked tables are rivals or labels."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from core.decision import Decision
from core.formatting import listed, quoted
from core.guess.layout.scenarios import key_columns
from core.guess.match.sizes import are_of_a_size
from core.guess.roles.time import guess_time
from core.guess.stack.names import are_unlike_measures, names_a_version, without_shared_words
from core.guess.stack.stacked import Stacked, names_of, without_a_column
from core.guess.vocabulary import Role, role_of
from core.problems import Answer, Question
from core.read.grid import Cells
from core.reshape import Naming, Scenario, Spreading
from core.setup import NamesAre
from core.table import (
    Column,
    Kind,
    Table,
    Use,
    amounts,
    is_scored,
    label_columns,
    quantities,
    read_labels,
)


def guess_wording(stack: Stacked, is_dated: bool) -> Decision[Naming] | None:
    """What the words in the names are, beside any dates."""
    names, told = stack.names, stack.input.names_are
    texts = names.beside_the_dates if is_dated else names.as_told
    if texts is None or len(names.titles) < 2:
        return None
    labels = without_shared_words(texts)
    labels = [own or label for own, label in zip(names.corrected, labels, strict=True)]
    partner = _column_with(labels, stack.actuals) or _column_with(texts, stack.actuals)
    is_told = told in (
        ("rivals", "labels") if is_dated else ("rivals", "labels", "updates", "nothing")
    )
    names_are = (
        told if told and is_told else "labels" if partner else _what_words_are(stack, labels)
    )
    if names_are not in ("rivals", "labels"):
        return without_a_column(stack, names_are, is_told)
    if names_are == "rivals" or (partner and not _column_with(labels, stack.actuals)):
        labels = list(texts)
    heading = f"Forecast {names.noun}" if stack.holds is Role.FORECAST else names.noun.title()
    heading = partner.name if partner and not stack.table.find(partner.name) else heading
    cells = Cells(None, pa.chunked_array([pa.array(labels, pa.string())]))
    column = Column.of_labels(heading, read_labels(cells, len(labels)))
    shown = listed([quoted(each) for each in dict.fromkeys(labels)])
    if names_are == "labels":
        why = f"{shown} are stacked, and {quoted(heading)} says which each row is from."
        return Decision(
            Naming("labels", column, are_measures=are_unlike_measures(labels)), why, by_user=is_told
        )
    named = [each for each in stack.figures if role_of(each.name) is Role.ACTUAL]
    shared = () if stack.holds else names_of(named or stack.repeated)
    why = f"{shown} cover the same rows, so they are compared as rival forecasts."
    if names.budgets and not is_told:
        budgets = listed([quoted(each) for each in names.budgets])
        why = f"The snapshots take their dates from their names, and are compared with {budgets}."
    return Decision(Naming("rivals", column, actuals=shared), why, by_user=is_told)


def rivals_in(table: Table, naming: Naming) -> Spreading:
    """`table` has just been given the rivals' names, as its last column."""
    column = table.columns[-1]
    figures = amounts(quantities(table.columns))
    values = [each.name for each in figures if each.name not in naming.actuals]
    return Spreading(
        column.name,
        tuple(map(Scenario, column.labels.names.to_pylist())),
        keys=names_of(key_columns(table, column)),
        values=tuple(values),
        are_forecasts=len(values) == 1,
    )


def _what_words_are(stack: Stacked, labels: Sequence[str]) -> NamesAre:
    if not stack.overlaps:
        return "labels"
    if len(stack.repeated) == len(stack.figures) and stack.holds is not Role.FORECAST:
        return "updates"
    if stack.holds is Role.ACTUAL:
        return "labels"
    if stack.holds is None:
        named = [each for each in stack.figures if role_of(each.name) is Role.ACTUAL]
        actuals = named or [e for e in stack.figures if role_of(e.name) is not Role.FORECAST]
        return "rivals" if any(each in stack.repeated for each in actuals) else "labels"
    if any(map(names_a_version, labels)) or _each_is_the_size_of_the_actuals(stack, labels):
        return "rivals"
    shown = listed([quoted(each) for each in dict.fromkeys(labels)])
    raise Question(
        f"Are {shown} parts of one forecast, or rival forecasts?",
        "They have figures for the same rows, and the actuals have no column with these names.",
        "names_are",
        (
            Answer.of("Parts of one forecast", "names_are", "labels"),
            Answer.of("Rivals: compare them", "names_are", "rivals"),
        ),
    )


def _each_is_the_size_of_the_actuals(stack: Stacked, labels: Sequence[str]) -> bool:
    """Over the stretch of time that both cover."""
    actuals, own_time = stack.actuals, stack.time
    time = guess_time(actuals) if actuals else None
    if actuals is None or not stack.figures or not (figures := amounts(actuals.columns)):
        return False
    own_rows, their_rows = stack.has_figures, is_scored(actuals.reasons)
    if time and own_time and time.periods.grain and own_time.periods.grain:
        own, theirs = own_time.periods, time.periods.coarsened(own_time.periods.grain)
        own_rows = own_rows & np.isin(own.points, theirs.points)[own.codes]
        their_rows = their_rows & np.isin(theirs.points, own.points)[theirs.codes]
    each = np.nansum(stack.figures[0].values[own_rows]) / len(set(labels))
    totals = (np.nansum(column.values[their_rows]) for column in figures)
    return any(total > 0 and are_of_a_size(each / total) for total in totals)


def _column_with(labels: Sequence[str], table: Table | None) -> Column | None:
    """The one that has most of these labels."""
    wanted = tuple(set(labels))
    columns = label_columns(table.columns) if table else []
    texts = (each for each in columns if each.kind is not Kind.DATE and each.use is not Use.PERIOD)
    return next((each for each in texts if 2 * each.labels.among(wanted).sum() > len(wanted)), None)
