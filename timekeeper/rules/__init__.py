"""The Time Pool and Taking Your Time, as pure functions over immutable values."""
