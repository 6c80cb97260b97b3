"""What stops a result, in words that the user can act on."""

from dataclasses import replace

from core.formatting import quoted
from core.records import record
from core.setup import Change


class Problem(Exception):
    """A headline that names the cause, and advice on what to do."""

    def __init__(self, headline: str, advice: str = "") -> None:
        super().__init__(f"{headline} {advice}".strip())
        self.headline = headline
        self.advice = advice


@record
class Answer:
    """One click that changes the Setup."""

    label: str
    changes: tuple[Change, ...]

    @classmethod
    def of(cls, label: str, field: str, value: object, input: int = 0) -> "Answer":
        return cls(label, (Change(field, value, input),))


class Question(Problem):
    """Something that only the user knows. `field`, of the Setup or of that `input`, settles it."""

    def __init__(
        self,
        headline: str,
        advice: str,
        field: str,
        answers: tuple[Answer, ...] = (),
        input: int = 0,
        rows: tuple[tuple[int, int], ...] = (),
    ) -> None:
        super().__init__(headline, advice)
        self.rows = rows  # that it names: each an input, and a row's number in its sheet
        self.field = field
        self.answers = answers
        self.input = input

    def about_input(self, place: int) -> "Question":
        """For one raised by code that knows of no other inputs."""
        answers = tuple(
            Answer(each.label, tuple(replace(change, input=place) for change in each.changes))
            for each in self.answers
        )
        return Question(self.headline, self.advice, self.field, answers, place, self.rows)


class MissingColumn(Question):
    def __init__(self, name: str, advice: str, field: str, answers: tuple[Answer, ...]) -> None:
        super().__init__(f"There is no column called {quoted(name)}.", advice, field, answers)
        self.name = name


def out_of_memory() -> Problem:
    return Problem(
        "There is not enough free memory for this.",
        "Close other programs, or save only the rows and columns that you need in a new file.",
    )
