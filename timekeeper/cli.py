"""The `timekeeper` command. Each part imports only what it needs."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from timekeeper import __version__
from timekeeper.errors import RefusedError


def main(arguments: Sequence[str] | None = None) -> int:
    if sys.stdout is None or sys.stderr is None:
        # Without a console, as under timekeeper-app on Windows.
        sys.stdout = sys.stderr = io.StringIO()
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe would otherwise choke on a month's name.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        if options.command == "calendar":
            from timekeeper.importers.command import describe

            print(describe(options.name, options.year, options.json, options.players))
            return 0
        return _with_demo(options) if options.demo else _run(options, options.data_dir)
    except RefusedError as refusal:
        print(f"timekeeper: {refusal}", file=sys.stderr)
        return 1


def _run(options: argparse.Namespace, data_dir: Path | None) -> int:
    if options.command is None:
        # Start-up makes no garbage worth looking for. The window turns the collector on again.
        gc.disable()
    from timekeeper.storage.home import Home

    home = Home(data_dir)
    if options.command == "export":
        from timekeeper.export.command import export_from_disk

        export_from_disk(home, options.file, options.campaign, options.session, options.all, options.gm)
        return 0
    from timekeeper.ui.app import run

    return run(home, bool(options.demo))


def _with_demo(options: argparse.Namespace) -> int:
    from tempfile import TemporaryDirectory

    from timekeeper.importers.sample import sample_campaign
    from timekeeper.storage.home import Home

    with TemporaryDirectory(prefix="timekeeper-demo-", ignore_cleanup_errors=True) as folder:
        os.environ["TIMEKEEPER_STATE_DIR"] = str(Path(folder, "local"))
        Home(Path(folder)).add(sample_campaign())
        return _run(options, Path(folder))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="timekeeper",
        description="A time tracker for game masters. With no command, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Timekeeper {__version__}")
    commands = parser.add_subparsers(dest="command")

    export = commands.add_parser("export", help="write the session calendar to a file")
    export.add_argument("file", type=Path, help="its ending gives the format: .pdf, .html, .md, .ics or .csv")
    export.add_argument("--campaign", metavar="NAME", help="default: the one last open")
    scope = export.add_mutually_exclusive_group()
    scope.add_argument("--session", type=int, metavar="N", help="default: the latest with something to show")
    scope.add_argument("--all", action="store_true", help="every session")
    export.add_argument("--gm", action="store_true", help="the GM's copy, with secrets")

    calendar = commands.add_parser("calendar", help="list the ready-made calendars, or print a year")
    calendar.add_argument("name", nargs="?", metavar="NAME_OR_FILE")
    calendar.add_argument("--year", type=int, metavar="N", help="default: the calendar's own current year")
    calendar.add_argument("--json", action="store_true", help="print the year as JSON")
    calendar.add_argument("--players", action="store_true", help="print only what players may see")

    # These are taken before or after a command.
    for each in (parser, export, calendar):
        default = None if each is parser else argparse.SUPPRESS
        each.add_argument(
            "--data-dir", type=Path, metavar="FOLDER", default=default, help="keep campaigns here"
        )
        each.add_argument(
            "--demo",
            action="store_true",
            default=default,
            help="use a sample campaign, leaving your data alone",
        )
    return parser
