"""A real X server, for what the offscreen platform cannot show."""

import os
import subprocess
import tempfile
from contextlib import contextmanager


@contextmanager
def virtual_screen(size="1280x720"):
    """Yields the environment in which a program finds it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server,
        tempfile.TemporaryDirectory() as state,
    ):
        try:
            yield without_screen() | {
                "DISPLAY": f":{server.stdout.readline().strip()}",
                "XDG_STATE_HOME": state,
            }
        finally:
            server.terminate()


def without_screen():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {name: value for name, value in os.environ.items() if name not in unset}
