"""Runs the command as `python -m timekeeper`."""

from timekeeper.cli import main

raise SystemExit(main())
