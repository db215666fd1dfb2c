"""The six phases of a turn, and the three that need no file of their own."""

from collections import Counter

from rules.games.border_reivers import actions, cards, ending, forces, hands, island
from rules.games.border_reivers.cards import CLOSING
from rules.games.border_reivers.combat import battle
from rules.games.border_reivers.combat.attack import Combat
from rules.games.border_reivers.muster import ROLLS, Muster
from rules.games.border_reivers.state import Acting, At, Automatic, Choice, Deeds, Turn
from rules.games.border_reivers.wording import armies_in_words, tile_word, unknown_tile
from rules.record import counted, listed, percent, who
from rules.steps import Shortcuts, Word, Words

# For this many rounds, a clan that has not spread is told how to.
_OPENING_ROUNDS = 3
_TAXPAYERS = (("city", "cities"), ("town", "towns"), ("Market", "Markets"))


class NextTurn(Automatic, frozen=True, tag="next-turn"):
    """Play goes clockwise. Whoever begins a turn with enough gold has won."""

    after: int

    def run(self, play: Acting) -> None:
        state, seat = play.state, play.seats_after(self.after)[0]
        cities = [tile for tile, held in state.settlements.items() if held.city]
        state.turn = Turn(seat, state.turn.round + (seat <= self.after), cities)
        for army in state.armies:
            army.spent = False
        if state.clans[seat].gold >= play.data.figures.winning_gold:
            ending.win_by_gold(play, seat)
            return
        for other in (seat, *(gone for gone in play.out if gone != self.after)):
            state.clans[other].deeds = Deeds()
        play.then(Muster(seat), Actions(seat), NextTurn(seat))


class Actions(Choice, frozen=True, tag="actions"):
    """With no battle to come, the last cards are offered here, which saves a step."""

    task_text = "command their armies"
    harmless_move = "end"
    shortcuts = Shortcuts(
        main=("move", *actions.WORKS, "play"),
        implied=("end",),
        odds_in_name=("move",),
        closing="end",
    )

    def own_task(self, at: At) -> str:
        return "command your armies"

    def prompt(self, at: At, seat: int) -> str:
        camps, fronts = actions.ready_by_tile(at, seat), battle.fronts(at, seat)
        ready = listed(f"{number} on {tile}" for tile, number in camps.items())
        lines = [f"Armies that can still act: {ready}." if camps else "No army has an action left."]
        if island.mine(at) in camps:
            lines.append(f"Leave one idle on the mine for {at.data.figures.mine_yield} gold.")
        if fronts:
            lines.append(f"You will then fight on {listed(fronts)}.")
        homes = forces.cities(at, seat) + forces.towns(at, seat)
        if robbed := [tile for tile in homes if forces.raider(at, tile) and tile not in fronts]:
            lines.append(f"Raiders take the tax of {listed(robbed)}, unless you march in on them.")
        if camps and len(homes) == 1 and at.state.turn.round <= _OPENING_ROUNDS:
            lines.append("To grow, march out, cultivate plains down to 1, then found a town there.")
        return " ".join(lines)

    def moves(self, at: At, seat: int) -> list[str]:
        raids = cards.moves(at, seat, CLOSING)
        return [
            *actions.march_moves(at, seat),
            *actions.work_moves(at, seat),
            *(raids if raids and not battle.fronts(at, seat) else ()),
            "end",
        ]

    def forced(self, at: At, seat: int) -> str | None:
        """Only for a clan with no armies at all, so that a last action can still be undone."""
        idle = not forces.regulars(at, seat) and not at.state.clans[seat].deeds.works
        return "end" if idle and not cards.might_play(at, seat, CLOSING) else None

    def question(self, at: At, seat: int, picked: Words) -> str:
        match picked:
            case ():
                return ""
            case ("play", *_):
                return cards.question(picked)
            case ("move",):
                return "From where?"
            case ("move", _):
                return f"To where? An army has {at.data.figures.allowance} points to spend."
            case ("move", _, _):
                return "How many?"
            case ("move", *_):
                return "Or by another way?"
        return f"Where? {actions.WORKS[picked[0]].purpose}"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        match (*picked, word):
            case ("end",):
                return Word("To battle" if battle.fronts(at, seat) else "End turn")
            case ("play",):
                return Word("Send a raid")
            case ("play", *_):
                return cards.word(at, seat, picked, word)
            case ("move", *_):
                return _march_word(at, seat, picked, word)
        return tile_word(word) if picked else Word(actions.WORKS[word].label)

    def move_name(self, at: At, seat: int, words: Words) -> str:
        match words:
            case ("move", start, goal, number, *way):
                by = "".join(f" by {each.removeprefix('via-')}" for each in way)
                cost, _ = actions.routes(at, seat, start)[goal][0]
                odds = _odds_of_march(at, seat, goal, int(number)) or f" · costs {cost}" * (not way)
                return f"{armies_in_words(int(number))} {start} → {goal}{by}{odds}"
            case ("play", _, tile):
                return f"Raid {tile} and end turn"
            case (verb, tile):
                return f"{actions.WORKS[verb].label} · {tile}"
        return ""

    def preview(self, at: At, seat: int, words: Words) -> str:
        match words:
            case ("move", _, goal, number, *_) if goal in forces.hostile(at, seat):
                return battle.odds_text(at, seat, goal, int(number))
            case ("play", *_):
                return f"This ends your actions. {cards.preview(at, seat, words)}".strip()
        return ""

    def refusal(self, at: At, seat: int, words: Words) -> str:
        if reason := unknown_tile(at, words):
            return reason
        land = at.state.land
        match words:
            case ("move", start, goal, n, *_) if start in land and goal in land and n.isdigit():
                return actions.why_not_march(at, seat, start, goal, int(n))
            case ("move", *_):
                return "Give two tiles and a number of armies, as in: move c2 c4 3"
            case (verb, tile) if verb in actions.WORKS and tile in land:
                return actions.why_not_work(at, seat, verb, tile)
            case (verb, *_) if verb in actions.WORKS:
                return f"Give the tile, as in: {verb} c4"
            case ("play", *_):
                return cards.refusal(at, seat, words, () if battle.fronts(at, seat) else CLOSING)
            case ("mine", *_):
                return "Mining needs no order: leave an army idle on the mine, and end your turn."
            case ("fight", *_):
                return "Battles come after your actions. Finish them with: end"
            case (verb, *_) if verb == "roll" or verb in ROLLS:
                return "This turn's reinforcements are over."
        return ""

    def play(self, play: Acting, seat: int, words: Words) -> None:
        match words:
            case ("end",) if battle.fronts(play, seat):
                play.then(Combat(seat), Taxation(), LastCards(seat))
            case ("end",):
                collect_taxes(play, seat)
            case ("play", *_):
                collect_taxes(play, seat)
                LastCards(seat).play(play, seat, words)
            case ("move", start, goal, number, *way):
                via = way[0].removeprefix("via-") if way else ""
                actions.march(play, seat, start, goal, int(number), via)
                play.then(self)
            case (verb, tile):
                actions.do_work(play, seat, verb, tile)
                play.then(self)


