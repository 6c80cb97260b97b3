import errno
import io
import os
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.jobs import Cancelled, Job
from core.problems import Problem
from core.read import limits
from core.read.book import open_book
from core.read.source import Source
from core.read.text import decoding
from tests.read.helpers import book_of, read, refusal, table, values, xlsx, xlsx_parts, zipped

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(content, cause, id=cause)
        for content, cause in [
            (b"", "empty"),
            (b"\xef\xbb\xbf\r\n", "empty"),
            (xlsx("")[:300], "damaged"),
            (bytes(20_000), "damaged"),
            (COMPOUND, "damaged"),
            (COMPOUND + "EncryptedPackage\0".encode("utf-16-le"), "password"),
            (
                zipped({"content.xml": "?", "META-INF/manifest.xml": "<encryption-data/>"}),
                "password",
            ),
            (b"%PDF-1.7\n", "PDF"),
            (b"\x89PNG\r\n", "picture"),
            (random.Random(1).randbytes(3_000), "other kind"),
            (zipped({"word/document.xml": ""}), "Word"),
            (zipped({"data.csv": "a,b"}), "zip"),
            (b"<!DOCTYPE html><p>Sign in</p>", "web page"),
            (b"a," * 20_000, "too large"),
        ]
    ],
)
def test_the_cause_is_named(content, cause):
    assert cause in refusal(content)


def test_things_that_are_not_the_file(tmp_path):
    (tmp_path / "~$plan.xlsx").write_bytes(b"\x04Anna" + bytes(160))
    for name, cause in [("", "folder"), ("gone.csv", "no longer"), ("~$plan.xlsx", "“plan.xlsx”")]:
        with pytest.raises(Problem, match=cause):
            open_book(Source.of_file(tmp_path / name))


def test_a_locked_file(tmp_path, monkeypatch):
    def locked(_):
        raise PermissionError(13, "in use by another process")

    (tmp_path / "a.csv").write_text("a,b")
    with monkeypatch.context() as windows:
        windows.setattr("core.read.book.open_shared", locked)
        with pytest.raises(Problem, match="locked"):
            open_book(Source.of_file(tmp_path / "a.csv"))


@pytest.mark.parametrize("status", [{"st_file_attributes": 0x400020}, {"st_flags": 2**30}])
def test_an_online_only_file_that_cannot_be_fetched(tmp_path, monkeypatch, status):
    class Unfetchable(io.BytesIO):
        def read(self, *_):
            raise OSError(errno.EINVAL, "Invalid argument")

    (tmp_path / "a.csv").write_text("a,b")
    real = (tmp_path / "a.csv").stat()
    fields = {name: getattr(real, name) for name in dir(real) if name.startswith("st_")}
    with monkeypatch.context() as cloud:
        cloud.setattr("core.read.book.open_shared", lambda _: Unfetchable(b"a,b"))
        cloud.setattr(Path, "stat", lambda *_, **__: SimpleNamespace(**fields | status))
        with pytest.raises(Problem, match="kept online"):
            open_book(Source.of_file(tmp_path / "a.csv"))


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' share modes")
def test_a_file_that_another_program_may_rename(tmp_path):
    # O_TEMPORARY holds the right to delete, as Excel does with a workbook on OneDrive.
    held = os.open(tmp_path / "a.csv", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
    try:
        os.write(held, b"a,b")
        assert values(open_book(Source.of_file(tmp_path / "a.csv")).read("")) == table(["a", "b"])
    finally:
        os.close(held)


def test_a_file_replaced_or_gone_between_calls(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("a,b")
    book = open_book(Source.of_file(path))
    with pytest.raises(Problem, match="no sheet named"):
        book.read("Other")
    path.write_text("a,b,c")
    with pytest.raises(Problem, match="changed"):
        book.read("")
    path.unlink()
    with pytest.raises(Problem, match="no longer"):
        book.peek("")


def test_past_the_row_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    assert len(read(b"1\n" * 10)) == 10
    assert "10 rows" in refusal(b"1\n" * 11)


def test_progress_and_cancel(monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 100)
    book = book_of(b"1,2\n" * 100)
    seen = []
    Job(seen.append).run(lambda: book.read(""))
    assert seen == [0.25, 0.5, 0.75, 1, 1]
    job = Job(lambda _: job.cancelled.set())
    with pytest.raises(Cancelled):
        job.run(lambda: book.read(""))


def test_mangled_sheets_give_a_sound_grid_or_a_problem():
    rng = random.Random(3)
    row = '<row r="{0}"><c r="A{0}" t="s"><v>0</v></c><c r="B{0}"><f>1</f><v>2.5</v></c></row>'
    parts = xlsx_parts("".join(map(row.format, range(1, 5))), "<si><t>a&amp;b</t></si>")
    for _ in range(300):
        name = rng.choice(["xl/sheet.xml", "xl/sharedStrings.xml"])
        mangled = bytearray(parts[name].encode())
        for _ in range(3):
            mangled[rng.randrange(len(mangled))] = rng.choice(b'<>/="cvt9Z &\xff')
        with suppress(Problem):
            read(zipped({**parts, name: bytes(mangled)}))


def test_the_first_screen_pays_for_no_heavy_import():
    code = "import sys, core.read.source; sys.exit(bool({'numpy', 'pyarrow'} & {*sys.modules}))"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
