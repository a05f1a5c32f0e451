"""Logs a crash or an exception that nothing expected, and says so plainly where it can."""

import faulthandler
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from platformdirs import user_log_path


def log_native_crashes(log_folder: Path | None = None) -> None:
    """A crash inside Qt raises nothing, so Python's stack goes straight to the log."""
    log = _log(log_folder)
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        # faulthandler keeps the file open.
        faulthandler.enable(log.open("ab"))


def _log(log_folder: Path | None) -> Path:
    return (log_folder or user_log_path("Timekeeper", appauthor=False)) / "errors.log"


def report_crashes(tell: Callable[[str], None], log_folder: Path | None = None) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        import traceback

        details = "".join(traceback.format_exception(kind, error, trace))
        log = _log(log_folder)
        try:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{details}\n")
            where = f"The details are in {log}."
        except OSError:
            where = f"The details could not be written to {log}."
        sys.stderr.write(details)
        tell(f"Something went wrong ({kind.__name__}: {str(error)[:200]}). Your campaign is sound. {where}")

    sys.excepthook = report
