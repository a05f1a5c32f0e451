"""Runs the app, or a window with one label, until it has painted; then prints the time and its memory."""

import gc
import os
import sys
import time


def report_once_painted(app):
    while not any(window.isExposed() for window in app.topLevelWindows()):
        app.processEvents()
    app.processEvents()
    app.sync()
    painted = time.time()
    with open("/proc/self/statm") as statm:  # noqa: PTH123 (a bare window must not pay for pathlib)
        print(painted, int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20, flush=True)
    os._exit(0)


def one_label(with_libraries):
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

    app = QApplication([])
    window = QMainWindow()
    if with_libraries:
        # What they cost before any of Timekeeper's own code.
        import msgspec  # noqa: F401
        import platformdirs  # noqa: F401
    window.setCentralWidget(QLabel("Timekeeper", alignment=Qt.AlignmentFlag.AlignCenter))
    window.resize(1280, 720)
    window.show()
    report_once_painted(app)


def timekeeper():
    """Imports in the command's own order: PySide6 slows down every import that follows it."""
    from timekeeper.cli.main import main

    gc.disable()
    import timekeeper.cli.before_qt
    import timekeeper.cli.data
    import timekeeper.cli.window
    import timekeeper.ui.app

    timekeeper.ui.app.QApplication.exec = report_once_painted
    main([])


if sys.argv[1] in ("one label", "with libraries"):
    one_label(sys.argv[1] == "with libraries")
else:
    timekeeper()
