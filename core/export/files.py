"""Write a file whole or not at all, and never over the user's data."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from core.formatting import quoted
from core.jobs import checkpoint
from core.problems import Problem


@contextmanager
def written_atomically(path: Path, sources: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Until the block ends well, whatever was at `path` is untouched."""
    path = Path(os.path.realpath(path))  # unlike resolve(), it never raises
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        if path.exists() and any(each.exists() and path.samefile(each) for each in sources):
            raise Problem(
                f"{quoted(path.name)} is the file that is being checked.",
                "It is never overwritten. Choose another name.",
            )
        if path.exists() and not path.is_file():
            raise Problem(f"{quoted(path.name)} is not an ordinary file.", "Choose another name.")
        if path.exists() and not os.access(path, os.W_OK):  # a rename would not mind
            raise PermissionError
        with draft.open("xb") as file:
            with suppress(OSError):  # a private report stays private
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        checkpoint()
        draft.replace(path)
    except OSError as error:
        raise Problem(f"{quoted(path.name)} could not be saved.", advice_for(error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def advice_for(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "The disk is full. Free some space, or save it somewhere else."
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return (
            "It may be open in Excel or another program, or it or its folder may be read-only. "
            "Close it there, or choose another name."
        )
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "The folder does not exist. Choose another."
    return f"The system says: {error.strerror or error}."
