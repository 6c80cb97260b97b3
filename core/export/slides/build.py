"""Share the report's sections out over slides, one for each message."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, BinaryIO

from core.export.slides import looks
from core.export.slides.charts import add_category_chart, add_point_chart, heights_for
from core.export.slides.deck import BODY, Deck
from core.export.slides.looks import GAP, Box, Words
from core.export.slides.tables import (
    SlideColumn,
    add_table,
    in_parts,
    listing_columns,
    tile_columns,
)
from core.jobs import checkpoint
from core.present.blocks import Remark, Remarks
from core.present.charts.categories import CategoryChart
from core.present.charts.parts import Chart
from core.present.charts.remade import PointChart, TileChart, remade
from core.present.findings.stated import StatedFinding
from core.present.listing import Listing
from core.present.pack import Pack
from core.present.page import Block, Card, Page
from core.present.report import Section

_MOST_TABLE_ROWS, _FIRST_ROWS = 80, 12
_CARDS_ACROSS, _CARD_HEIGHT = 6, 80
_TEXT_SIZES = (20, 18, 16, 14)
_HEADING = 24  # the room for a block's title
_FULL = BODY.upper(0)

Drawn = tuple[Chart, CategoryChart | PointChart]


def write_slides(pack: Pack, file: BinaryIO) -> None:
    deck = Deck(pack.title, pack.scope)
    deck.add_cover([pack.source, pack.scope, pack.date])
    for done, section in enumerate(pack.sections):
        checkpoint(done / len(pack.sections))
        _SectionSlides(deck, section).add()
    deck.save(file)


class _SectionSlides:
    """The page's headline is the first slide's title, and a block's message that of its own.

    A block with no message goes under the one before if there is room, or else under its title.
    """

    def __init__(self, deck: Deck, section: Section) -> None:
        self._deck, self._section = deck, section
        self._headline = _headline(section.page)  # until it has been used
        self._slide: Any = None
        self._room = _FULL  # what is left of it

    def add(self) -> None:
        page = self._section.page
        self._add_cards(page.cards)
        steps: list[Sequence[Block]] = []
        for are_remarks, alike in groupby(page.rows, _are_remarks):
            rows = list(alike)
            steps += [[each for row in rows for each in row]] if are_remarks else rows
        for blocks in steps[:1]:
            self._add_blocks(blocks)
        if self._headline:
            self._start("")
        for each in self._section.findings:
            self._add_finding(each)
        for blocks in steps[1:]:
            self._add_blocks(blocks)

    def _add_blocks(self, blocks: Sequence[Block]) -> None:
        charts: list[Drawn] = []
        for place, block in enumerate(blocks):
            if isinstance(block, Listing):  # tables that stand side by side share a slide
                self._add_listing(replace(block, message="") if place else block)
            elif isinstance(block, Chart) and isinstance(shown := remade(block), TileChart):
                self._add_table(block, tile_columns(shown), _caption(block))
            elif isinstance(block, Chart) and isinstance(shown, CategoryChart | PointChart):
                charts.append((block, shown))
        if charts:
            self._add_charts(charts)
        if remarks := [each for each in blocks if isinstance(each, Remarks)]:
            self._add_remarks(remarks)

    def _start(self, title: str, message: str = "") -> bool:
        """Begin a slide. True if it has another title than this one, which must then be shown."""
        message, self._headline = self._headline or message, ""
        section = self._section.title
        self._slide, self._room = self._deck.add_slide(section, message or title or section), BODY
        return bool(message)

    def _take(self, height: float) -> Box:
        box, self._room = self._room.upper(height), self._room.below(height + GAP)
        return box

    def _add_cards(self, cards: Sequence[Card]) -> None:
        for start in range(0, len(cards), _CARDS_ACROSS):
            if self._room.height < _CARD_HEIGHT:
                self._start("")
            boxes = self._take(_CARD_HEIGHT).columns(min(len(cards), _CARDS_ACROSS), gap=8)
            for card, box in zip(cards[start:], boxes, strict=False):
                _add_card(self._slide, box, card)

    def _add_finding(self, stated: StatedFinding) -> None:
        self._start(stated.title)
        words, self._room = replace(BODY, width=270), _FULL
        sizes = (Words(stated.remark.text, size) for size in _TEXT_SIZES)
        fitting = (each for each in sizes if each.height(words.width) <= words.height)
        looks.add_text(self._slide, words, [next(fitting, Words(stated.remark.text, 12))])
        beside = replace(BODY, left=BODY.left + 300, width=BODY.width - 300)
        _add_chart(self._slide, beside, (stated.blocks[1], stated.chart), with_title=True)

    def _add_charts(self, charts: list[Drawn]) -> None:
        """They stay side by side only under a title that speaks for both."""
        first = charts[0][0]
        least, most = map(max, zip(*(heights_for(shown) for _, shown in charts), strict=True))
        fits = not first.message and least + _HEADING <= self._room.height
        if len(charts) > 1 and not (fits or self._headline or first.message):
            for each in charts:
                self._add_charts([each])
            return
        with_titles = fits or self._start(first.title, first.message)
        room = self._take(min(most + _HEADING, self._room.height))
        for each, box in zip(charts, room.columns(len(charts)), strict=True):
            _add_chart(self._slide, box, each, with_titles)

    def _add_listing(self, listing: Listing) -> None:
        listing = listing.cut_short(_MOST_TABLE_ROWS, _FIRST_ROWS)
        self._add_table(listing, listing_columns(listing), _caption(listing))

    def _add_table(self, block: Listing | Chart, columns: list[SlideColumn], note: str) -> None:
        words = Words(note, 12, looks.MUTED)
        below = words.height(BODY.width) + 4 if note else 0

        def within(room: Box, has_heading: bool) -> Box:
            room = room.below(_HEADING if has_heading else 0)
            return room.upper(room.height - below)

        parts = in_parts(columns, within(BODY, bool(self._headline or block.message)))
        fits = len(parts) == 1 and not block.message and parts[0].fits(within(self._room, True))
        for place, part in enumerate(parts, start=1):
            name = f"{block.title} ({place} of {len(parts)})" if len(parts) > 1 else block.title
            has_heading = fits or self._start(name, block.message if place == 1 else "")
            has_heading &= name != self._section.title
            if has_heading:
                _add_heading(self._slide, self._room, name)
            box = within(self._room, has_heading)
            taken = add_table(self._slide, box, part, name)
            if note:
                looks.add_text(self._slide, box.below(taken + 4).upper(below - 4), [words])
            self._take(box.top - self._room.top + taken + below)

    def _add_remarks(self, blocks: list[Remarks]) -> None:
        lines = _paragraphs(blocks, _TEXT_SIZES[-2], with_titles=True)
        if (height := sum(each.height(BODY.width) for each in lines)) <= self._room.height:
            looks.add_text(self._slide, self._take(height), lines)
            return
        is_alone = len(blocks) == 1 and not self._headline
        ways = (_pages(_paragraphs(blocks, size, not is_alone), BODY) for size in _TEXT_SIZES)
        for page in min(ways, key=len):
            self._start(blocks[0].title if is_alone else "")
            height = sum(each.height(BODY.width) for each in page)
            looks.add_text(self._slide, self._take(height), page)


def _headline(page: Page) -> str:
    """Without a last sentence that will have a slide of its own."""
    later = (each for row in page.rows[1:] for each in row if not isinstance(each, Remarks))
    shorter = (page.headline.removesuffix(each.message).strip() for each in later)
    return min(filter(None, shorter), key=len, default=page.headline)


def _are_remarks(row: Sequence[Block]) -> bool:
    return all(isinstance(each, Remarks) for each in row)


def _caption(block: Listing | Chart) -> str:
    """Without what the slide's title already says."""
    return (block.caption or Remark("")).text.replace(block.message, "").strip()


