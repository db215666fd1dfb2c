"""What runs in the background: delivery, digests, computers, workers and backups."""
