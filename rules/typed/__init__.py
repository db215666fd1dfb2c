"""What players type and upload with their moves."""
