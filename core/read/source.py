"""Where cells come from. The first screen imports this, so it imports nothing heavy."""

from dataclasses import field
from pathlib import Path

from core.records import record

# For the Open dialog only: the kind of a file is decided by its content.
SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".csv", ".tsv", ".txt", ".parquet")


@record
class Source:
    """A file on disk, or the bytes of a download or a paste."""

    name: str
    path: Path | None = None
    content: bytes | None = field(default=None, repr=False)

    @classmethod
    def of_file(cls, path: Path | str) -> "Source":
        path = Path(path).absolute()
        return cls(path.name, path=path)

    @classmethod
    def of_pasted(cls, text: str) -> "Source":
        # The byte-order mark leaves no doubt about the encoding.
        return cls("Pasted cells", content=text.encode("utf-8-sig", errors="replace"))
