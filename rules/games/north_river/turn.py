"""A turn: births, then a tile, then one move on one tile."""

from rules.games.north_river import actions, products, queueing, refusals, scoring, wording
from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import Side, table_of
from rules.games.north_river.state import Acting, At, Automatic, Choice, LastTurn, Product
from rules.record import counted, spoken
from rules.steps import Shortcuts, Word, Words


class NextTurn(Automatic, frozen=True, tag="next-turn"):
    """Tiles are laid until the round of the last draw ends; moves go on while a road can be."""

    after: int

    def run(self, play: Acting) -> None:
        state, seat = play.state, play.seats_after(self.after)[0]
        if state.laying and not state.tiles_left and seat <= self.after:
            state.laying = False
            play.say("No more tiles may be laid. Play goes on until every tile is locked.")
        if not state.roads_left:
            _finish(play, "The last road has been built.", "roads used up")
        elif not state.laying and all(tile.locked for tile in state.tiles.values()):
            _finish(play, "Every tile is locked.", "all tiles locked")
        else:
            for other in (seat, *play.out):
                state.players[other].last = LastTurn()
            actions.give_birth(play)
            play.then(BeginWork(seat), NextTurn(seat))
            if state.laying:
                play.then(ChooseTile(seat))


class BeginWork(Automatic, frozen=True, tag="begin-work"):
    """The move is compulsory, and any unlocked tile has room for a road."""

    seat: int

    def run(self, play: Acting) -> None:
        if not all(tile.locked for tile in play.state.tiles.values()):
            play.then(Work(self.seat))


class ChooseTile(Choice, frozen=True, tag="choose-tile"):
    task_text = "choose a tile"
    refusal = staticmethod(refusals.choosing)

    def prompt(self, at: At, seat: int) -> str:
        if at.state.tiles_left:
            return "Draw a tile, or use one that you hold."
        return "This is your last chance to lay a tile that you hold."

    def moves(self, at: At, seat: int) -> list[str]:
        held = [f"use {terrain}" for terrain in actions.playable_held(at, seat)]
        return [self.harmless(at, seat), *held]

    def harmless(self, at: At, seat: int) -> str:
        return "draw" if at.state.tiles_left else "skip"

    def forced(self, at: At, seat: int) -> str | None:
        return None if actions.playable_held(at, seat) else self.harmless(at, seat)

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Which tile?" if picked else ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return wording.plain_word(word)

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "draw":
            play.then(Place(seat, actions.draw(play, seat), drawn=True))
        elif words[0] == "use":
            play.then(Place(seat, words[1], drawn=False))


class Place(Choice, frozen=True, tag="place"):
    shortcuts = Shortcuts(main=("place",))

    terrain: str
    drawn: bool

    def prompt(self, at: At, seat: int) -> str:
        opposite = at.data.terrains[self.terrain].opposite
        or_keep = ", or keep it for later" if self.drawn else ""
        return f"Lay your {self.terrain} tile{or_keep}. It may not touch {opposite}."

    def task(self, at: At) -> str:
        return f"lay the {self.terrain} tile"

    def moves(self, at: At, seat: int) -> list[str]:
        endings = ("", " mate") if at.state.players[seat].coins >= at.data.prices.mate else ("",)
        spaces = actions.spaces_for(at, self.terrain)
        placings = [f"place {space}{ending}" for space in spaces for ending in endings]
        return [*placings, "keep"] if self.drawn else placings

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def forced(self, at: At, seat: int) -> str | None:
        return None if actions.spaces_for(at, self.terrain) else "keep"

    def question(self, at: At, seat: int, picked: Words) -> str:
        return ("", "Where? 7e is east of tile 7.", "Add a mate? A pair breeds next turn.")[
            len(picked)
        ]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return wording.place_word(at, self.terrain, picked, word)

    def move_name(self, at: At, seat: int, words: Words) -> str:
        return wording.placing_name(at, seat, self.terrain, words)

    def shortlists(self, at: At, seat: int) -> dict[str, list[str]]:
        spaces = wording.scoring_spaces(at, self.terrain)
        return {wording.SCORES_NOW: [f"place {space}" for space in spaces]}

    def preview(self, at: At, seat: int, words: Words) -> str:
        return wording.before_placing(at, self.terrain, words)

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return refusals.placing(at, seat, self.terrain, words)

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "keep":
            actions.keep(play, seat, self.terrain)
            return
        if not self.drawn:
            play.state.players[seat].held.remove(self.terrain)
            play.use("held tile")
        actions.place(play, seat, self.terrain, words[1], mate="mate" in words)

    def close(self, play: Acting) -> None:
        if self.drawn:
            play.state.players[self.seat].held.append(self.terrain)


