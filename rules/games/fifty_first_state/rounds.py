"""The round: Lookout, Production, Action, the count and Cleanup."""

from rules.games.fifty_first_state import scoring, storage, wording
from rules.games.fifty_first_state.action_phase.followups import CardChoice
from rules.games.fifty_first_state.action_phase.go import NextGo
from rules.games.fifty_first_state.lookout import Lookout
from rules.games.fifty_first_state.production import Produce
from rules.games.fifty_first_state.state import Acting, At, Automatic, is_winter, turn_order
from rules.record import listed, who
from rules.steps import Word, Words


class Round(Automatic, frozen=True, tag="round"):
    def run(self, play: Acting) -> None:
        state = play.state
        state.round += 1
        play.say(f"Round {state.round} begins, with {who(state.first)} as first player.")
        producers = (Produce(seat) for seat in turn_order(play))
        play.then(Lookout(), *producers, NextGo(state.first - 1), Count())


class Count(Automatic, frozen=True, tag="count"):
    def run(self, play: Acting) -> None:
        state = play.state
        state.phase = "cleanup"
        scores = {seat: scoring.score(state.players[seat]) for seat in play.seats}
        play.say(f"The count: {listed(f'{who(seat)} {vp} VP' for seat, vp in scores.items())}.")
        if is_winter(play):
            over, ending = state.round == len(play.data.frozen_city.die), "last round"
        else:
            goal = play.data.rules.goal[play.options["edition"]]
            over, ending = max(scores.values()) >= goal, f"{goal} VP reached"
        if over:
            play.finish(scoring.winners(play), ending, scoring.explained(play))
        else:
            play.then(*(Store(seat) for seat in turn_order(play)), Cleanup(), Round())


class Store(CardChoice, frozen=True, tag="store"):
    """Before Cleanup, for a player whose leftovers fit into storage."""

    task_text = "store goods"
    order_key = "storage"

    def awaits(self, at: At) -> tuple[int, ...]:
        return (self.seat,) if storage.deposits(at.data, at.state.players[self.seat]) else ()

    def prompt(self, at: At, seat: int) -> str:
        return "Cleanup: store what you want to keep. Your other loose goods are discarded."

    def question(self, at: At, seat: int, picked: Words) -> str:
        return wording.question(at, seat, picked) if picked else ""

    def moves(self, at: At, seat: int) -> list[str]:
        deposits = storage.deposits(at.data, at.state.players[seat])
        return ["fill", *(f"store {name} {good}" for name, good in deposits), "done"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if picked:
            return wording.word(at, seat, picked, word)
        return Word({"fill": "Store all that fits", "store": "Store one", "done": "Done"}[word])

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return "This is the Cleanup phase: fill your storage, store one good, or be done."

    def answer(self, at: At, seat: int, choice: str) -> str:
        return "fill" if choice == "fill" else "done"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "fill":
            storage.fill(play, seat)
        elif words[0] == "store":
            storage.store(play, seat, words[1], words[2])
            play.then(self)


class Cleanup(Automatic, frozen=True, tag="cleanup"):
    def run(self, play: Acting) -> None:
        state = play.state
        for player in state.players:
            player.goods, player.lines = {}, []
            player.passed = player.recruited = False
            for site in (*player.sites, *player.leaders):
                site.uses, site.visitors, site.defended = 0, [], False
        for stack in state.stacks:
            state.boxed += [stack.top] if stack.top else []
            stack.top = ""
        state.first = play.seats_after(state.first)[0]
