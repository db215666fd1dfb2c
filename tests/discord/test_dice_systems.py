async def test_a_system_is_offered_by_its_name_and_weighed_by_outcome(server):
    found = await server.amber.autocomplete(server.channel, "roll", "dice", "savage")
    assert [(each["value"], "Savage Worlds" in each["name"]) for each in found] == [("sw8", True)]
    assert (
        "partial success: **44.44%**"
        in (await server.slash(server.amber, "odds", dice="fitd2")).text
    )


async def test_several_rolls_are_one_reply_and_one_question(server):
    text = (await server.slash(server.amber, "roll", dice="d1+4 to *hit*; d1+2 damage")).text
    assert "**5**" in text.partition("to \\*hit\\*")[0]
    assert "**3**" in text.partition("to \\*hit\\*")[2]
    assert (await server.slash(server.amber, "odds", dice="d20; sw8")).text.count("Odds of") == 2
    assert "4 rolls" in (await server.slash(server.amber, "odds", dice="d4;d4;d4;d4;d4")).text