class Taxation(Automatic, frozen=True, tag="taxation"):
    def run(self, play: Acting) -> None:
        collect_taxes(play, play.state.turn.seat)


class LastCards(Choice, frozen=True, tag="last-cards"):
    task_text = "finish their turn"
    harmless_move = "end"
    shortcuts = Shortcuts(main=("play",), closing="end")
    preview = staticmethod(cards.preview)

    def own_task(self, at: At) -> str:
        return "finish your turn"

    def awaits(self, at: At) -> tuple[int, ...]:
        return (self.seat,) if cards.might_play(at, self.seat, CLOSING) else ()

    def prompt(self, at: At, seat: int) -> str:
        if hands.holds(at, seat, "reiving-party"):
            return "Send out a Reiving Party, or end your turn."
        return "You have no card to play now. Your rivals cannot know that, so end your turn."

    def moves(self, at: At, seat: int) -> list[str]:
        return [*cards.moves(at, seat, CLOSING), "end"]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return cards.question(picked) if picked else ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word("End turn") if word == "end" else cards.word(at, seat, picked, word)

    def refusal(self, at: At, seat: int, words: Words) -> str:
        if words[0] == "play":
            return unknown_tile(at, words) or cards.refusal(at, seat, words, CLOSING)
        return "Your actions are over. Finish your turn with: end"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "play":
            cards.play_card(play, seat, words)
            play.then(self)


def collect_taxes(play: Acting, seat: int) -> None:
    """Settlements pay their owner, or a raider. An idle army on the mine digs."""
    state, gold = play.state, 0
    state.turn.taxed = True
    paying: Counter[str] = Counter()
    for tile, settlement in state.settlements.items():
        if settlement.seat != seat:
            continue
        tax = forces.tax(play, settlement)
        if raider := forces.raider(play, tile):
            state.clans[raider.seat].gold += tax
            play.say(f"{who(raider.seat)}'s Reiving Party makes off with {tax} gold from {tile}.")
            hands.send_home(play, raider)
        else:
            gold += tax
            paying[settlement.kind] += 1
            paying["Market"] += "market" in settlement.buildings
    sources = [counted(paying[one], one, many) for one, many in _TAXPAYERS if paying[one]]
    if (mine := island.mine(play)) and forces.ready(play, seat, mine):
        gold += play.data.figures.mine_yield
        sources.append("the mine")
        play.use("mine")
    clan = state.clans[seat]
    clan.gold += gold
    earned = f"{gold} gold from {listed(sources)}" if gold else "no gold"
    play.say(f"{who(seat)} collects {earned}, and has {clan.gold}.")
    if clan.gold >= play.data.figures.winning_gold:
        play.say(f"{who(seat)} wins next turn, unless someone takes that gold away.")


def _odds_of_march(at: At, seat: int, goal: str, armies: int) -> str:
    if goal not in forces.hostile(at, seat):
        return ""
    if not battle.defenders(at, seat, goal):
        return " · undefended"
    return f" · win {percent(battle.attack_odds(at, seat, goal, armies).win)}"


def _march_word(at: At, seat: int, picked: Words, word: str) -> Word:
    match picked:
        case ():
            return Word("Move")
        case (_,):
            return tile_word(word, f"{len(forces.ready(at, seat, word))} ready")
        case (_, start):
            cost, _ = actions.routes(at, seat, start)[word][0]
            attack = ", attack" if word in forces.hostile(at, seat) else ""
            return tile_word(word, f"costs {cost}{attack}")
        case (_, _, goal):
            return Word(armies_in_words(int(word)) + _odds_of_march(at, seat, goal, int(word)))
    return Word(f"By way of {word.removeprefix('via-')}")
