from importlib.metadata import version
from pathlib import Path

import jinja2
import PySide6
import pytest

from tests.packaging.tools import script


def notices(*modules):
    return script("notices").notices(Path(module.__file__) for module in modules)


def test_only_what_is_bundled_is_named_with_its_licence():
    text = notices(jinja2, jinja2.loaders)
    assert text.count(f"  Jinja2 {version('jinja2')}\n") == 1
    assert "Redistribution and use" in text
    assert "Qt" not in text


def test_qt_goes_with_both_gnu_licences_or_not_at_all(monkeypatch, tmp_path):
    monkeypatch.setenv("GNU_LICENCES", str(tmp_path))
    (tmp_path / "LGPL-3").write_text("The lesser terms")
    with pytest.raises(SystemExit, match="GNU_LICENCES"):
        notices(PySide6)
    (tmp_path / "GPL-3").write_text("The general terms")
    assert "The lesser terms\nThe general terms" in notices(PySide6)


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match="licence was not found"):
        script("notices").notices([tmp_path / "libstranger.so"])
