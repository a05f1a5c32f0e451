"""What each panel says, as plain values with no Qt in them, for every window and export alike."""
