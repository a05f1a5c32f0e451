"""Imports all that the first paint needs and that knows no Qt.

Once PySide6 is loaded, it reads the source of every module that an `import` names. What these modules
import in turn is spared that.
"""

# ruff: noqa: F401

import signal

import platformdirs

import timekeeper.calendars.grid
import timekeeper.campaign.absence
import timekeeper.campaign.actions.notes
import timekeeper.campaign.actions.onward
import timekeeper.campaign.actions.tasks
import timekeeper.campaign.actions.weather
import timekeeper.campaign.search
import timekeeper.importers.ready_made
import timekeeper.presenters.bad_stuff
import timekeeper.presenters.clock
import timekeeper.presenters.coming_up
import timekeeper.presenters.header
import timekeeper.presenters.journal
import timekeeper.presenters.month
import timekeeper.presenters.notices
import timekeeper.presenters.party
import timekeeper.presenters.places
import timekeeper.presenters.pool
import timekeeper.presenters.pool_moves
import timekeeper.presenters.supplies
import timekeeper.presenters.timers
import timekeeper.presenters.verdict
import timekeeper.presenters.weather_prose
import timekeeper.storage.saver
