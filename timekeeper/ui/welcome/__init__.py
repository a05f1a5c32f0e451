"""“Previously…”, for a GM who has been away."""
