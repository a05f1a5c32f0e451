"""The data folder that the command line asks for."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from timekeeper.storage.data_folder import DataFolder


@contextmanager
def chosen_data(options: Namespace) -> Iterator[DataFolder]:
    if not options.demo:
        yield DataFolder(options.data_dir)
        return
    from tempfile import TemporaryDirectory

    from timekeeper.importers.demo import demo_campaign

    with TemporaryDirectory(prefix="timekeeper-demo-", ignore_cleanup_errors=True) as folder:
        os.environ["TIMEKEEPER_STATE_DIR"] = str(Path(folder, "local"))
        data_folder = DataFolder(Path(folder))
        data_folder.add(demo_campaign())
        yield data_folder
