"""What becomes of memory once it is freed."""

import sys

from core.jobs import CORES, in_parallel

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


def share_freed_memory() -> None:
    """On Linux each thread keeps what it frees, which costs a large file a third more memory."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def reuse_freed_memory() -> None:
    """For work that recurs, which on Linux would wait for fresh pages each time."""
    _call_glibc("mallopt", _M_TRIM_THRESHOLD, 256 * 2**20)
    _call_glibc("mallopt", _M_MMAP_THRESHOLD, 32 * 2**20)


def give_back_freed_memory() -> None:
    """After reading a long file. Arrow keeps scratch memory for each thread that it ran on."""
    import pyarrow as pa

    release = pa.default_memory_pool().release_unused
    list(in_parallel(lambda _: release(), range(4 * CORES)))
    release()
    _call_glibc("malloc_trim", 0)


def _call_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None)[function](*arguments)
