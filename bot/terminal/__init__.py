"""The subcommands of `turnkeeper`, a module for each topic."""
