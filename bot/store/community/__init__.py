"""What belongs to a server rather than to one table."""
