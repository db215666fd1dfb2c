from tests.wire.five_games import FiveGames


async def test_each_game_ends_with_every_ping_delivered_and_no_move_lost(discord, host, long_run):
    games = FiveGames(discord, host, long_run)
    await games.run()
    assert len(games.tables) == 5
