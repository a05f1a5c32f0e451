"""Runs one job at a time away from the window's thread."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from PySide6.QtCore import QObject, Qt, Signal

from timekeeper.errors import RefusedError
from timekeeper.export.progress import Progress


class _CancelledError(Exception):
    pass


class Worker(QObject):
    """A job that was cancelled, or replaced by a newer one, is never heard from again."""

    progressed = Signal(str, int)
    finished = Signal(object)
    refused = Signal(str)
    _ended = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._job: Future[object] | None = None
        self._cancelled = Event()
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, job: Callable[[Progress], object]) -> None:
        self.cancel()
        self._cancelled = cancelled = Event()
        told = ("", 0)

        def report(stage: str, fraction: float) -> None:
            nonlocal told
            if cancelled.is_set():
                raise _CancelledError
            # Hands over the interpreter. Each of the window's calls into Qt would wait 5 ms for it.
            time.sleep(0)
            if told != (news := (stage, int(100 * fraction))):
                told = news
                self.progressed.emit(*news)

        self._job = self._thread.submit(job, Progress(report))
        self._job.add_done_callback(self._ended.emit)

    def cancel(self) -> None:
        self._cancelled.set()
        self._job = None

    def stop(self) -> None:
        """For good. Waits until a cancelled job has cleared up."""
        self.cancel()
        self._thread.shutdown()

    def _deliver(self, job: Future[object]) -> None:
        if job is not self._job:
            return
        self._job = None
        try:
            result = job.result()
        except RefusedError as refusal:
            self.refused.emit(str(refusal))
        except Exception as error:
            self.refused.emit(f"Something went wrong: {error!r}")
            raise
        else:
            self.finished.emit(result)
