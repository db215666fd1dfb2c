"""Opening and finding tables, and leagues."""
