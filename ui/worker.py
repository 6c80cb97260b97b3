"""Run work off the window's thread, and bring back only the newest result."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, ClassVar, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QCoreApplication, QObject, Qt, QThread, QTimer, Signal

from core.jobs import Job, Lane, checkpoint
from core.problems import Problem, out_of_memory

Result = TypeVar("Result")


class Worker(QObject):
    progressed = Signal(float)
    failed = Signal(object)  # a Problem
    busy_changed = Signal(bool)
    _posted = Signal(object)
    _all: ClassVar[WeakSet["Worker"]] = WeakSet()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lane = Lane("worker")
        self._job: Job | None = None
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._all.add(self)

    @classmethod
    def close_all(cls) -> None:
        """Cancels every job and waits, so that none outlives the window."""
        workers = list(cls._all)
        for worker in workers:
            worker._job = None
            worker._lane.cancel()
        for worker in workers:
            worker._lane.close()
        cls._all.clear()

    @classmethod
    def all_idle(cls) -> bool:
        return not any(worker.busy for worker in cls._all)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        if self not in self._all:
            return
        job: Job = Job(lambda fraction: self._post(job, self.progressed.emit, fraction))
        self._set_job(job)
        self._lane.start(job, work).add_done_callback(
            partial(self._post, job, partial(self._finish, then))
        )

    def cancel(self) -> None:
        self._lane.cancel()
        self._set_job(None)

    def tell(self, receiver: Callable[[Result], None], news: Result) -> None:
        """From within the work: pass something on early."""
        job = self._job
        checkpoint()
        self._post(job, receiver, news)

    def _post(self, job: Job | None, receiver: Callable[[Any], None], value: object) -> None:
        if job is not None and job is self._job:
            self._posted.emit([job, receiver, value])

    def _call(self, message: list[Any]) -> None:
        job, receiver, value = message
        if job is self._job:
            receiver(value)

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


def on_window_thread(work: Callable[[], Result]) -> Result:
    """For the parts of a background job that need widgets. Waits, but still heeds Cancel."""
    application = QCoreApplication.instance()
    if application is None or QThread.isMainThread():
        return work()
    future: Future[Result] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    QTimer.singleShot(0, application, run)
    try:
        while not wait([future], timeout=0.02).done:
            checkpoint()
    finally:
        future.cancel()
    return future.result()


def collect_garbage_here(owner: QObject) -> None:
    """Python collects on whichever thread is running, and Qt objects must die on their own."""
    gc.disable()
    timer = QTimer(owner, interval=700)
    timer.timeout.connect(lambda: gc.collect() if gc.get_count()[0] > 2000 else None)
    timer.start()
