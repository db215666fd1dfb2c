from tests.wire.test_demo import demo


async def test_the_demo_offers_the_example_packs(host):
    async with demo(host) as page:
        await page.slash("game new", game="border-reivers")
        offered = [
            each["label"] for _, part in await page.parts() for each in part.get("options", [])
        ]
        assert "Pack: Twin Dales" in offered
        await page.slash("pack list")
        assert "The Lighthouse" in await page.text()
