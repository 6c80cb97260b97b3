"""A saved set-up: a small JSON file of choices, by column name."""

import json
import math
import types
import typing
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, cast

from core.export.setup_version_1 import from_version_1
from core.formatting import quoted
from core.problems import Problem
from core.setup import Input, Setup

FORMAT = "forecast-check-setup"
VERSION = 2
LARGEST_COUNT = 2**31 - 1
_LARGEST_BYTES = 20_000_000


def setup_to_json(setup: Setup, indent: int | None = 2) -> str:
    """Without an `indent` it is several times quicker."""
    saved = {"format": FORMAT, "version": VERSION, "choices": _plain(setup)}
    return json.dumps(saved, ensure_ascii=False, indent=indent) + "\n"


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
        choices = saved["choices"]
        if saved["version"] == 1:
            choices = _plain(from_version_1(choices))
        setup: Setup = _checked(choices, Setup)
        _check_ranges(setup)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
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


def _plain(value: object) -> object:
    """Choices that are at their default are left out, so that they stay guesses."""
    if isinstance(value, tuple):
        return [each if isinstance(each, str) else _plain(each) for each in value]
    if not is_dataclass(value):
        return value
    chosen, kind = {}, cast(Any, type(value))
    for name, default in _defaults(kind).items():
        if (own := getattr(value, name)) is default:
            continue
        plain = _plain(own)
        # True equals 1 in Python, and would slip through unchecked.
        if plain != default or type(plain) is not type(default):
            chosen[name] = plain
    return chosen


@cache
def _defaults(kind: Any) -> dict[str, object]:
    return {each.name: _plain(each.default) for each in fields(kind)}


def _check_ranges(setup: Setup) -> None:
    counts = [
        setup.history.season - 1,
        0 if setup.scope.last is None else setup.scope.last - 1,
        len(setup.inputs) - 1,
    ]
    counts += [count for each in setup.inputs for count in _counts_in(each) if count is not None]
    levels = (setup.ranges.range_level, setup.ranges.main_range)
    if min(counts) < 0 or not all(each is None or 0 < each < 100 for each in levels):
        raise ValueError(setup)


def _counts_in(input: Input) -> list[int | None]:
    counts = [input.header_row, *(input.header_rows or ())]
    if (area := input.area) is not None:
        counts += [area.top - 1, area.left, area.bottom, area.right]
        if (growth := area.growth) is not None:
            counts += [growth.spare_rows, growth.spare_columns]
            counts += [] if growth.blocks is None else [growth.blocks - 1]
    return counts


def _checked(value: Any, hint: Any) -> Any:
    """`value` as the type that `hint` names, or a TypeError."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if isinstance(hint, type) and is_dataclass(hint) and isinstance(value, dict):
        hints = typing.get_type_hints(hint)
        return hint(**{name: _checked(each, hints[name]) for name, each in value.items()})
    if origin in (types.UnionType, typing.Union):  # always "something or None"
        return None if value is None else _checked(value, arguments[0])
    if origin is tuple and isinstance(value, list):
        kinds = arguments[:1] * len(value) if arguments[-1] is ... else arguments
        return tuple(_checked(*each) for each in zip(value, kinds, strict=True))
    if hint is int and abs(value) > LARGEST_COUNT:
        raise ValueError(value)
    if hint is float and type(value) in (int, float) and math.isfinite(value):
        return float(value)
    if (origin is Literal and value in arguments) or (type(value) is hint and hint is not float):
        return value
    raise TypeError(hint)
