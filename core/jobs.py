"""The one place that starts threads: parallel maps, and background jobs that can be cancelled."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from dataclasses import field
from typing import TypeVar

from core.records import record

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = min(os.cpu_count() or 1, 8)
_pool = ThreadPoolExecutor(CORES, thread_name_prefix="parallel")


class Cancelled(BaseException):
    """Unwinds a job that nobody waits for. Not an Exception, so no handler mistakes it for one."""


@record(eq=False)
class Job:
    on_progress: Callable[[float], None] = lambda fraction: None
    cancelled: threading.Event = field(default_factory=threading.Event)

    def run(self, work: Callable[[], Result]) -> Result:
        """Run `work` here and now, with its checkpoints reporting to this job."""
        token = _job.set(self)
        try:
            checkpoint()
            return work()
        finally:
            _job.reset(token)


# CPython keeps frames in blocks of 16 KB, and maps and unmaps one each time that calls cross into
# it: over a thousand times while pandas loads. A frame of just over 512 KB gets as much to spare.
Job.run.__code__ = Job.run.__code__.replace(co_stacksize=2**16)

_job: ContextVar[Job | None] = ContextVar("job", default=None)
_in_pool: ContextVar[bool] = ContextVar("in_pool", default=False)


def checkpoint(fraction_done: float | None = None) -> None:
    """Stop here if the running job was cancelled; otherwise report its progress."""
    job = _job.get()
    if job is None:
        return
    if job.cancelled.is_set():
        raise Cancelled
    if fraction_done is not None:
        job.on_progress(fraction_done)


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Map over all cores, in order, taking only a few items ahead so that memory stays flat."""

    def call(item: Item) -> Result:
        checkpoint()
        return function(item)

    def call_in_pool(item: Item) -> Result:
        _in_pool.set(True)
        return call(item)

    is_alone = isinstance(items, Sized) and len(items) == 1
    if is_alone or _in_pool.get():  # waiting on the pool from inside it would deadlock
        yield from map(call, items)
        return
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(_pool.submit(copy_context().run, call_in_pool, item))
            if len(pending) > 2 * CORES:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def both(first: Callable[[], Item], second: Callable[[], Result]) -> tuple[Item, Result]:
    """Make two calls at once, for long work on arrays that needs nothing of the other's.

    Not in the pool, since either may wait for work that another thread has given to the pool.
    """
    with ThreadPoolExecutor(1, thread_name_prefix="beside") as beside:
        other = beside.submit(copy_context().run, second)
        return first(), other.result()


class Lane:
    """One background thread on which the newest job wins: starting one cancels the one before."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._newest = Job()

    def start(self, job: Job, work: Callable[[], Result]) -> Future[Result]:
        self.cancel()
        self._newest = job
        return self._thread.submit(job.run, work)

    def cancel(self) -> None:
        self._newest.cancelled.set()

    def close(self, wait: bool = True) -> None:
        """Without `wait`, the thread ends by itself at the job's next checkpoint."""
        self.cancel()
        self._thread.shutdown(wait, cancel_futures=True)
