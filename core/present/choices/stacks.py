"""The choices about stacked files and sheets, and about item details."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from core.formatting import listed, quoted
from core.present.choices.choice import ANOTHER_FILE, ChipPart, Choice, Options, Situation, named
from core.setup import NONE, Change, NamesAre, Setup
from core.table import label_columns

_MOST_KEYS_OFFERED = 8


def _names_in_force(situation: Situation) -> NamesAre | None:
    stack = situation.sheet.stack
    return stack.namings[0].value.names_are if stack and stack.namings else None


def _takes_like_sheets(situation: Situation) -> bool:
    stack = situation.sheet.stack
    tables = stack.tables if stack else ()
    return len({(each.source, each.sheet) for each in tables}) > len({e.source for e in tables})


def _with_like_sheets(setup: Setup, wanted: bool, input: int) -> Setup:
    fields = {"like_sheets": wanted, "more_sheets": (), "shown_table": None}
    return setup.applying(*(Change(name, value, input) for name, value in fields.items()))


def _skipped_chips(situation: Situation) -> Iterator[ChipPart]:
    if titles := situation.setup.input(situation.input).skip_tables:
        yield f"Without {listed([quoted(each) for each in titles], most=2)}", lambda _: ()


def _places_of_details(situation: Situation) -> Options:
    """Each value is a file and a sheet."""
    outcome, file = situation.outcome, situation.setup.item_details.details
    options: list[tuple[str, object]] = [("None", (None, None))]
    if file and outcome.details is None:
        options.append((Path(file).name, _place_of_details(situation)))
    elif file and outcome.details:
        name, sheets = outcome.details.source.name, outcome.details.others
        options += [
            (f"{name} ({each})" if len(sheets) > 1 else name, (file, each)) for each in sheets
        ]
    if outcome.sheet.source == outcome.source:
        spare = (each for each in outcome.sheet.others if each != outcome.sheet.name)
        options += [(f"Sheet: {name}", (None, name)) for name in spare]
    return [*options, ("Another file…", ANOTHER_FILE)]


def _place_of_details(situation: Situation) -> tuple[str | None, str | None]:
    sheet, told = situation.outcome.details, situation.setup.item_details
    return told.details, sheet.name if sheet else told.details_sheet or None


def _with_details(setup: Setup, place: tuple[str | None, str | None] | None, input: int) -> Setup:
    file, sheet = place or (None, None)
    return setup.changed(details=file, details_sheet=sheet or None, details_match=None)


def _details_chips(situation: Situation) -> Iterator[ChipPart]:
    told = situation.setup.item_details
    if told.are_given:
        name = Path(told.details).name if told.details else told.details_sheet or NONE
        yield f"Item details from {quoted(name)}", lambda _: None


def _key_options(situation: Situation) -> Options:
    roles, details = situation.outcome.roles, situation.outcome.details
    if roles is None or details is None or details.table is None:
        return []
    own = label_columns(roles.table.without_details.columns)[:_MOST_KEYS_OFFERED]
    theirs = details.table.columns[:_MOST_KEYS_OFFERED]
    return named(pair_name(a.name, b.name) for a, b in product(own, theirs))


def _keys_in_force(situation: Situation) -> tuple[str, ...]:
    detailing = situation.outcome.detailing
    return tuple(pair_name(*each) for each in detailing.value.keys) if detailing else ()


def pair_name(left: str, right: str) -> str:
    return left if left == right else f"{left}={right}"


STACKS = (
    Choice(
        "like_sheets",
        "Take all the sheets that are alike",
        "stack",
        [("Yes", True)],
        "tick",
        chip=None,
        is_needed=lambda situation: len(situation.sheet.others) > 1,
        current=_takes_like_sheets,
        setter=lambda setup, wanted, input: _with_like_sheets(setup, bool(wanted), input),
        step="Change which sheets are stacked",
        rereads=True,
    ),
    Choice(
        "names_are",
        "The names say",
        "stack",
        [
            ("When each forecast was made", "snapshots"),
            ("Which rival forecast it is", "rivals"),
            ("Which part it is, such as a region", "labels"),
            ("Which period it is for", "periods"),
            ("Which export is the newer", "updates"),
            ("Nothing", "nothing"),
        ],
        guess=_names_in_force,
        is_needed=lambda situation: situation.sheet.stack is not None,
        rereads=True,
    ),
    Choice(
        "skip_tables",
        "Inputs",
        "inputs",
        is_needed=lambda situation: False,
        chips_for=_skipped_chips,
    ),
    Choice("stands_for", "Inputs", "inputs", is_needed=lambda situation: False, chip=None),
    Choice(
        "details",
        "Item details",
        "details",
        _places_of_details,
        tip="A row for each item, with its family or its price.",
        step="Change the item details",
        current=_place_of_details,
        setter=_with_details,
        chips_for=_details_chips,
        rereads=True,
    ),
    Choice(
        "details_match",
        "Items are looked up by",
        "details",
        _key_options,
        "several",
        chip=None,
        unset="Work it out",
        guess=_keys_in_force,
        is_needed=lambda situation: situation.outcome.details is not None,
        setter=lambda setup, names, input: setup.changed(details_match=names or None),
    ),
    Choice(
        "details_repeats",
        "For an item listed twice",
        "details",
        [("Take the last", "last"), ("Take the first", "first")],
        unset="Ask",
        is_needed=lambda situation: False,
    ),
)
