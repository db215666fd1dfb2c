import asyncio
import re

from tests.wire.screen import PATIENCE
from tests.wire.test_demo import demo


async def test_a_league_can_be_played_in_the_demo_across_two_processes(host):
    async with demo(host) as page:
        await page.slash("league new", game="armadora", format="knock-out")
        for name in ("Birch", "Amber"):
            await page.view_as(name)
            await page.press("Join")
        await page.press("Start")
        assert re.search(r"\*\*Final\*\*\s+- <#\d+>", await page.text())
    async with demo(host) as page, asyncio.timeout(PATIENCE):
        await page.slash("league show")
        await page.go(re.search(r"Your game: .*<#(\d+)>", await page.text())[1])
        await page.slash("game resign")
        await page.press("Resign")
        await page.slash("league show")
        assert "**Birch** is the champion" in await page.text()
