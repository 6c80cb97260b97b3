"""What a line of a table is about, in a form that still holds in next month's file."""

from core.records import record


@record
class Subject:
    labels: tuple[tuple[str, str], ...]  # each a column's name, and the line's label in it
    period: str = ""  # the last one that the line covers, such as "2025-03"; empty with no dates


def line_name(labels: tuple[tuple[str, str], ...]) -> str:
    return " | ".join(label for _, label in labels) or "Total"
