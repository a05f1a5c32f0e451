"""On Windows, `timekeeper-app` runs with no standard streams at all."""

import sys

import pytest

from timekeeper.cli.main import main


def status_without_streams(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        for stream in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, stream, None)
        try:
            return main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            return leaving.code


@pytest.mark.parametrize(("name", "status"), [("shire", 0), ("no such calendar", 1)])
def test_a_command_with_nowhere_to_print_still_gives_its_status(name, status):
    assert status_without_streams("calendar", name) == status


@pytest.mark.parametrize(("option", "status"), [("--version", 0), ("--help", 0), ("--no-such-option", 2)])
def test_so_does_an_option(option, status):
    assert status_without_streams(option) == status


def test_an_export_is_written(tmp_path):
    assert status_without_streams("export", tmp_path / "sample.md", "--demo") == 0
    assert (tmp_path / "sample.md").read_text("utf-8").startswith("# ")
