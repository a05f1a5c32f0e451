"""Opening, saving, switching and rescuing campaigns."""