class Work(Choice, frozen=True, tag="work"):
    task_text = "make a move"
    queueable = True
    queue_rules = queueing.RoadQueue()
    shortcuts = Shortcuts(main=("road",))
    moves = staticmethod(actions.work_moves)
    refusal = staticmethod(refusals.working)

    def prompt(self, at: At, seat: int) -> str:
        return wording.work_prompt(at)

    def harmless(self, at: At, seat: int) -> str:
        """The move cannot be passed, so build the road that gives away the fewest tiles."""
        enclosure = enclosure_of(at.state.tiles)

        def given_away(road: Side) -> int:
            return max(map(int.bit_count, enclosure.exposes(road)), default=0)

        return wording.road_move(min(sorted(enclosure.gaps), key=given_away))

    def question(self, at: At, seat: int, picked: Words) -> str:
        return wording.work_question(at, picked)

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return wording.work_word(at, picked, word)

    def move_name(self, at: At, seat: int, words: Words) -> str:
        return wording.work_name(at, words)

    def shortlists(self, at: At, seat: int) -> dict[str, list[str]]:
        return wording.road_shortlists(at)

    def preview(self, at: At, seat: int, words: Words) -> str:
        return wording.warning(at, Side(int(words[1]), words[3][0]) if "road" in words else None)

    def play(self, play: Acting, seat: int, words: Words) -> None:
        number, what = int(words[1]), " ".join(words[3:])
        match words[2]:
            case "road":
                actions.build_road(play, seat, Side(number, what[0]))
            case "move":
                play.then(Carry(seat, number, what))
            case "make":
                actions.make(play, seat, number, what)
            case "regroup":
                play.then(Regroup(seat, number, actions.ungroup(play, seat, number, what)))


class Carry(Choice, frozen=True, tag="carry"):
    """The second half of moving an item. Nothing moves until its end is chosen."""

    task_text = "move an item"
    shortcuts = Shortcuts(by_name=True)

    start: int
    item: str

    def costs(self, at: At) -> dict[int, int]:
        table = table_of(at.state.tiles)
        return dict(actions.destinations(at, table, self.seat, self.start, self.item))

    def prompt(self, at: At, seat: int) -> str:
        step = counted(at.data.prices.step, "coin")
        return f"Move the {spoken(self.item)} from tile {self.start}, for {step} a step."

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"to {number}" for number in self.costs(at)]

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "To which tile?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if not picked:
            return Word("To")
        cost = counted(self.costs(at)[int(word)], "coin")
        return Word(f"{word} {at.state.tiles[int(word)].terrain} ({cost})")

    def move_name(self, at: At, seat: int, words: Words) -> str:
        return f"{spoken(self.item).capitalize()} to {self.word(at, seat, ('to',), words[1]).label}"

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return refusals.carrying(at, seat, self.start, self.item, words)

    def play(self, play: Acting, seat: int, words: Words) -> None:
        actions.move_item(play, seat, self.item, self.start, int(words[1]))


class Regroup(Choice, frozen=True, tag="regroup"):
    """Having broken up a product, a player may group that tile's items differently."""

    task_text = "regroup"
    harmless_move = "done"

    tile: int
    undone: Product

    def prompt(self, at: At, seat: int) -> str:
        return f"Make another product on tile {self.tile}, or leave the items loose."

    def others(self, at: At) -> list[Product]:
        makeable = products.makeable(at.data, at.state.tiles[self.tile].loose)
        return [each for each in makeable if each != self.undone]

    def moves(self, at: At, seat: int) -> list[str]:
        return [*(f"make {each.words}" for each in self.others(at)), "done"]

    def forced(self, at: At, seat: int) -> str | None:
        return None if self.moves(at, seat)[1:] else "done"

    def question(self, at: At, seat: int, picked: Words) -> str:
        return wording.work_question(at, ("work", str(self.tile), *picked)) if picked else ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return wording.work_word(at, ("work", str(self.tile), *picked), word)

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return refusals.regrouping(self.tile, self.others(at), words)

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "make":
            actions.make(play, seat, self.tile, " ".join(words[1:]))


def skip_to(play: Acting, seat: int) -> bool:
    """Make it the seat's turn on a scratch position, if that turn will be a move and no tile."""
    state = play.state
    mover = next(step.after for step in play.steps if isinstance(step, NextTurn))
    if state.laying and (state.tiles_left or seat > mover):
        return False
    state.laying = False
    actions.give_birth(play)
    play.steps[:] = [NextTurn(seat), Work(seat)]
    return not all(tile.locked for tile in state.tiles.values())


def _finish(play: Acting, news: str, ending: str) -> None:
    play.say(news)
    play.finish(scoring.winners(play), ending, scoring.explained(play))
