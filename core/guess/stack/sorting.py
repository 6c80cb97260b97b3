"""Sort files that came together into the actuals, the forecasts and the item details."""

from collections.abc import Sequence
from dataclasses import field
from enum import Enum, auto
from pathlib import Path

from core.formatting import listed, quoted
from core.guess.item_lists import dates_its_rows, lists_items
from core.guess.layout.period_headings import read_heading
from core.guess.name_dates import dates_in_names
from core.guess.roles.time import guess_time
from core.guess.stack.names import family_of, names_a_forecast
from core.guess.stack.sheets import form_of
from core.guess.survey.found import Found, Tables
from core.guess.survey.sides import says
from core.guess.survey.trials import Trial
from core.guess.vocabulary import Role, figure_words, role_of
from core.guess.vocabulary.words import Words
from core.jobs import in_parallel
from core.problems import Problem
from core.read.book import open_book
from core.read.source import Source
from core.records import changeable, record
from core.table import Table, Use, quantities

_ROWS_LOOKED_AT = 300
_MOST_SHEETS = 8
_TRANSACTIONS = Words("order{,s} invoice{,s} deliver{y,ies} history ledger transaction{,s}")
_SIDES = (Role.ACTUAL, Role.FORECAST)
_SNAPSHOT = Words("snapshot{,s}")
_MASTER = Words("master stamm* *stamm catalog* details attributes hierarchy price{,s} price_list")


class _Holds(Enum):
    BOTH = auto()
    ACTUALS = auto()
    FORECASTS = auto()
    DETAILS = auto()
    FIGURES = auto()  # of one side or the other
    NOTHING = auto()


@record
class Sorting:
    actuals: tuple[Path, ...]  # which may have the forecasts too
    forecasts: tuple[Path, ...] = ()
    details: Path | None = None
    others: tuple[Path, ...] = ()
    has_forecasts: bool = True  # apart, or with the actuals


@changeable
class _Series:
    """Files whose names differ only in their date."""

    paths: list[Path]
    holds: _Holds = _Holds.NOTHING
    found: list[Found] = field(default_factory=list)


def guess_sorting(paths: Sequence[Path]) -> Sorting:
    families: dict[object, _Series] = {}
    for path in paths:
        family = family_of(path.stem)
        key = path if family is None else (family, path.parent)
        families.setdefault(key, _Series([])).paths.append(path)
    every = list(in_parallel(_looked_at, families.values()))

    def holding(*kinds: _Holds) -> list[_Series]:
        return [each for each in every if each.holds in kinds]

    _place_the_unnamed(holding(_Holds.FIGURES), every)
    for each in holding(_Holds.BOTH) if holding(_Holds.ACTUALS) else ():
        each.holds = _Holds.FORECASTS
    actuals, forecasts = holding(_Holds.ACTUALS, _Holds.BOTH), holding(_Holds.FORECASTS)
    details = sorted(
        holding(_Holds.DETAILS), key=lambda each: not _MASTER.within(each.paths[0].stem)
    )
    if not actuals and len(forecasts) == 1 and _is_dated_by_month(forecasts[0]):
        actuals, forecasts = forecasts, []  # they may have the actuals in their past periods
    if not actuals:
        raise _no_actuals(forecasts, holding(_Holds.FIGURES))
    chosen = details[0].paths[-1] if details else None
    own, theirs = _paths(actuals), _paths(forecasts)
    placed = {*own, *theirs, chosen}
    others = tuple(each for each in paths if each not in placed)
    return Sorting(own, theirs, chosen, others, bool(holding(_Holds.FORECASTS, _Holds.BOTH)))