def _paragraphs(blocks: list[Remarks], size: float, with_titles: bool) -> list[Words]:
    lines = []
    for block in blocks:
        if block.title and with_titles:
            lines.append(Words(block.title, size, looks.ACCENT, True, 0.8 * size))
        texts = filter(None, (each.text for each in block.items))
        lines += [Words(text, size, space_before=0.3 * size) for text in texts]
    return lines


def _pages(paragraphs: list[Words], box: Box) -> list[list[Words]]:
    """A heading stays with the line that follows it."""
    pages: list[list[Words]] = []
    room = 0.0
    for place, words in enumerate(paragraphs):
        together = paragraphs[place : place + (2 if words.bold else 1)]
        if sum(each.height(box.width) for each in together) > room:
            pages.append([])
            room = box.height
        pages[-1].append(words)
        room -= words.height(box.width)
    return pages


def _add_heading(slide: Any, box: Box, title: str) -> None:
    sizes = (Words(title, size, bold=True) for size in (15, 13))
    words = next((each for each in sizes if each.width <= box.width), Words(title, 10, bold=True))
    looks.add_text(slide, box.upper(_HEADING), [words])


def _add_chart(slide: Any, box: Box, drawn: Drawn, with_title: bool) -> None:
    chart, shown = drawn
    if with_title:
        _add_heading(slide, box, chart.title)
        box = box.below(_HEADING)
    if text := _caption(chart):
        note = Words(text, 12, looks.MUTED)
        height = box.height - note.height(box.width)
        looks.add_text(slide, box.below(height), [note])
        box = box.upper(height)
    if isinstance(shown, PointChart):
        add_point_chart(slide, box, shown)
    else:
        add_category_chart(slide, box, shown)


def _add_card(slide: Any, box: Box, card: Card) -> None:
    """Each line shrinks to fit, since a figure must not lose digits."""
    lines = (
        Words(f"{card.metric.key}, {card.footnote}".removesuffix(", "), 12, looks.MUTED),
        Words(card.figure, 26, bold=True),
        Words(card.subtitle, 12, looks.MUTED),
    )
    shares = [min((box.width - 20) / (each.width or 1), 1) for each in lines]
    fitted = [
        replace(each, size=max(int(each.size * share), 8))
        for each, share in zip(lines, shares, strict=True)
    ]
    looks.fill(looks.add_text(slide, box, fitted, padding=8), looks.WASH)
