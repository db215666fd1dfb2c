"""What other packages import. `turnkeeper.plugin` is the public part."""