def _looked_at(series: _Series) -> _Series:
    for path in series.paths[len(series.paths) // 2 :][:2]:  # one may be damaged
        try:
            tables = Tables(open_book(Source.of_file(path)), None, None, _ROWS_LOOKED_AT)
        except Problem:
            continue
        sheets = tables.to_search[:_MOST_SHEETS]
        if found := [each for sheet in sheets for each in tables.in_sheet(sheet)[:1]]:
            series.found, series.holds = found, _what_it_holds(path, found)
            break
    return series


def _what_it_holds(path: Path, found: list[Found]) -> _Holds:
    """Plain headings outrank the file's name, and that outranks looser words such as "Sales"."""
    named, tables = _named_as(path.stem), [each for each in found if _has_figures(each)]
    if named is None and _are_details(path, found, tables):
        return _Holds.DETAILS
    if not tables or _are_scores(found[0].table):
        return _Holds.NOTHING
    plain = {role_of(each.name) for one in tables for each in quantities(one.table.columns)}
    actual, forecast = (any(says(each, role) for each in tables) for role in _SIDES)
    is_one_forecast = named is _Holds.FORECASTS and len(tables) == 1 and Role.ACTUAL not in plain
    if actual and forecast and not is_one_forecast:
        return _Holds.BOTH
    if (
        not (forecast or named is _Holds.ACTUALS or is_one_forecast)
        and Trial.of(tables[0]).holds_up
    ):
        return _Holds.BOTH
    if Role.ACTUAL in plain:
        return _Holds.ACTUALS
    if Role.FORECAST in plain:
        return _Holds.FORECASTS
    return named or (_Holds.FORECASTS if forecast else _Holds.ACTUALS if actual else _Holds.FIGURES)


def _are_details(path: Path, found: list[Found], with_figures: list[Found]) -> bool:
    """A list of items may have figures too, such as pack sizes, but none that run over time."""
    runs_across = any(read_heading(e) for one in found for e in quantities(one.table.columns))
    is_dated = any(dates_its_rows(each.table) for each in found)
    if _MASTER.within(path.stem) and not (runs_across or is_dated):
        return True
    if not any(lists_items(each.table) for each in found):
        return False
    if not all(lists_items(each.table) for each in with_figures):
        return False
    is_measured = any(says(each, Role.ACTUAL) or guess_time(each.table) for each in with_figures)
    has_prices = any(each.use is Use.PRICE for one in found for each in one.table.columns)
    return has_prices or not is_measured


def _are_scores(table: Table) -> bool:
    """As last month's results are, if they were saved in the same folder."""
    worked_out = sum(each.use is Use.WORKED_OUT for each in table.columns)
    return (
        worked_out > 1
        and guess_time(table) is None
        and bool(table.find("WAPE") or table.find("MAE"))
    )


def _has_figures(found: Found) -> bool:
    return any(each.use is Use.FIGURES for each in found.table.columns)


def _named_as(name: str) -> _Holds | None:
    if figure_words.ERROR.within(name) or _MASTER.within(name):  # "Forecast accuracy"
        return None
    if role_of(name) is not Role.ACTUAL and (names_a_forecast(name) or _SNAPSHOT.within(name)):
        return _Holds.FORECASTS
    words = (figure_words.ACTUAL, figure_words.MEASURED, _TRANSACTIONS)
    return _Holds.ACTUALS if any(each.within(name) for each in words) else None


def _place_the_unnamed(unnamed: list[_Series], every: list[_Series]) -> None:
    """By its folder's name, by its form or its dated names, or as the side that is lacking."""
    folders = {each.paths[0].parent for each in every}
    for each in unnamed:
        form, folder = form_of(each.found[0].table), each.paths[0].parent
        alike = (
            e.holds for e in every if e.holds is _Holds.BOTH and form_of(e.found[0].table) == form
        )
        by_folder = _named_as(folder.name) if len(folders) > 1 else None
        each.holds = by_folder or next(alike, _Holds.FIGURES)
    unnamed = [each for each in unnamed if each.holds is _Holds.FIGURES]
    known = {each.holds for each in every}
    if not known & {_Holds.ACTUALS, _Holds.FORECASTS, _Holds.BOTH}:
        dated = [each for each in unnamed if _is_dated_by_month(each)]
        forms = {form_of(each.found[0].table) for each in unnamed}
        if len(dated) == 1 and len(unnamed) == 2:
            dated[0].holds = _Holds.FORECASTS
        elif len(forms) == 1 and (
            len(unnamed) != 2 or len(quantities(unnamed[0].found[0].table.columns)) == 2
        ):
            for each in unnamed:
                each.holds = _Holds.BOTH
        known = {each.holds for each in every}
    if known & {_Holds.ACTUALS, _Holds.FORECASTS} and _Holds.BOTH not in known:
        lacking = {_Holds.ACTUALS, _Holds.FORECASTS} - known
        for each in unnamed if lacking else ():
            each.holds = next(iter(lacking)) if each.holds is _Holds.FIGURES else each.holds


def _is_dated_by_month(series: _Series) -> bool:
    dates = dates_in_names([each.stem for each in series.paths])
    return len(dates) > 1 and all(each and each.grain != "year" for each in dates)


def _paths(series: list[_Series]) -> tuple[Path, ...]:
    return tuple(path for each in series for path in each.paths)


def _no_actuals(forecasts: list[_Series], unnamed: list[_Series]) -> Problem:
    if unnamed:
        return Problem(
            f"Nothing shows which of {listed([quoted(each.name) for each in _paths(unnamed)])} "
            "has the actuals.",
            "Open that one by itself, and then choose where the forecasts are.",
        )
    if forecasts:
        return Problem(
            "These files have forecasts, but no actuals.",
            "Open them together with the file of actuals, or open that first.",
        )
    return Problem("None of these files has a table of figures.", "Open one by itself to see why.")
