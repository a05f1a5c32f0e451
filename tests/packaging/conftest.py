import os
import shutil

import pytest

from tests.packaging.tools import ROOT, run


@pytest.fixture(scope="session")
def uv():
    """`uv run` names itself in UV; make keeps its own in .tools."""
    found = os.environ.get("UV") or shutil.which("uv", path=ROOT / ".tools" / "bin") or shutil.which("uv")
    assert found, "These tests need uv. Run them with `make test` or `uv run pytest`."
    return found


@pytest.fixture(scope="session")
def built(uv, tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(uv, "build", "--out-dir", folder, ROOT)
    return folder
