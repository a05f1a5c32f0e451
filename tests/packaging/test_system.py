"""What make's set-up does on systems that lack something. No command is really run."""

import sys

import pytest

from tests.packaging.tools import script

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")

DEBIAN, MINT = {"ID": "debian"}, {"ID": "linuxmint", "ID_LIKE": "ubuntu"}
FEDORA = {"ID": "fedora"}


class Machine:
    """It lacks one library until apt installs it."""

    def __init__(self, monkeypatch, release, user=0, programs=("apt-get",), apt_works=True):
        self.system = script("system")
        self.lacking, self.commands, self.apt_works = {"libxcb-cursor.so.0"}, [], apt_works
        monkeypatch.setattr(self.system, "loads", lambda library: library not in self.lacking)
        monkeypatch.setattr(self.system, "has_font", lambda pattern: True)
        monkeypatch.setattr("platform.freedesktop_os_release", lambda: release)
        monkeypatch.setattr("os.geteuid", lambda: user)
        monkeypatch.setattr("shutil.which", lambda name: name in programs)
        monkeypatch.setattr("subprocess.run", self.run)

    def run(self, command, check):
        self.commands.append(" ".join(command))
        if self.apt_works and "libxcb-cursor0" in command:
            self.lacking.clear()


def test_debian_finishes_an_interrupted_install_and_adds_only_what_is_missing(monkeypatch):
    machine = Machine(monkeypatch, DEBIAN)
    machine.system.main("window")
    assert "dpkg --configure" in machine.commands[0]
    assert machine.commands[-1].endswith("--no-install-recommends libxcb-cursor0")


def test_an_ordinary_user_goes_through_sudo(monkeypatch):
    machine = Machine(monkeypatch, MINT, user=1000, programs=("apt-get", "sudo"))
    machine.system.main("window")
    assert {command.split()[0] for command in machine.commands} == {"sudo"}


def test_a_complete_system_is_left_alone(monkeypatch):
    machine = Machine(monkeypatch, DEBIAN)
    machine.lacking.clear()
    machine.system.main("window")
    assert machine.commands == []


@pytest.mark.parametrize(("release", "user"), [(FEDORA, 0), (DEBIAN, 1000)])
def test_where_it_cannot_install_it_names_what_is_missing(monkeypatch, release, user):
    machine = Machine(monkeypatch, release, user)
    with pytest.raises(SystemExit, match=r"(?s)libxcb-cursor\.so\.0.*git"):
        machine.system.main("tests")
    assert machine.commands == []


def test_a_failed_install_names_what_is_still_missing(monkeypatch):
    with pytest.raises(SystemExit, match=r"libxcb-cursor\.so\.0 \(on Debian: libxcb-cursor0\)"):
        Machine(monkeypatch, DEBIAN, apt_works=False).system.main("window")
