"""A saved set-up: a small JSON file of choices, by column name, with no rows of data."""

import json
import types
import typing
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any, Literal

from core.formatting import quoted
from core.problems import Problem
from core.setup import Filter, Setup

FORMAT = "forecast-check-setup"
VERSION = 1
LARGEST_COUNT = 2**31 - 1
_LARGEST_BYTES = 20_000_000


def setup_to_json(setup: Setup) -> str:
    """Choices that are at their default are left out, so that they stay guesses."""
    defaults = asdict(Setup())
    choices = {name: value for name, value in asdict(setup).items() if value != defaults[name]}
    saved = {"format": FORMAT, "version": VERSION, "choices": choices}
    return json.dumps(saved, ensure_ascii=False, indent=2) + "\n"


def setup_from_json(text: str | bytes, name: str = "This") -> Setup:
    try:
        saved = json.loads(text)
        if saved["format"] != FORMAT:
            raise ValueError(FORMAT)
        if saved["version"] > VERSION:
            raise Problem(
                f"{name} was saved by a newer version of Forecast Check.",
                "Install the latest version to use it.",
            )
        setup: Setup = _checked(saved["choices"], Setup)
        _check_ranges(setup)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        advice = "Choose a file that was made with “Save set-up”, and has not been edited."
        raise Problem(f"{name} is not a saved set-up, or it is damaged.", advice) from error
    return setup


def load_setup(path: Path) -> Setup:
    try:
        with path.open("rb") as file:
            return setup_from_json(file.read(_LARGEST_BYTES), quoted(path.name))
    except OSError as error:
        advice = "Check that it is still there, and that you may read it."
        raise Problem(f"The set-up {quoted(path.name)} could not be opened.", advice) from error


def _check_ranges(setup: Setup) -> None:
    for day in filter(None, (setup.since, setup.until)):
        if date.fromisoformat(day).isoformat() != day:
            raise ValueError(day)
    if not (1 <= setup.season <= LARGEST_COUNT and 0 <= (setup.header_row or 0) <= LARGEST_COUNT):
        raise ValueError(setup)


def _checked(value: Any, hint: Any) -> Any:
    """`value` as the type that `hint` names, or a TypeError."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint in (Setup, Filter) and isinstance(value, dict):
        hints = typing.get_type_hints(hint)
        return hint(**{name: _checked(each, hints[name]) for name, each in value.items()})
    if origin in (types.UnionType, typing.Union):  # always "something or None"
        return None if value is None else _checked(value, arguments[0])
    if origin is tuple and isinstance(value, list):
        return tuple(_checked(each, arguments[0]) for each in value)
    if (origin is Literal and value in arguments) or type(value) is hint:
        return value
    raise TypeError(hint)
