"""The files that the bot hands out: making them fit an upload, and reading them back."""
