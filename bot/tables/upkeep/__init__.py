"""Tables whose channel, game or saved state has gone missing."""
