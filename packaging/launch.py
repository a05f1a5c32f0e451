"""Where the self-contained app starts."""

import os
import sys

from PySide6.QtCore import QCoreApplication

from timekeeper.cli.main import main


def hide_bundle_from_other_programs() -> None:
    """A PDF viewer or file manager that the app opens would otherwise load our libraries, not its own."""
    QCoreApplication.setLibraryPaths([os.environ.pop("QT_PLUGIN_PATH")])
    os.environ.pop("QML2_IMPORT_PATH", None)
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    hide_bundle_from_other_programs()
    sys.exit(main())
