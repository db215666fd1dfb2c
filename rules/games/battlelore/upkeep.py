"""The order of a turn, and its upkeep: the VP, Draw and Lore steps."""

from rules.games.battlelore import wording
from rules.games.battlelore.board import field, night
from rules.games.battlelore.board.hexes import DAQAN
from rules.games.battlelore.cards import decks
from rules.games.battlelore.combat.assault import AttackStep
from rules.games.battlelore.state import Acting, At, Automatic, Choice, Turn, is_dash
from rules.games.battlelore.turn import Command, FurtherStep, MoveStep
from rules.record import listed, who
from rules.steps import Word, Words

# What the Lore step offers: tokens gained, cards drawn, and cards then discarded.
_INCOME = {"tokens": (2, 0, 0), "both": (1, 1, 0), "cards": (0, 2, 1)}
_LABELS = {"tokens": "2 lore", "both": "1 lore and 1 card", "cards": "Draw 2, discard 1"}


class NextTurn(Automatic, frozen=True, tag="next-turn"):
    seat: int

    def run(self, play: Acting) -> None:
        state, seat = play.state, self.seat
        state.turn = Turn(seat)
        for unit in state.units.values():
            unit.stunned = False
        if seat == state.first:
            ours, theirs = state.camps[seat].points, state.camps[1 - seat].points
            if max(ours, theirs) >= field.points_to_win(play) and ours != theirs:
                field.finish(play, [seat if ours > theirs else 1 - seat], "victory points")
                return
            state.round += 1
        play.then(
            Command(seat), MoveStep(), FurtherStep(), AttackStep(), Upkeep(), NextTurn(1 - seat)
        )
        night.summon_razorwing(play)


class Upkeep(Automatic, frozen=True, tag="upkeep"):
    def run(self, play: Acting) -> None:
        seat = play.state.turn.seat
        if not is_dash(play):
            _score(play, seat)
        elif seat == DAQAN:
            night.pass_token(play)
        decks.draw_commands(play, seat, 1)
        play.then(LoreStep(seat, may_redraw=is_dash(play)))


def _score(play: Acting, seat: int) -> None:
    state, enemy = play.state, play.state.camps[1 - seat]
    if held := sorted(field.banners_held(play, seat)):
        points = sum(state.banners[place] for place in held)
        field.score(play, seat, points, f"for holding {listed(place.upper() for place in held)}")
    if field.meets_goal(play, seat):
        play.use(key := state.camps[seat].scenario)
        field.score(play, seat, 1, f"from {play.data.scenarios[key].name}")
    if enemy.tent in state.units and state.units[enemy.tent].seat == seat:
        del state.terrain[enemy.tent]
        enemy.tent = ""
        field.score(play, seat, play.data.limits.tent_points, "for sacking the command tent")


class LoreStep(Choice, frozen=True, tag="lore-step"):
    task_text = "take lore"
    harmless_move = "tokens"

    may_redraw: bool = False

    def prompt(self, at: At, seat: int) -> str:
        return "To end the turn, take lore or lore cards. Lore pays for playing them."

    def moves(self, at: At, seat: int) -> list[str]:
        can_redraw = self.may_redraw and at.state.camps[seat].lore >= at.data.dash.redraw
        return [*_INCOME, *["redraw"] * can_redraw]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if word == "redraw":
            cost = at.data.dash.redraw
            return Word("Redraw", f"First pay {cost} lore to replace all your command cards")
        return Word(_LABELS[word])

    def play(self, play: Acting, seat: int, words: Words) -> None:
        camp = play.state.camps[seat]
        if words == ("redraw",):
            _redraw(play, seat)
            play.then(LoreStep(seat))
            return
        tokens, cards, discards = _INCOME[words[0]]
        if tokens:
            camp.lore += tokens
            play.say(f"{who(seat)} takes {tokens} lore, and has {camp.lore}.")
        if cards:
            decks.draw_lore(play, seat, cards)
        excess = max(discards, len(camp.lore_hand) - play.data.limits.lore_hand)
        play.then(*[Discard(seat)] * min(excess, len(camp.lore_hand)))


def _redraw(play: Acting, seat: int) -> None:
    camp, cost = play.state.camps[seat], play.data.dash.redraw
    old = list(camp.hand)
    camp.lore -= cost
    play.use("redraw")
    play.say(f"{who(seat)} pays {cost} lore for a new hand of command cards.")
    for key in old:
        decks.discard(camp.hand, play.state.discards, key)
    decks.draw_commands(play, seat, len(old))


class Discard(Choice, frozen=True, tag="discard"):
    task_text = "discard a lore card"

    def prompt(self, at: At, seat: int) -> str:
        return "Discard a lore card."

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"discard {key}" for key in dict.fromkeys(at.state.camps[seat].lore_hand)]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return wording.lore_word(at.data, word) if picked else Word("Discard")

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        camp = play.state.camps[seat]
        decks.discard(camp.lore_hand, camp.lore_discards, words[1])
        play.say(f"{who(seat)} discards {play.data.lore[words[1]].name}.")
