"""Run work off the window's thread, and bring back only the newest result."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, QThread, Signal

from core.jobs import Job, Lane, checkpoint
from core.memory import reuse_freed_memory, share_freed_memory
from core.problems import Problem, out_of_memory
from ui.lifetime import post

Result = TypeVar("Result")


class Worker(QObject):
    """Dies with its parent, which cancels its job. The job's thread never calls into Qt for it."""

    progressed = Signal(float)
    failed = Signal(object)  # a Problem
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lane = lane = Lane("worker")
        self._job: Job | None = None
        self._closed = False
        self.destroyed.connect(lambda: lane.close(wait=False))

    @classmethod
    def close_all(cls, window: QObject) -> None:
        """Cancels every job and waits, so that none outlives the window."""
        workers = window.findChildren(cls)
        for worker in workers:
            worker._job, worker._closed = None, True
            worker._lane.cancel()
        for worker in workers:
            worker._lane.close()

    @classmethod
    def all_idle(cls, window: QObject) -> bool:
        return not any(worker.busy for worker in window.findChildren(cls))

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        if self._closed:
            return
        _prepare_for_threads()
        job: Job = Job(lambda fraction: self._post(job, self._report_progress, fraction))
        self._set_job(job)
        self._lane.start(job, work).add_done_callback(
            partial(self._post, job, partial(self._finish, then))
        )

    def cancel(self) -> None:
        self._lane.cancel()
        self._set_job(None)

    def tell(self, receiver: Callable[[Result], None], news: Result) -> None:
        """Called by the work itself, to pass something to the window before it has finished."""
        job = self._job
        checkpoint()
        self._post(job, receiver, news)

    def _post(self, job: Job | None, receiver: Callable[[Any], None], value: object) -> None:
        if self._awaits(job):
            post(lambda: receiver(value) if self._awaits(job) else None)

    def _awaits(self, job: Job | None) -> bool:
        return job is not None and job is self._job and not job.cancelled.is_set()

    def _report_progress(self, fraction: float) -> None:
        self.progressed.emit(fraction)

    def _finish(self, then: Callable[[Any], None], future: Future[Any]) -> None:
        self._job = None
        try:
            then(future.result())
        except Problem as problem:
            self.failed.emit(problem)
        except MemoryError:
            self.failed.emit(out_of_memory())
        except Exception:
            self.failed.emit(Problem("That could not be done.", "Nothing was changed."))
            raise
        finally:
            self.busy_changed.emit(self.busy)

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        self.busy_changed.emit(self.busy)


@cache
def _prepare_for_threads() -> None:
    # The window needs the interpreter for each thing that it paints, so must not wait long for it.
    sys.setswitchinterval(0.0005)
    share_freed_memory()
    reuse_freed_memory()


def on_window_thread(work: Callable[[], Result]) -> Result:
    """Run a part of a background job that needs widgets. Waits for it, but still heeds Cancel."""
    if QCoreApplication.instance() is None or QThread.isMainThread():
        return work()
    future: Future[Result] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    post(run)
    try:
        while not wait([future], timeout=0.02).done:
            checkpoint()
    finally:
        future.cancel()
    return future.result()
