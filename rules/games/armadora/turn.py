"""A turn: perhaps a power, then a warrior, one or two palisades, a reinforcement, or a pass."""

from rules.games.armadora import actions, scoring, wording
from rules.games.armadora.state import Acting, At, Automatic, Choice
from rules.record import who
from rules.steps import Shortcuts, Words


class NextTurn(Automatic, frozen=True, tag="next-turn"):
    """Play goes clockwise, and stops once everyone has passed."""

    after: int

    def run(self, play: Acting) -> None:
        camps = play.state.camps
        seat = next((s for s in play.seats_after(self.after) if not camps[s].passed), None)
        if seat is None:
            play.say("Everyone has passed. The warriors are turned up.")
            play.finish(scoring.winners(play), "all passed", scoring.explained(play))
            return
        for other, camp in enumerate(camps):
            if other != self.after and (other == seat or other in play.out):
                camp.marks.clear()
        if not camps[seat].faction and len(free := actions.free_factions(play)) == 1:
            actions.take_faction(play, seat, free[0])
        play.then(Turn(seat), NextTurn(seat))


class _TurnChoice(Choice, frozen=True):
    shortcuts = Shortcuts(main=("warrior",))
    word = staticmethod(wording.word)
    move_name = staticmethod(wording.move_name)

    def asked_as(self, words: Words) -> Words:
        """The square comes first, so that the strengths are few enough for buttons."""
        match words:
            case (*power, "warrior", value, square):
                return (*power, "warrior", square, value)
        return words

    def question(self, at: At, seat: int, picked: Words) -> str:
        return wording.question(picked)


class Turn(_TurnChoice, frozen=True, tag="turn"):
    refusal = staticmethod(wording.refusal)

    def prompt(self, at: At, seat: int) -> str:
        if not at.state.camps[seat].faction:
            fallback = actions.free_factions(at)[0].title()
            return (
                f"Choose a faction, then take your turn. If you just play, you are the {fallback}."
            )
        power = " You may use your power first." if actions.power_moves(at, seat) else ""
        return f"{wording.choices(at, seat, 'pass')}{power}"

    def moves(self, at: At, seat: int) -> list[str]:
        normal = actions.action_moves(at, seat)
        factions = () if at.state.camps[seat].faction else actions.free_factions(at)
        powers = actions.power_moves(at, seat) if normal else ()
        return [*normal, *(f"faction {faction}" for faction in factions), *powers, "pass"]

    def forced(self, at: At, seat: int) -> str | None:
        return None if actions.can_act(at, seat) else "pass"

    def preview(self, at: At, seat: int, words: Words) -> str:
        if words[:2] == ("extra", "warrior"):
            return "This warrior goes face up, so everyone sees its strength."
        return wording.pass_warning(at, seat) if words == ("pass",) else ""

    def play(self, play: Acting, seat: int, words: Words) -> None:
        camp = play.state.camps[seat]
        camp.marks.clear()
        if words[0] == "faction":
            actions.take_faction(play, seat, words[1])
            play.then(self)
            return
        if not camp.faction:
            actions.take_faction(play, seat, actions.free_factions(play)[0])
        if words[0] == "pass":
            camp.passed = True
            stuck = "" if actions.can_act(play, seat) else " has no move left and"
            play.say(f"{who(seat)}{stuck} passes for the rest of the game.")
        elif words[0] in ("extra", "arrow", "look"):
            _use_power(play, seat, words)
        else:
            _act(play, seat, words)


class AfterPower(_TurnChoice, frozen=True, tag="after-power"):
    """One power a turn, and an action must follow it."""

    moves = staticmethod(actions.action_moves)

    def prompt(self, at: At, seat: int) -> str:
        return f"Now take your action. {wording.choices(at, seat)}"

    def refusal(self, at: At, seat: int, words: Words) -> str:
        if words[0] == "pass":
            return "A power must be followed by an action, not a pass."
        if words[0] in ("extra", "arrow", "look"):
            return "You can use only one power a turn."
        return wording.refusal(at, seat, words)

    def play(self, play: Acting, seat: int, words: Words) -> None:
        _act(play, seat, words)


class SecondPalisade(_TurnChoice, frozen=True, tag="second-palisade"):
    task_text = "finish building"
    harmless_move = "done"
    shortcuts = Shortcuts(main=("palisade",))

    def prompt(self, at: At, seat: int) -> str:
        return "Build a second palisade, or end your turn."

    def moves(self, at: At, seat: int) -> list[str]:
        return [*actions.palisade_moves(at), "done"]

    def refusal(self, at: At, seat: int, words: Words) -> str:
        if words[0] == "palisade":
            return wording.refusal(at, seat, words)
        return "You have built one palisade: build a second, or end your turn with: done"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "palisade":
            actions.build_palisade(play, seat, words[1])


def _act(play: Acting, seat: int, words: Words) -> None:
    match words:
        case ("warrior", value, square):
            actions.place_warrior(play, seat, int(value), square)
        case ("reinforce", square):
            actions.reinforce(play, seat, square)
        case ("palisade", line):
            actions.build_palisade(play, seat, line)
            if actions.palisade_moves(play):
                play.then(SecondPalisade(seat))


def _use_power(play: Acting, seat: int, words: Words) -> None:
    camp = play.state.camps[seat]
    camp.powers -= 1
    play.use(camp.faction)
    match words:
        case ("extra", "warrior", value, square):
            actions.place_warrior(play, seat, int(value), square, face_up=True)
        case ("extra", "palisade", line):
            actions.build_palisade(play, seat, line, extra=True)
        case ("arrow", square):
            actions.shoot_arrow(play, seat, square)
        case ("look", square):
            actions.look(play, seat, square)
    if actions.can_act(play, seat):
        play.then(AfterPower(seat))
