"""Runs the command as `python -m timekeeper`."""

from timekeeper.cli.main import main

raise SystemExit(main())
