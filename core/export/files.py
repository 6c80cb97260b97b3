"""Write a file whole or not at all, and never over the user's data."""

import errno
import itertools
import os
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
    draft = path.parent / f".{os.urandom(6).hex()}.part"
    try:
        if path.exists() and any(
            each.exists() and _may_be_one_file(path, each) for each in sources
        ):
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


def free_name(path: Path) -> Path:
    """The path itself or, if that is taken, the first free one of "name (2)", "name (3)", …"""
    numbered = (path.with_stem(f"{path.stem} ({each})") for each in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))


def _may_be_one_file(first: Path, second: Path) -> bool:
    """WebDAV and some other network drives give every file the number 0, or a new one each time.

    There, two paths count as one file if their names, sizes and times of change are all alike.
    """
    first, second = Path(os.path.realpath(first)), Path(os.path.realpath(second))
    if first == second:
        return True
    one, other = first.stat(), second.stat()
    if one.st_ino and one.st_ino == first.stat().st_ino and other.st_ino:
        return os.path.samestat(one, other)
    is_namesake = first.name.casefold() == second.name.casefold()
    return is_namesake and (one.st_size, one.st_mtime) == (other.st_size, other.st_mtime)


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
