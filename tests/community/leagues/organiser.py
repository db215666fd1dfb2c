"""Running a league on the simulated Discord. Amber organises it."""

from bot.community.leagues.season import load
from bot.store.community import leagues

_COUNT = "SELECT count(*) FROM {}"


class Organiser:
    def __init__(self, server, people):
        self.server, self.people = server, people
        self.by_id = {person.id: person for person in [*server.people, *people]}

    @classmethod
    async def start(cls, server, kind, players=4, *choices, game="armadora", **options):
        more = [server.member(f"guest{n}") for n in range(players - 4)]
        self = cls(server, [*server.people, *more][:players])
        options = {"game": game, "format": kind, "name": "Cup", "pace": "1 day"} | options
        panel = await server.slash(server.amber, "league new", **options)
        for choice in choices:
            await server.press(server.amber, choice, panel)
        for person in self.people:
            await server.press(person, "Join")
        await server.press(server.amber, "Start")
        return self

    @property
    def sql(self):
        return self.server.bot.database.reads

    async def season(self):
        return await load(self.sql, await self.sql.value(int, "SELECT max(id) FROM leagues"))

    async def count(self, rows):
        return await self.sql.value(int, _COUNT.format(rows))

    async def games(self):
        """Each game in play: its thread, and its people in the order of their seats."""
        season = await self.season()
        where = await leagues.threads(self.sql, season.league.id, season.league.round)
        threads = {thread.id: thread for thread in self.server.channel.threads}
        return [
            (threads[where[each.number]], [self.person(season, n) for n in each.playing])
            for each in season.undecided
            if each.number in where
        ]

    def person(self, season, player):
        holder = season.holders.get(player)
        return holder and self.by_id[holder.user_id]

    async def points(self):
        season = await self.season()
        return {season.names[row.player]: row.points for row in season.standings()}

    async def resign(self, person, thread):
        question = await self.server.slash(person, "game resign", thread)
        await self.server.press(person, "Resign", question)

    async def agree(self, command, thread, people):
        await self.server.slash(people[0], command, thread)
        for person in people[1:]:
            await self.server.press(person, "Agree", self.server.post_with("Agree", thread))

    async def play_round(self):
        """The first seat wins each game. Gives the winners."""
        games = await self.games()
        for thread, people in games:
            for person in people[:0:-1]:
                await self.resign(person, thread)
        return [people[0] for _, people in games]

    async def manage(self, *labels):
        shown = await self.server.slash(self.server.amber, "league show")
        return await self.server.tap(self.server.amber, "Manage", *labels, on=shown)

    async def replace(self, name, heir):
        card = await self.manage("Replace a player", name)
        menu = next(p["custom_id"] for p in card.parts if "replace" in p.get("custom_id", ""))
        self.by_id[heir.id] = heir
        return await self.server.select(self.server.amber, card, menu, heir)

    def news(self):
        return "\n".join(post.text for post in self.server.posts())
