"""What a game in play shows: its posts and its panel."""
