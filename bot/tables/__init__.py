"""What can happen to a table. Nothing here knows Discord."""
