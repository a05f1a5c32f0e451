import os
from pathlib import Path

from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--rule-cases", type=Path, metavar="FILE", help="run these rule cases instead of our own"
    )
    parser.addoption("--monkey-actions", type=int, default=500, help="how long the monkey plays")
    parser.addoption("--monkey-seed", type=int, default=0)
