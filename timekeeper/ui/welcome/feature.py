"""“Previously…” in the window."""

from timekeeper.ui.kit.feature import Feature


class WelcomeFeature(Feature):
    pass
