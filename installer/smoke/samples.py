"""One small table in every type of file, and its scores."""

import csv
import io
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
from openpyxl import Workbook
from pyarrow import parquet

FORECAST_NAME = "Прогноз отдела продаж"
_ROWS: list[list[str | int]] = [
    ["Month", "Actual", FORECAST_NAME, "Примечание"],
    ["2025-01", 100, 110, "После праздников покупателей было мало"],
    ["2025-02", 200, 180, "Открылся новый магазин в центре города"],
    ["2025-03", 300, 330, "Поставщик задержал часть товара"],
    ["2025-04", 400, 320, "Весенняя распродажа прошла очень хорошо"],
]
# The forecasts miss by 10, 20, 30 and 80.
SCORES = {
    "MAE": 35.0,  # 140 / 4
    "MSE": 1950.0,  # (100 + 400 + 900 + 6400) / 4
    "MAPE": 12.5,  # (10% + 10% + 10% + 20%) / 4
    "WAPE": 14.0,  # 140 / 1000
}
MAE_ACROSS_ZONES = 3.5  # the six hours miss by 1, 2, 3, 4, 5 and 6


def write_samples(folder: Path) -> list[Path]:
    """The .xlsx is first."""
    contents = {
        "xlsx": _xlsx(),
        "xlsm": _xlsm(),
        "xls": _xls(),
        "xlsb": _xlsb(),
        "ods": _ods(),
        "csv": _delimited(",").encode("cp1251"),  # needs the encoding detector's data files
        "tsv": _delimited("\t").encode("utf-16"),
        "parquet": _parquet(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"План продаж 2025.{suffix}" for suffix in contents]
    for path, content in zip(paths, contents.values(), strict=True):
        path.write_bytes(content)
    return paths


def write_night_of_the_clock_change(folder: Path) -> tuple[Path, Path]:
    """Six hours of actuals by Berlin's clocks, on which 02:00 comes twice, and forecasts in UTC."""
    local = [f"2025-10-26 {hour:02}:00" for hour in (0, 1, 2, 2, 3, 4)]
    utc = [f"2025-10-25T{hour}:00Z" for hour in (22, 23)]
    utc += [f"2025-10-26T{hour:02}:00Z" for hour in range(4)]
    actuals, forecasts = folder / "Berlin.csv", folder / "UTC.csv"
    for path, heading, times, step in (
        (actuals, "Actual", local, 10),
        (forecasts, "Forecast", utc, 11),
    ):
        rows = (f"{time},{step * number}" for number, time in enumerate(times, start=1))
        path.write_text("\n".join([f"Time,{heading}", *rows]))
    return actuals, forecasts


def _delimited(separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(_ROWS)
    return text.getvalue()


def _parquet() -> bytes:
    headings, *rows = _ROWS
    file = io.BytesIO()
    parquet.write_table(pa.table(list(map(list, zip(*rows, strict=True))), names=headings), file)
    return file.getvalue()


def _xlsx() -> bytes:
    book, file = Workbook(), io.BytesIO()
    for row in _ROWS:
        book.worksheets[0].append(row)
    book.save(file)
    return file.getvalue()


def _xlsm() -> bytes:
    with zipfile.ZipFile(io.BytesIO(_xlsx())) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        b"openxmlformats-officedocument.spreadsheetml.sheet.main",
        b"ms-excel.sheet.macroEnabled.main",
    )
    return _zipped(parts)


def _ods() -> bytes:
    def cell(value: str | int) -> str:
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in _ROWS)
    content = (
        '<office:document-content><office:spreadsheet><table:table table:name="S">'
        f"{rows}</table:table></office:spreadsheet></office:document-content>"
    )
    return _zipped({"content.xml": content.encode()})


def _xls() -> bytes:
    """BIFF8 records, in the smallest compound file."""

    def record(kind: int, body: bytes = b"") -> bytes:
        return struct.pack("<HH", kind, len(body)) + body

    def part(kind: int, records: bytes) -> bytes:
        return record(0x809, struct.pack("<HH12x", 0x600, kind)) + records + record(0xA)

    def index(sheet_at: int) -> bytes:
        return part(5, record(0x85, struct.pack("<IHBB", sheet_at, 0, 1, 0) + b"S"))

    def cell(row: int, column: int, value: str | int) -> bytes:
        place = struct.pack("<HHH", row, column, 0)
        if isinstance(value, int):
            return record(0x203, place + struct.pack("<d", value))
        return record(0x204, place + struct.pack("<HB", len(value), 1) + value.encode("utf-16-le"))

    def entry(name: str, kind: int, child: int, sector: int, size: int) -> bytes:
        spelled = f"{name}\0".encode("utf-16-le")
        layout = "<64sHBxiii36xiQ"
        return struct.pack(layout, spelled, len(spelled), kind, -1, -1, child, sector, size)

    stream = index(len(index(0))) + part(0x10, b"".join(cell(*each) for each in _cells()))
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10xii4xIiiiii", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 4096, -2, 0, -2, 0, 0
    )
    chains = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = header.ljust(512, b"\xff") + chains.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return sectors + stream.ljust(4096, b"\0")


def _xlsb() -> bytes:
    def record(kind: int, body: bytes = b"") -> bytes:
        return bytes([*([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]), len(body), *body])

    def text(value: str) -> bytes:
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    def cell(row: int, column: int, value: str | int) -> bytes:
        new_row = record(0, struct.pack("<I21x", row)) if column == 0 else b""
        kind, body = (6, text(value)) if isinstance(value, str) else (5, struct.pack("<d", value))
        return new_row + record(kind, struct.pack("<II", column, 0) + body)

    def relation(kind: str, target: str) -> bytes:
        address = f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"
        entry = f'<Relationship Id="{kind}" Type="{address}" Target="{target}"/>'
        return f"<Relationships>{entry}</Relationships>".encode()

    return _zipped(
        {
            "_rels/.rels": relation("officeDocument", "xl/workbook.bin"),
            "xl/_rels/workbook.bin.rels": relation("worksheet", "sheet.bin"),
            "xl/workbook.bin": record(156, bytes(8) + text("worksheet") + text("S")),
            "xl/sheet.bin": record(145) + b"".join(cell(*each) for each in _cells()) + record(146),
        }
    )


def _cells() -> Iterator[tuple[int, int, str | int]]:
    for row, values in enumerate(_ROWS):
        for column, value in enumerate(values):
            yield row, column, value


def _zipped(parts: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()
