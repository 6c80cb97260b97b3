"""A workbook that is saved straight into its file, with no temporary copy of anyone's data."""

import io
import re
from collections.abc import Callable
from typing import BinaryIO
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from isal import isal_zlib
from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from core.export.workbook.row_xml import StreamedRows
from core.jobs import checkpoint

_END_OF_ROWS = b"</sheetData>"


class StreamedWorkbook(Workbook):
    def __init__(self) -> None:
        super().__init__()
        self.remove(self.worksheets[0])
        self.bodies: dict[str, StreamedRows] = {}  # by sheet: the rows to follow those that it has

    def write_to(self, file: BinaryIO, progress: Callable[[float], None]) -> None:
        # Harder compression takes three times as long, to save a fifth.
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            _Writer(self, archive, progress).write_data()


class _Writer(ExcelWriter):
    def __init__(
        self, book: StreamedWorkbook, archive: ZipFile, progress: Callable[[float], None]
    ) -> None:
        super().__init__(book, archive)
        self._zip, self._bodies, self._progress = archive, book.bodies, progress
        self._cells, self._cells_done = sum(each.cells for each in book.bodies.values()), 0

    def write_worksheet(self, ws: Worksheet) -> None:
        """As openpyxl's own, but through memory, and with the sheet's body added."""
        checkpoint()
        drawing = SpreadsheetDrawing()
        drawing.charts = ws._charts  # type: ignore[attr-defined]
        xml = io.BytesIO()
        writer = WorksheetWriter(ws, xml)
        writer.write()
        ws._drawing, ws._rels = drawing, writer._rels  # type: ignore[attr-defined]
        self.manifest.append(ws)
        if body := self._bodies.get(ws.title):
            self._stream(ws.path[1:], xml.getvalue(), body)
        else:
            self._zip.writestr(ws.path[1:], xml.getvalue())

    def _stream(self, name: str, frame: bytes, body: StreamedRows) -> None:
        top, _, bottom = frame.partition(_END_OF_ROWS)
        top = re.sub(rb'(?<=<dimension ref=")[^"]*', f"A1:{body.extent}".encode(), top, count=1)
        # Only where it may be needed, since older programs cannot read it.
        huge = len(body.rows) * body.most_bytes_per_row > ZIP64_LIMIT
        with self._zip.open(name, "w", force_zip64=huge) as part:
            # ISA-L deflates several times faster than zlib, and zipfile has no setting for that.
            part._compressor = isal_zlib.compressobj(1, wbits=-15)  # type: ignore[attr-defined]
            part.write(top)
            for cells, xml in body.batches():
                part.write(memoryview(xml))
                self._cells_done += cells
                self._progress(self._cells_done / self._cells)
            part.write(_END_OF_ROWS + bottom)
