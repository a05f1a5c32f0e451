"""The one kind of error that is shown to the GM as it stands."""


class RefusedError(Exception):
    """Something cannot be done, and nothing has changed. The message names the cause."""
