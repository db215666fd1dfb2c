"""What a lobby says and offers as its options change."""


async def test_the_lobby_shows_the_games_note(server):
    await server.slash(server.amber, "game new", game="battlelore")
    assert "Uthuk, the second seat, has the Razorwings" in server.posts()[0].text


async def test_an_option_is_offered_once_it_matters(server):
    await server.start("battlelore", 2, "Scenario: dash", "Night limits: razorwings")
    assert (await server.loaded()).match.options["night"] == "razorwings"
    assert "Night limits: razorwings" in server.posts()[0].text


async def test_an_option_that_does_not_matter_is_left_out(server):
    await server.start("battlelore", 2)
    assert "Night limits" not in server.posts()[0].text
