"""The choices about which sheets and files are used, and how their rows are matched."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from core.formatting import quoted
from core.pointing import same_sheet
from core.present.choices.choice import ANOTHER_FILE, ChipPart, Choice, Options, Situation, named
from core.present.choices.stacks import pair_name
from core.setup import NONE, Change, Input, Setup, with_flat_choices
from core.table import label_columns

_MOST_KEYS_OFFERED = 12


def _with_sheet(setup: Setup, sheet: str | None, input: int) -> Setup:
    """What was said of one sheet's cells holds for no other."""
    old = setup.input(input)
    new = Input(
        "forecasts" if input else None,
        old.file,
        sheet,
        old.more_files,
        decimal=old.decimal,
        dates=old.dates,
    )
    if input == 0 and not setup.input(1).file:
        return replace(setup, inputs=(new,)).changed(match=None)
    return setup.with_input(input, new)


def _sources(situation: Situation) -> Options:
    """Each value is a file and a sheet."""
    own, *apart = situation.outcome.sheets
    options: list[tuple[str, Any]] = [("The same table", (None, NONE))]
    if apart and same_sheet(own, apart[0]):
        options.append(("Another table here", _source(situation)))
    options += [(f"Sheet: {name}", (None, name)) for name in own.others if name != own.name]
    if apart and situation.setup.input(1).file:
        options.append((Path(situation.setup.input(1).file or "").name, _source(situation)))
    return [*options, ("Another file…", ANOTHER_FILE)]


def _source(situation: Situation) -> tuple[str | None, str | None]:
    own, *apart = situation.outcome.sheets
    if not apart:
        return None, NONE
    file = situation.setup.input(1).file
    return (file, None) if file or same_sheet(own, apart[0]) else (None, apart[0].name)


def _with_source(setup: Setup, source: tuple[str | None, str | None] | None, input: int) -> Setup:
    if source is not None and source[1] is None:  # the one that is in force
        return setup
    alone = replace(setup, inputs=(replace(setup.inputs[0], holds=None),))
    alone = alone.changed(match=None, forecasts=())
    return alone if source is None else with_flat_choices(alone, forecast_sheet=source[1])


def _source_chips(situation: Situation) -> Iterator[ChipPart]:
    (own, *apart), setup = situation.outcome.sheets, situation.setup
    if situation.input > 0:
        return
    if file := setup.input(1).file:
        more = f" and {len(others)} more" if (others := setup.input(1).more_files) else ""
        yield f"Forecasts from {quoted(Path(file).name)}{more}", lambda _: None
    elif apart and len(setup.inputs) > 1:
        where = "another table" if same_sheet(own, apart[0]) else f"sheet {quoted(apart[0].name)}"
        yield f"Forecasts from {where}", lambda _: None


def _match_options(situation: Situation) -> Options:
    """Columns that have one name on both sides come first, then every other pair."""
    if len(situation.outcome.sheets) < 2:
        return []
    sides = []
    for sheet in situation.outcome.sheets:
        table = sheet.whole or sheet.table
        columns = label_columns(table.columns)[:_MOST_KEYS_OFFERED] if table else []
        sides.append([each.name for each in columns])
    pairs = sorted(product(*sides), key=lambda pair: pair[0] != pair[1])
    return named(pair_name(*pair) for pair in pairs)


def _match_in_force(situation: Situation) -> tuple[str, ...]:
    if (match := situation.outcome.match) is None:
        return ()
    pairs = (*match.value.labels, *filter(None, [match.value.time]))
    return tuple(pair_name(each.actuals, each.forecasts) for each in pairs)


INPUTS = (
    Choice(
        "sheet",
        "Sheet",
        "reading",
        lambda situation: named(situation.sheet.others),
        chip=None,
        is_needed=lambda situation: len(situation.sheet.others) > 1,
        current=lambda situation: situation.sheet.name,
        setter=_with_sheet,
        rereads=True,
    ),
    Choice(
        "file",
        "Forecasts are in",
        "reading",
        _sources,
        is_needed=lambda situation: situation.input == 0,
        step="Change where the forecasts are",
        current=_source,
        setter=_with_source,
        chips_for=_source_chips,
        rereads=True,
    ),
    Choice(
        "match",
        "Rows are matched on",
        "reading",
        _match_options,
        "several",
        "The columns that say which forecast belongs to which actual.",
        chip="Matched on {value}",
        unset="Work it out",
        guess=_match_in_force,
        is_needed=lambda situation: len(situation.outcome.sheets) > 1,
        setter=lambda setup, names, input: setup.applying(Change("match", names or None)),
    ),
)
