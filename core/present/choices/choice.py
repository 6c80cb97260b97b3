"""What describes a choice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from core.formatting import listed, number, quoted
from core.outcome import Outcome, Sheet
from core.present.controls import Controls
from core.records import record
from core.setup import NONE, Change, Input, Setup

Options = Sequence[tuple[str, Any]]  # each one's text and value
Place = Literal[
    "sidebar",
    "filter",
    "sheet",
    "reading",
    "scoring",
    "series",
    "comparing",
    "formula",
    "chip",
    "inputs",
    "stack",
    "details",
    "report",
    "comments",
]
Control = Literal["one", "several", "tick", "ticks"]
ChipPart = tuple[str, Callable[[Any], Any]]  # a chip's text, and the field's value without it
ANOTHER_FILE = "another file"  # an option that the window answers with a file dialog


@record
class Situation:
    """What is on screen, and which input is meant."""

    outcome: Outcome
    controls: Controls
    input: int = 0

    @property
    def setup(self) -> Setup:
        return self.outcome.setup

    @property
    def sheet(self) -> Sheet:
        return self.outcome.sheets[self.input]


@record
class Choice:
    field: str
    title: str
    place: Place  # where it is made: "sheet" by pointing, "reading" in the panel beside the sheet
    options: Options | Callable[[Situation], Options] = ()
    control: Control = "one"  # a "tick" turns on its one option
    tip: str = ""
    chip: str | None = "{title}: {value}"  # None where what is in force can always be seen
    unset: str = ""  # names the default, as the first option
    # The value in force where the user has chosen none; None where there is nothing to guess.
    guess: Callable[[Situation], Any] | None = None
    is_needed: Callable[[Situation], object] = lambda situation: True
    implies: Mapping[str, Any] | None = None  # other fields that change with it
    step: str = ""  # its name in Undo, where "Set {title} to {value}" would not do
    rereads: bool = False  # it can rename the columns
    # For a choice that is more than the plain value of its field.
    chips_for: Callable[[Situation], Iterable[ChipPart]] | None = None
    current: Callable[[Situation], Any] | None = None
    setter: Callable[[Setup, Any, int], Setup] | None = None

    @property
    def is_of_an_input(self) -> bool:
        return self.field in Input.__dataclass_fields__

    def default(self, input: int = 0) -> Any:
        return Setup().value_of(self.field, input)

    def applied(self, setup: Setup, value: Any, input: int) -> Setup:
        if self.setter is not None:
            return self.setter(setup, value, input)
        changes = {**(self.implies or {}), self.field: value}
        return setup.applying(*(Change(name, each, input) for name, each in changes.items()))

    def options_in(self, situation: Situation) -> Options:
        return self.options(situation) if callable(self.options) else self.options

    def words_for(self, value: Any) -> str:
        """An option's text up to its colon, or else the value itself."""
        for text, own in () if callable(self.options) else self.options:
            if own == value:
                return text.partition(":")[0]
        if isinstance(value, tuple):
            return listed([self.words_for(each) for each in value], most=3) or "none"
        if value == NONE:
            return "none"
        return quoted(value) if isinstance(value, str) else number(value, 7)


def named(names: Iterable[str]) -> list[tuple[str, Any]]:
    return [(name, name) for name in names]
