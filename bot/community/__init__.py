"""What spans tables. Nothing here knows Discord."""
