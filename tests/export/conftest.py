import pytest


@pytest.fixture(autouse=True)
def _application(qapp):
    """Without one, each PDF would start and end an application of its own."""
