"""The user's comments, beside the lines that they are on."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np

from core.comments import Comment, Comments, LineKey, line_key
from core.evaluate.analysis import Analysis
from core.formatting import count, folded
from core.present.blocks import Remark, Remarks
from core.present.lines_in_file import LinesInFile
from core.present.listing import Field, Listing
from core.present.page import Block, Page
from core.present.score_tables import label_fields
from core.present.subjects import group_subjects, period_name, periods_so_far
from core.records import record
from core.setup import Filter
from core.subject import Subject, line_name

Medium = Literal["window", "workbook", "print"]
USUAL_REASONS = (
    "Timing",
    "One-off",
    "Volume",
    "Price",
    "Promotion",
    "Out of stock",
    "Customer won or lost",
    "Error in the data",
)
_MOST_FIELDS_BEFORE = 8  # in a wider table the comments would be out of sight at its end
_MOST_IN_A_BLOCK = 6
_IN_BRIEF = 70  # characters
_PERIODS_OFFERED = 400
_MOST_ROWS_ASKED = 2_000


@record
class CommentForm:
    """What can be said about one line."""

    line: str
    comments: tuple[tuple[str, Comment], ...]  # each under its period's name; some have no text
    reasons: tuple[str, ...]


@record(eq=False)
class Commentary:
    """The comments that bear on an analysis: all but those on lines that its filters leave out."""

    analysis: Analysis
    saved: Comments = ()

    @property
    def current(self) -> list[Comment]:
        return self._sorted_out[0]

    @property
    def gone(self) -> list[Comment]:
        """Those whose line is no longer in the file."""
        return self._sorted_out[1]

    def on_page(self, page: Page, medium: Medium) -> Page:
        def commented(block: Block) -> Block:
            return self.on_listing(block, medium) if isinstance(block, Listing) else block

        return replace(page, rows=tuple(tuple(map(commented, row)) for row in page.rows))

    def on_tab(self, page: Page) -> Page:
        """In the window, the comments are also listed wherever they can be made."""
        blocks = (each for row in page.rows for each in row)
        if not self.saved or not any(isinstance(it, Listing) and it.subject for it in blocks):
            return page
        page = self.on_page(page, "window")
        return replace(page, rows=(*page.rows, *((each,) for each in self.listings())))

    def on_listing(self, listing: Listing, medium: Medium) -> Listing:
        """The period's own comment comes first. Only a workbook sets the others apart."""
        if listing.subject is None or not self.saved or not len(listing.rows):
            return listing
        size = int(listing.rows.max()) + 1
        own, others, both = [""] * size, [""] * size, [""] * size
        for row, subject in self._subjects(listing):
            on_line = self._by_line.get(line_key(subject.labels), [])
            now = [self._told(it, False) for it in on_line if it.subject.period == subject.period]
            rest = [self._told(it) for it in on_line if it.subject.period != subject.period]
            own[row], others[row], both[row] = map(" · ".join, (now, rest, now + rest))
        columns = {"Comment": list(map(_beginning, both)) if medium == "print" else both}
        if medium == "workbook":
            columns = {"Comment": own, "In other periods": others}
        added = [
            replace(Field.of_texts(title, texts), is_comment=True)
            for title, texts in columns.items()
            if any(texts)
        ]
        fields, place = listing.fields, len(listing.fields)
        if medium == "window" and place > _MOST_FIELDS_BEFORE:
            place = next((at for at, each in enumerate(fields) if each.numeric), place)
        return replace(listing, fields=(*fields[:place], *added, *fields[place:]))

    def by_group(self) -> tuple[dict[int, str], list[tuple[str, str]]]:
        """What was said of each group, by its place; and then of each other line, by its name.

        With no groups there is one, the total. Every comment is dated.
        """
        if not self.saved:
            return {}, []
        places: dict[LineKey, list[int]] = defaultdict(list)
        if (groups := self.analysis.groups) is None:
            places[line_key(())].append(0)
        else:
            labels = Listing("", tuple(label_fields(groups)), np.arange(len(groups)))
            for place, subject in self._subjects(replace(labels, subject=group_subjects(groups))):
                places[line_key(subject.labels)].append(place)
        on_groups: dict[int, str] = {}
        on_other_lines = []
        for comments, remark in ((self.current, ""), (self.gone, " (no longer in the file)")):
            for line, own in _by_line(comments).items():
                said = " · ".join(map(self._told, own))
                if line in places:
                    on_groups |= dict.fromkeys(places[line], said)
                else:
                    on_other_lines.append((line_name(own[0].subject.labels) + remark, said))
        return on_groups, on_other_lines

    def listings(self) -> list[Listing]:
        titles = ("Comments", "Comments whose line has gone")
        return [
            self._listing(*each) for each in zip(titles, self._sorted_out, strict=True) if each[1]
        ]

    def pages(self) -> list[Page]:
        """For print, where a table's cell would cut a long note short."""
        pages = []
        if self.current:
            lines = count(len(self._by_line), "line")
            pages.append(
                self._page(f"{count(len(self.current), 'comment')} on {lines}", self.current)
            )
        if self.gone:
            lines = (
                "a line that is" if len({it.line for it in self.gone}) == 1 else "lines that are"
            )
            headline = f"{count(len(self.gone), 'comment')} on {lines} no longer in the file"
            pages.append(self._page(headline, self.gone))
        return pages

    def form(self, subject: Subject) -> CommentForm:
        """The line's own period comes first, then those that have a comment, then the latest."""
        line = line_key(subject.labels)
        made = [each for each in (*self.current, *self.gone) if each.line == line]
        periods = [subject.period, *periods_so_far(self.analysis, _PERIODS_OFFERED)]
        within = tuple(each for each in self._within if not line_key((each,)) <= line)
        blank = [Comment(replace(subject, period=each), within=within) for each in periods]
        by_key = {each.key: each for each in (blank[0], *made, *blank)}
        by_key |= {each.key: each for each in made}
        if any(each in self.gone for each in made):
            by_key = {key: each for key, each in by_key.items() if each.text}
        reasons = (*(each.reason for each in reversed(self.saved)), *USUAL_REASONS)
        return CommentForm(
            line_name(subject.labels),
            tuple((self._when(each) or "No period", each) for each in by_key.values()),
            tuple(dict.fromkeys(filter(None, reasons))),
        )

    def _subjects(self, listing: Listing) -> list[tuple[int, Subject]]:
        """Of the rows that may have a comment. Asking a million for theirs would be slow."""
        assert listing.subject is not None
        rows = listing.rows
        if len(rows) > _MOST_ROWS_ASKED and (texts := listing.fields[0].texts) is not None:
            wanted = {label for line in self._by_line for _, label in line}
            labels = texts.dictionary_encode()
            is_wanted = np.array([folded(it) in wanted for it in labels.dictionary.to_pylist()])
            keep = is_wanted[np.asarray(labels.indices)[rows]]
            keep[[0, -1]] = True  # where a total would be
            rows = rows[keep]
        return [(row, listing.subject(row)) for row in rows.tolist()]

    def _listing(self, title: str, comments: list[Comment]) -> Listing:
        fields = (
            Field.of_texts("Line", [line_name(each.subject.labels) for each in comments]),
            Field.of_texts("Period", [self._when(each) for each in comments]),
            Field.of_texts("Reason", [each.reason for each in comments]),
            Field.of_texts("Note", [each.note for each in comments]),
        )
        rows = np.arange(len(comments))
        return Listing(
            title,
            fields,
            rows,
            searchable=len(rows) > 12,
            subject=lambda row: comments[row].subject,
        )

    def _page(self, headline: str, comments: list[Comment]) -> Page:
        blocks = []
        for own in _by_line(comments).values():
            for start in range(0, len(own), _MOST_IN_A_BLOCK):
                said = (Remark(self._told(each)) for each in own[start : start + _MOST_IN_A_BLOCK])
                blocks.append(Remarks(line_name(own[0].subject.labels), tuple(said)))
        return Page(headline, tuple((each,) for each in blocks))

    def _told(self, comment: Comment, with_period: bool = True) -> str:
        when = self._when(comment, with_period)
        return f"{when} – {comment.text}" if when else comment.text

    def _when(self, comment: Comment, with_period: bool = True) -> str:
        """Its period, and the filters that it was made under if they are not those in force."""
        parts = [period_name(comment.subject.period)] if with_period else []
        if line_key(comment.within) - comment.line != line_key(self._within) - comment.line:
            parts += [f"{column}: {labels}" for column, labels in comment.within] or ["overall"]
        return ", ".join(filter(None, parts))

    @cached_property
    def _within(self) -> tuple[tuple[str, str], ...]:
        scope, by_column = self.analysis.setup.scope, defaultdict(list)
        for each in dict.fromkeys((*scope.where, *scope.focus)):
            by_column[each.column].append(_filter_text(each))
        return tuple((column, "; ".join(texts)) for column, texts in by_column.items())

    @cached_property
    def _by_line(self) -> dict[LineKey, list[Comment]]:
        return _by_line(self.current)

    @cached_property
    def _sorted_out(self) -> tuple[list[Comment], list[Comment]]:
        """The latest period first."""
        current: list[Comment] = []
        gone: list[Comment] = []
        lines = LinesInFile(self.analysis)
        for each in sorted(self.saved, key=lambda each: each.subject.period, reverse=True):
            if not lines.is_filtered_out(each.line, line_key(each.within)):
                (current if lines.has(each.line) else gone).append(each)
        return current, gone


def _beginning(text: str) -> str:
    return text if len(text) <= _IN_BRIEF else f"{text[: _IN_BRIEF - 1].rstrip()}…"


def _filter_text(chosen: Filter) -> str:
    labels = ", ".join(sorted(chosen.values))
    return f"not {labels}" if chosen.exclude else labels


def _by_line(comments: list[Comment]) -> dict[LineKey, list[Comment]]:
    lines = defaultdict(list)
    for each in comments:
        lines[each.line].append(each)
    return dict(lines)
