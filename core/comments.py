"""What the user has said about a line in a period: a reason, and a note."""

from pathlib import Path

from core.formatting import folded
from core.records import record
from core.subject import Subject

LONGEST_REASON, LONGEST_NOTE = 60, 600
LineKey = frozenset[tuple[str, str]]


def line_key(labels: tuple[tuple[str, str], ...]) -> LineKey:
    """A line is still the same one if its columns change places, or its capitals or spaces do."""
    return frozenset((folded(column), folded(label)) for column, label in labels)


@record
class Comment:
    subject: Subject
    reason: str = ""
    note: str = ""
    # The filters in force when it was made, so that one region's is not taken for another's.
    within: tuple[tuple[str, str], ...] = ()

    @property
    def line(self) -> LineKey:
        return line_key(self.subject.labels)

    @property
    def key(self) -> tuple[LineKey, str, LineKey]:
        """No two comments share one."""
        return self.line, self.subject.period, line_key(self.within)

    @property
    def text(self) -> str:
        return ": ".join(filter(None, (self.reason, self.note)))


Comments = tuple[Comment, ...]


@record
class CommentChanges:
    """What one Save does to a file of comments. A comment with no text stands for none."""

    path: Path
    pairs: tuple[tuple[Comment, Comment], ...]  # each new one, with the one that it replaces

    def reversed(self) -> "CommentChanges":
        return CommentChanges(self.path, tuple((old, new) for new, old in self.pairs))
