"""Setting up: by the map, or in the advanced game by the players' own choices."""

from rules.games.border_reivers import island
from rules.games.border_reivers.data import Box, Map
from rules.games.border_reivers.state import Acting, Army, At, Choice, Clan, Settlement, State, Turn
from rules.games.border_reivers.wording import tile_word, unknown_tile
from rules.record import listed, who
from rules.steps import Step, Word, Words

_FACES = {"forest": "forest-4", "mine": "hills-3"}


def bare_island(layout: Map) -> State:
    land = dict.fromkeys(island.tiles(layout), "plains-2")
    land.update(dict.fromkeys(layout.starts, "plains-1"))
    return State(land, [], {}, {}, [], [Clan() for _ in layout.starts], Turn())


def set_up_basic(play: Acting) -> None:
    """The players sit clockwise, and which of them goes first is down to the die."""
    state, layout = play.state, island.map_of(play)
    state.land.update(dict.fromkeys(layout.forests, _FACES["forest"]))
    state.land[layout.mine] = _FACES["mine"]
    state.mountains = list(layout.mountains)
    first = play.chance.below(play.players)
    for seat in play.seats:
        _take_start(play, seat, layout.starts[(first + seat) % play.players])


def advanced_steps(at: At) -> list[Step[State, Box]]:
    first, *others = at.seats
    return [
        *(PlaceTile(seat, "forest") for seat in at.seats),
        *map(PlaceMountain, at.seats),
        PlaceTile(first, "mine"),
        *map(ChooseStart, (*others, first)),
    ]


class _Placing(Choice, frozen=True):
    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Where?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return tile_word(word) if picked else Word(word.capitalize())


class PlaceTile(_Placing, frozen=True, tag="place-tile"):
    feature: str

    def task(self, at: At) -> str:
        return "place the mine" if self.feature == "mine" else "plant a forest"

    def prompt(self, at: At, seat: int) -> str:
        if self.feature == "mine":
            return "Place the mine on plains 2. You will be the last to get a start."
        return "Plant a forest on plains 2. It costs 4 to enter."

    def moves(self, at: At, seat: int) -> list[str]:
        land = at.state.land
        return [f"{self.feature} {tile}" for tile in land if land[tile] == "plains-2"]

    def refusal(self, at: At, seat: int, words: Words) -> str:
        wanted = f"Choose a tile of plains 2, as in: {self.moves(at, seat)[0]}"
        return unknown_tile(at, words) or wanted

    def play(self, play: Acting, seat: int, words: Words) -> None:
        play.state.land[words[1]] = _FACES[self.feature]
        play.state.clans[seat].deeds.works.append(words[1])
        deed = "places the mine" if self.feature == "mine" else "plants a forest"
        play.say(f"{who(seat)} {deed} on {words[1]}.")

    def close(self, play: Acting) -> None:
        """The island needs its mine, even if the first player has left."""
        if self.feature == "mine":
            play.then(PlaceTile(play.seats[0], "mine"))


class PlaceMountain(_Placing, frozen=True, tag="place-mountain"):
    task_text = "raise a mountain"

    def prompt(self, at: At, seat: int) -> str:
        return "Raise a mountain between two tiles. No army can cross it."

    def moves(self, at: At, seat: int) -> list[str]:
        borders = island.borders(island.map_of(at))
        return [f"mountain {line}" for line in borders if not _why_not_mountain(at, line)]

    def refusal(self, at: At, seat: int, words: Words) -> str:
        tiles = [part for word in words for part in word.split("-") if part in at.state.land]
        if words[0] == "mountain" and len(tiles) == 2:
            return _why_not_mountain(at, island.border(*tiles))
        wanted = f"Give the two tiles that it parts, as in: {self.moves(at, seat)[0]}"
        return unknown_tile(at, words) or wanted

    def play(self, play: Acting, seat: int, words: Words) -> None:
        play.state.mountains.append(words[1])
        play.say(f"{who(seat)} raises a mountain between {listed(words[1].split('-'))}.")


class ChooseStart(_Placing, frozen=True, tag="choose-start"):
    task_text = "choose a start"

    def prompt(self, at: At, seat: int) -> str:
        return "Choose where your city and five armies begin."

    def moves(self, at: At, seat: int) -> list[str]:
        starts = island.map_of(at).starts
        return [f"start {tile}" for tile in starts if tile not in at.state.settlements]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if picked and (mine := island.mine(at)):
            return tile_word(word, f"{island.distances(at, mine)[word]} to the mine")
        return Word("Start")

    def forced(self, at: At, seat: int) -> str | None:
        first, *others = self.moves(at, seat)
        return None if others else first

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return f"Choose a free start: {listed(self.moves(at, seat), 'or')}."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        _take_start(play, seat, words[1])


def _why_not_mountain(at: At, line: str) -> str:
    if line not in island.borders(island.map_of(at)):
        return "A mountain goes between two tiles that share a side."
    if line in at.state.mountains:
        return f"There is already a mountain on {line}."
    return "" if island.stays_whole(at, line) else "That would close off part of the island."


def _take_start(play: Acting, seat: int, tile: str) -> None:
    state, armies = play.state, play.data.figures.starting_armies
    state.clans[seat].start = tile
    state.settlements[tile] = Settlement(seat, city=True)
    state.armies += [Army(seat, tile) for _ in range(armies)]
    means, purses = ["a city", f"{armies} armies"], island.map_of(play).fair_gold
    if play.options["gold"] == "fair" and seat < len(purses) and purses[seat]:
        state.clans[seat].gold = purses[seat]
        means.append(f"{purses[seat]} gold")
    play.say(f"{who(seat)} starts on {tile} with {listed(means)}.")
