"""Every choice, and what the window makes of them: settings, chips, and the names of steps."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from core.formatting import shortened
from core.pointing import Run, carried_over
from core.present.choices.choice import ChipPart, Choice, Control, Options, Place, Situation
from core.present.choices.inputs import INPUTS
from core.present.choices.matching import MATCHING
from core.present.choices.pointed_out import POINTED_OUT
from core.present.choices.ranges import RANGES
from core.present.choices.reading import READING
from core.present.choices.reporting import REPORTING
from core.present.choices.review import REVIEW
from core.present.choices.scoring import COLUMNS, COMPARING, FORMULA, SCOPE, SCORING
from core.present.choices.stacks import STACKS
from core.problems import Question
from core.records import record
from core.setup import Setup

CHOICES = {
    each.field: each
    for each in (
        *COLUMNS,
        *SCOPE,
        *SCORING,
        *MATCHING,
        *RANGES,
        *REVIEW,
        *COMPARING,
        *FORMULA,
        *INPUTS,
        *STACKS,
        *POINTED_OUT,
        *READING,
        *REPORTING,
    )
}
SECTIONS: dict[Place, str] = {  # of the settings
    "scoring": "Scoring",
    "formula": "Your company’s formula",
    "series": "Items and time",
    "comparing": "Like against like",
}
# Fields that are no choice of their own, and the one that each goes with.
GOES_WITH = {
    "header_rows": "header_row",
    "landmark": "header_row",
    "holds": "file",
    "more_files": "file",
    "more_sheets": "like_sheets",
    "shown_table": "sheet",
    "details_sheet": "details",
}


@record
class Setting:
    """A choice, as a control shows it."""

    field: str
    input: int
    title: str
    control: Control
    options: Options
    current: Any
    tip: str = ""
    unset: str = ""  # what stands for no names, where several can be chosen
    off: Any = None  # of a tick
    is_guessed: bool = False
    is_asked_for: bool = False  # by the question on screen


@record
class Chip:
    """Something that is in force."""

    text: str
    field: str
    input: int
    place: Place  # where it can be changed
    without: Callable[[Any], Any] | None  # the field's value once it is removed; None: it cannot be
    setting: Setting | None = None  # for one that has no other control


def choose(field: str, value: Any, input: int, setup: Setup, run: Run) -> Setup:
    choice = CHOICES[field]
    changed = choice.applied(setup, value, input)
    return carried_over(run(setup), changed, run) if choice.rereads else changed


def remove(chip: Chip, setup: Setup, run: Run) -> Setup:
    assert chip.without is not None
    value = chip.without(setup.value_of(chip.field, chip.input))
    return choose(chip.field, value, chip.input, setup, run)


def settings(place: Place, situation: Situation) -> tuple[Setting, ...]:
    own = (each for each in CHOICES.values() if each.place == place)
    return tuple(_setting(each, situation) for each in own if _is_shown(each, situation))


def settings_for(fields: Iterable[str], situation: Situation) -> tuple[Setting, ...]:
    """For a second place that has some of another's."""
    own = (CHOICES[field] for field in fields)
    return tuple(_setting(each, situation) for each in own if _is_shown(each, situation))


def chips(situation: Situation, start: Setup) -> tuple[Chip, ...]:
    """For all that differs from the defaults, and from how the file is read at the `start`."""
    inputs = range(len(situation.outcome.sheets))
    return tuple(
        chip
        for choice in CHOICES.values()
        for input in (inputs if choice.is_of_an_input else [0])
        for chip in _chips(choice, replace(situation, input=input), start)
    )


def step_name(
    before: Setup, after: Setup, fields: Iterable[str] = (), input: int = 0, label: str = ""
) -> str:
    """After the first of `fields` that has changed or, failing that, of all.

    A value that cannot be put into words goes by the `label` of what was clicked.
    """
    for field in (*fields, *CHOICES, *GOES_WITH):
        choice = CHOICES.get(GOES_WITH.get(field, field))
        if choice is None or (new := after.value_of(field, input)) == before.value_of(field, input):
            continue
        if choice.step:
            return choice.step
        if choice.control == "tick":
            return f"Turn {'off' if new == choice.default() else 'on'} “{choice.title}”"
        if new == Setup().value_of(field, input):
            return f"Reset {choice.title}"
        if not _is_plain(new):
            return label or f"Change {choice.title}"
        return f"Set {choice.title} to {choice.words_for(new)}"
    return label or "Change how the forecasts are read"


def _is_plain(value: object) -> bool:
    values = value if isinstance(value, tuple) else (value,)
    return all(isinstance(each, str | int | float) for each in values)


def _chosen(choice: Choice, situation: Situation) -> Any:
    return situation.setup.value_of(choice.field, situation.input)


def _is_asked_for(choice: Choice, situation: Situation) -> bool:
    problem = situation.outcome.problem
    if (
        not isinstance(problem, Question)
        or GOES_WITH.get(problem.field, problem.field) != choice.field
    ):
        return False
    return problem.input == situation.input or not choice.is_of_an_input or choice.field == "file"


def _is_shown(choice: Choice, situation: Situation) -> bool:
    if choice.current is None and _chosen(choice, situation) != choice.default(situation.input):
        return True
    if not choice.is_needed(situation):
        return choice.place != "reading" and _is_asked_for(choice, situation)
    has_a_guess = choice.guess is None or choice.guess(situation) is not None
    return has_a_guess or choice.place == "stack" or _is_asked_for(choice, situation)


def _setting(choice: Choice, situation: Situation) -> Setting:
    options, default = list(choice.options_in(situation)), choice.default(situation.input)
    current = choice.current(situation) if choice.current else _chosen(choice, situation)
    guess = choice.guess(situation) if choice.guess and current is None else None
    if choice.control == "several":
        current = (guess or ()) if current is None else current
    elif choice.guess is not None:
        current = current if guess is None else guess
        options = options if guess is not None else [("Work it out", None), *options]
    elif choice.unset:
        options.insert(0, (choice.unset, default))
    if choice.control == "one" and all(value != current for _, value in options) and current:
        options.append((choice.words_for(current).strip("“”"), current))
    return Setting(
        choice.field,
        situation.input,
        choice.title,
        choice.control,
        options,
        current,
        choice.tip,
        choice.unset,
        default,
        guess is not None,
        _is_asked_for(choice, situation),
    )


def _chips(choice: Choice, situation: Situation, start: Setup) -> Iterator[Chip]:
    input, value = situation.input, _chosen(choice, situation)
    fields = [choice.field, *(name for name, own in GOES_WITH.items() if own == choice.field)]
    if choice.chip is None or (
        start != Setup()
        and all(
            situation.setup.value_of(each, input) == start.value_of(each, input) for each in fields
        )
    ):
        return
    setting = _setting(choice, situation) if choice.place == "chip" else None
    for text, without in _chip_parts(choice, situation):
        of_input = f"Forecasts · {text}" if input else text
        yield Chip(shortened(of_input, 120), choice.field, input, choice.place, without, setting)
    if setting and choice.unset and value == choice.default() and choice.is_needed(situation):
        yield Chip(choice.unset, choice.field, input, choice.place, None, setting)


def _chip_parts(choice: Choice, situation: Situation) -> Iterable[ChipPart]:
    if choice.chips_for is not None:
        return choice.chips_for(situation)
    value, default = _chosen(choice, situation), choice.default(situation.input)
    if value == default or choice.chip is None:
        return ()
    text = choice.chip.format(title=choice.title, value=choice.words_for(value), plain=value)
    return [(text, lambda _: default)]
