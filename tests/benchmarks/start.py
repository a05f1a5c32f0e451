"""Runs the app, or a bare window, until it has painted; then prints the time and the memory in use."""

import os
import sys
import time

from PySide6.QtWidgets import QApplication, QMainWindow


def report_once_painted(app):
    while not any(window.isExposed() for window in app.topLevelWindows()):
        app.processEvents()
    app.processEvents()
    app.sync()
    painted = time.time()
    with open("/proc/self/statm") as statm:  # noqa: PTH123 (a bare window must not pay for pathlib)
        print(painted, int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20, flush=True)
    os._exit(0)


QApplication.exec = report_once_painted
if sys.argv[1] in ("bare", "one label"):
    app = QApplication([])
    window = QMainWindow()
    if sys.argv[1] == "one label":
        # What the libraries cost before any of Timekeeper's own code.
        import msgspec  # noqa: F401
        import platformdirs  # noqa: F401
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QLabel

        window.setCentralWidget(QLabel("Timekeeper", alignment=Qt.AlignmentFlag.AlignCenter))
    window.resize(1280, 720)
    window.show()
    app.exec()
else:
    from timekeeper.cli import main

    main([])
