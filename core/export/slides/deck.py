"""A widescreen presentation. Titles and footers are placeholders, so they follow a new design."""

from copy import deepcopy
from datetime import UTC, datetime
from typing import Any, BinaryIO

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import PP_ALIGN
from pptx.util import Pt

from core.export.slides import looks
from core.export.slides.looks import HEIGHT, MARGIN, WIDTH, Box, Words
from core.export.text import one_line
from core.jobs import checkpoint

_ACROSS = WIDTH - 2 * MARGIN
BODY = Box(MARGIN, 112, _ACROSS, 384)
_SECTION, _TITLE = Box(MARGIN, 22, _ACROSS, 18), Box(MARGIN, 40, _ACROSS, 66)
_FOOTER, _NUMBER = Box(MARGIN, 502, _ACROSS - 50, 28), Box(WIDTH - MARGIN - 40, 502, 40, 28)
_COVER_TITLE, _SUBTITLE = Box(90, 110, 800, 160), Box(90, 284, 800, 180)
_TITLE_SIZES = (26, 24, 22, 20, 18, 16, 14)
_COVER, _TITLE_ONLY, _WITH_CONTENT = 0, 5, 1  # among the library's own layouts


class Deck:
    def __init__(self, title: str, scope: str) -> None:
        self._file: Any = Presentation()
        self._file.slide_width, self._file.slide_height = Pt(WIDTH), Pt(HEIGHT)
        self._file.element.sldSz.attrib.pop("type", None)  # which would still say 4:3
        self._title, self._scope = title, scope
        layouts = list(self._file.slide_layouts)
        self._cover, self._plain = layouts[_COVER], layouts[_TITLE_ONLY]
        for place, layout in enumerate(layouts):
            if place not in (_COVER, _TITLE_ONLY, _WITH_CONTENT):
                self._file.slide_layouts.remove(layout)
        _style_master(self._file.slide_master)
        title_shape, subtitle = list(self._cover.placeholders)[:2]
        _place(title_shape, _COVER_TITLE, anchor="b")
        _place(subtitle, _SUBTITLE)
        subtitle.element.xpath(".//a:lvl1pPr")[0].set("algn", "l")
        about = self._file.core_properties
        about.title, about.comments = one_line(title), ""
        about.author = about.last_modified_by = "Forecast Check"
        about.created = about.modified = datetime.now(UTC)

    def add_cover(self, lines: list[str]) -> None:
        slide = self._file.slides.add_slide(self._cover)
        title, subtitle = slide.placeholders
        _set_title(title, self._title, _COVER_TITLE, (44, 36, 28, 22))
        paragraphs = [Words(one_line(each, 400), 17, looks.MUTED, space_before=6) for each in lines]
        looks.write(subtitle.text_frame, paragraphs)
        looks.fill(looks.add_text(slide, Box(0, 0, 36, HEIGHT), []), looks.ACCENT)

    def add_slide(self, section: str, title: str) -> Any:
        checkpoint()
        slide = self._file.slides.add_slide(self._plain)
        _set_title(slide.shapes.title, title, _TITLE, _TITLE_SIZES)
        if section != title:
            looks.add_text(slide, _SECTION, [Words(one_line(section), 13, looks.ACCENT, True)])
        for each in self._plain.placeholders:  # the library copies none of these from the layout
            kind = each.placeholder_format.type
            if kind in (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER):
                copied = deepcopy(each.element)
                copied.xpath(".//p:cNvPr")[0].set("id", str(len(slide.shapes) + 2))
                slide.shapes.element.append(copied)
                if kind == PP_PLACEHOLDER.FOOTER:
                    self._write_scope(slide.shapes[-1])
        return slide

    def _write_scope(self, footer: Any) -> None:
        """With its own place and look, since LibreOffice takes neither from the master."""
        _place(footer, _FOOTER, anchor="ctr")
        looks.write(footer.text_frame, [Words(one_line(self._scope, 400), 10, looks.MUTED)])
        footer.text_frame.paragraphs[0].alignment = PP_ALIGN.LEFT

    def save(self, file: BinaryIO) -> None:
        self._file.save(file)


def _set_title(shape: Any, text: str, box: Box, sizes: tuple[int, ...]) -> None:
    text = one_line(text, 400)
    fitting = (
        each for each in sizes if Words(text, each, bold=True).height(box.width) <= box.height
    )
    shape.text_frame.text = text
    if (size := next(fitting, sizes[-1])) != _TITLE_SIZES[0]:
        shape.text_frame.paragraphs[0].runs[0].font.size = Pt(size)


def _style_master(master: Any) -> None:
    title, body, date, footer, number = master.placeholders
    date.element.getparent().remove(date.element)
    for layout in master.slide_layouts:
        for each in list(layout.placeholders):
            if each.placeholder_format.type == PP_PLACEHOLDER.DATE:
                each.element.getparent().remove(each.element)
    _place(title, _TITLE)
    _place(body, BODY)
    for shape, box, side in ((footer, _FOOTER, "l"), (number, _NUMBER, "r")):
        _place(shape, box, anchor="ctr")
        _restyle(shape.element.xpath(".//a:lvl1pPr")[0], side, 10)
    _restyle(master.element.xpath(".//p:titleStyle/a:lvl1pPr")[0], "l", _TITLE_SIZES[0], bold=True)


def _place(shape: Any, box: Box, anchor: str = "t") -> None:
    shape.left, shape.top, shape.width, shape.height = box.place
    for name, value in (("anchor", anchor), *((f"{side}Ins", "0") for side in "lrtb")):
        shape.element.xpath(".//a:bodyPr")[0].set(name, value)


def _restyle(level: Any, side: str, size: int, bold: bool = False) -> None:
    level.set("algn", side)
    letters = level.find("{*}defRPr")
    letters.set("sz", str(100 * size))
    letters.set("b", str(int(bold)))
