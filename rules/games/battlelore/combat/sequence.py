"""Steps 1 to 10 of a combat: from declaring a target to the counter."""

from msgspec.structs import replace

from rules.games.battlelore import tactics, wording
from rules.games.battlelore.board import field
from rules.games.battlelore.board.units import has, kind_of, named
from rules.games.battlelore.cards import lore
from rules.games.battlelore.cards.effects import Face, LastStand, Ward
from rules.games.battlelore.combat import answers, attacks, dice, risks
from rules.games.battlelore.combat.dice import Blow
from rules.games.battlelore.combat.fight import Fight, Steer, flee
from rules.games.battlelore.state import Acting, At, Automatic, Choice, Mark, Unit
from rules.record import counted, who
from rules.steps import Word, Words


def declare(
    play: Acting,
    attacker: Unit,
    target: Unit,
    answerable: bool,
    card: str = "",
    verb: str = "attacks",
) -> None:
    """Declare and roll. A card has been paid for already."""
    seat, strike = attacker.seat, lore.strike_of(play, card)
    play.state.marks.append(Mark("attack", seat, attacker.place, target.place))
    if strike.stuns and target.stunned:
        field.wound(play, target, 1)
    elif strike.stuns:
        field.stun(play, target)
    if not target.health:
        field.finish_if_won(play)
        return
    for ability, change in attacks.modifiers(play, attacker, target).items():
        if change and ability != "cards":
            play.use(ability)
    count = attacks.dice(play, attacker, target, strike.dice)
    faces = [play.chance.pick(dice.FACES) for _ in range(count)]
    play.say(
        f"{who(seat)}'s {named(play, attacker)} {verb} the {named(play, target)}: {_shown(faces)}."
    )
    if strike.reroll:
        hits = dice.hits(play, attacker)
        faces = [face if face in hits else play.chance.pick(dice.FACES) for face in faces]
        play.say(f"After the reroll: {_shown(faces)}.")
    ways = attacks.pushes(play, attacker, target)
    fight = Fight(
        seat, attacker.number, target.number, attacker.place, target.place, answerable, ways
    )
    asked = Commit if seat == play.state.turn.seat else CommitInReply
    step = asked(seat, fight, (*faces, *strike.faces))
    plain, *others = step.options(play).values()
    if others and (plain.damage < target.health or _may_be_saved(play, fight)):
        play.then(step)
    else:
        _land(play, replace(fight, blow=plain))


def _shown(faces: list[Face]) -> str:
    return ", ".join(face.title() for face in sorted(faces, key=dice.FACES.index)) or "no dice"


class Commit(Choice, frozen=True, tag="commit"):
    order_key = "dice"
    task_text = "commit dice"
    harmless_move = "commit none"
    fight: Fight
    faces: tuple[Face, ...]

    def options(self, at: At) -> dict[str, Blow]:
        attacker, target = self.fight.units(at)
        power = kind_of(at, attacker).power
        blows = dice.blows(dice.matchup(at, attacker, target), self.faces)
        return {_commitment(power, blow): blow for blow in blows}

    def worth(self, at: At, word: str) -> float:
        return tactics.blow_worth(at, *self.fight.units(at), self.options(at)[word])

    def prompt(self, at: At, seat: int) -> str:
        attacker, target = self.fight.units(at)
        return (
            f"Your {named(at, attacker)} rolled {_shown(list(self.faces))} against the "
            f"{named(at, target)}. A die that you commit loses its usual effect."
        )

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"commit {word}" for word in self.options(at)]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "To which ability?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if not picked:
            return Word("Commit dice")
        blow, (attacker, target) = self.options(at)[word], self.fight.units(at)
        flight = tactics.worst_retreat(at, attacker, target, blow)
        damage = blow.damage + flight.damage
        is_fatal = damage >= target.health
        results = {
            "eliminates it" if is_fatal else f"{damage} damage": True,
            f"pushes it to {flight.place.upper()}": flight.place != target.place and not is_fatal,
            "stuns": blow.stuns,
            "poisons": blow.poisons,
            f"{blow.lore} lore": blow.lore,
            f"you take {blow.recoil}": blow.recoil,
        }
        result = ", ".join(text for text in results if results[text])
        return Word(
            _committed(at, attacker, blow) or "Keep the roll", result[0].upper() + result[1:]
        )

    def move_name(self, at: At, seat: int, words: Words) -> str:
        label = self.word(at, seat, words[:1], words[1]).label
        return label if words[1] == "none" else f"Commit {label}"

    def answer(self, at: At, seat: int, choice: str) -> str:
        return f"commit {answers.best_blow(at, self.fight, self.options(at))}"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        blow, (attacker, _) = self.options(play)[words[1]], self.fight.units(play)
        if blow.powered:
            play.use(kind_of(play, attacker).power)
        if blow.venom:
            play.use("poison")
        if committed := _committed(play, attacker, blow):
            play.say(f"{who(seat)} commits dice: {committed}.")
        _land(play, replace(self.fight, blow=blow))


class CommitInReply(Commit, frozen=True, tag="commit-in-reply"):
    interrupts = True
    order_key = "details"


def _commitment(power: str, blow: Blow) -> str:
    """The word of the move: `none`, `frenzy-2`, `frenzy-1-poison-1`."""
    fed = {power: blow.powered, "poison": blow.venom}
    return "-".join(f"{name}-{number}" for name, number in fed.items() if number) or "none"


def _committed(at: At, attacker: Unit, blow: Blow) -> str:
    power = at.data.powers.get(kind_of(at, attacker).power)
    fed = {power.name if power else "": blow.powered, "Poison": blow.venom}
    return ", ".join(f"{name} ×{number}" for name, number in fed.items() if number)


def _may_be_saved(at: At, fight: Fight) -> bool:
    if fight.seat != at.state.turn.seat:
        return False
    return any(_applies(at, fight, key) for key in lore.might_play(at, 1 - fight.seat, "doom"))


def _applies(at: At, fight: Fight, key: str) -> bool:
    return not isinstance(at.data.lore[key].effect, LastStand) or fight.can_be_countered(at)


def _land(play: Acting, fight: Fight) -> None:
    blow, (_, target) = fight.blow, fight.units(play)
    if blow.stuns:
        field.stun(play, target)
    if blow.poisons:
        field.poison(play, target)
    if blow.absorbed:
        play.say(f"The {play.state.terrain_at(target.place)} stops {blow.absorbed} damage.")
    elif blow == Blow():
        play.say("It has no effect.")
    if blow.damage >= target.health and _may_be_saved(play, fight):
        play.then(Doom(target.seat, fight))
    else:
        play.then(Suffer(fight))


class Doom(Choice, frozen=True, tag="doom"):
    """A roll is about to eliminate a unit whose owner may hold a card for that."""

    interrupts = True
    order_key = "reactions"
    task_text = "answer an attack"
    harmless_move = "decline"
    fight: Fight

    def prompt(self, at: At, seat: int) -> str:
        _, target = self.fight.units(at)
        return (
            f"Your {named(at, target)} is about to take {self.fight.blow.damage} damage and fall."
        )

    def moves(self, at: At, seat: int) -> list[str]:
        held = lore.playable(at, seat, "doom")
        return [*(f"lore {key}" for key in held if _applies(at, self.fight, key)), "decline"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word("Play no card") if word == "decline" else lore.word(at, picked, word)

    def answer(self, at: At, seat: int, choice: str) -> str:
        cards = self.moves(at, seat)[:-1] if choice == "always" else ()
        helpful = (move for move in cards if answers.helps(at, self.fight, move.split()[1]))
        return next(helpful, "decline")

    def play(self, play: Acting, seat: int, words: Words) -> None:
        fight = self.fight
        if words == ("decline",):
            play.then(Suffer(fight))
            return
        lore.pay(play, seat, words[1])
        if isinstance(ward := play.data.lore[words[1]].effect, Ward):
            play.then(Suffer(replace(fight, blow=fight.blow.less(ward))))
        else:
            play.then(Suffer(replace(fight, answerable=False), doomed=True))
            _counter(play, fight)


class Suffer(Automatic, frozen=True, tag="suffer"):
    """A `doomed` target falls, even if its last counter has healed it."""

    fight: Fight
    doomed: bool = False

    def run(self, play: Acting) -> None:
        fight, blow = self.fight, self.fight.blow
        attacker, target = play.state.survivor(fight.attacker), play.state.survivor(fight.target)
        if target:
            damage = max(blow.damage, target.health) if self.doomed else blow.damage
            field.wound(play, target, damage, by=fight.attacker)
        if attacker:
            field.wound(play, attacker, blow.recoil, cause=" from its own attack")
        if field.finish_if_won(play):
            return
        if not (target and target.health and blow.retreats):
            play.then(Recover(fight))
        elif has(play, target, "immovable"):
            play.then(StandFirm(target.seat, fight))
        else:
            _push(play, fight)


class StandFirm(Choice, frozen=True, tag="stand-firm"):
    interrupts = True
    order_key = "immovable"
    task_text = "stand firm or give ground"
    fight: Fight

    def prompt(self, at: At, seat: int) -> str:
        retreats = counted(self.fight.blow.retreats, "retreat")
        return (
            f"Your {named(at, at.state.unit(self.fight.target))} is Immovable. It faces {retreats}."
        )

    def moves(self, at: At, seat: int) -> list[str]:
        most = min(self.fight.blow.retreats, has(at, at.state.unit(self.fight.target), "immovable"))
        return [f"ignore {number}" for number in range(most, -1, -1)]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if not picked:
            return Word("Immovable")
        return Word("Give ground" if word == "0" else f"Ignore {counted(int(word), 'retreat')}")

    def answer(self, at: At, seat: int, choice: str) -> str:
        return self.harmless(at, seat) if choice == "always" else self.moves(at, seat)[-1]

    def harmless(self, at: At, seat: int) -> str:
        return max(
            self.moves(at, seat), key=lambda m: answers.footing(at, self.fight, int(m.split()[1]))
        )

    def play(self, play: Acting, seat: int, words: Words) -> None:
        fight, ignored = self.fight, int(words[1])
        if ignored:
            play.use("immovable")
            unit = named(play, play.state.unit(fight.target))
            play.say(f"The {unit} is Immovable, and ignores {counted(ignored, 'retreat')}.")
        _push(
            play, replace(fight, blow=replace(fight.blow, retreats=fight.blow.retreats - ignored))
        )


def _push(play: Acting, fight: Fight) -> None:
    target = play.state.unit(fight.target)
    if not fight.blow.retreats:
        play.then(Recover(fight))
    elif has(play, target, "ferocity") and fight.can_be_countered(play):
        play.then(Counter(target.seat, fight, ferocious=True))
    else:
        play.then(Retreat(fight))


class Retreat(Automatic, frozen=True, tag="retreat"):
    """After a ferocious counter, retreats lapse unless the attacker is still in place."""

    fight: Fight
    may_lapse: bool = False

    def run(self, play: Acting) -> None:
        fight, step = self.fight, Steer(self.fight.seat, self.fight)
        attacker = play.state.survivor(fight.attacker)
        play.then(Recover(fight))
        if self.may_lapse and not (attacker and attacker.place == fight.origin):
            return
        if play.state.survivor(fight.target):
            first, *others = step.retreat_ends(play).values()
            if others:
                play.then(step)
            else:
                flee(play, fight, first)


class Recover(Automatic, frozen=True, tag="recover"):
    fight: Fight

    def run(self, play: Acting) -> None:
        fight = self.fight
        if fight.blow.lore:
            play.state.camps[fight.seat].lore += fight.blow.lore
            play.say(f"{who(fight.seat)} gains {fight.blow.lore} lore.")
        if fight.can_be_countered(play):
            play.then(Counter(1 - fight.seat, fight))


class Counter(Choice, frozen=True, tag="counter"):
    interrupts = True
    order_key = "counter"
    task_text = "counter"
    fight: Fight
    ferocious: bool = False

    def prompt(self, at: At, seat: int) -> str:
        attacker, target = self.fight.units(at)
        when = " before it retreats" if self.ferocious else ""
        odds = wording.odds(at, target, attacker)
        return f"Your {named(at, target)} may counter the {named(at, attacker)}{when}: {odds}."

    def moves(self, at: At, seat: int) -> list[str]:
        return ["counter", "decline"]

    def answer(self, at: At, seat: int, choice: str) -> str:
        return self.harmless(at, seat) if choice == "always" else "decline"

    def harmless(self, at: At, seat: int) -> str:
        attacker, target = self.fight.units(at)
        return "decline" if risks.scoring_push(at, target, attacker) else "counter"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        counters = words == ("counter",)
        if self.ferocious:
            play.then(Retreat(replace(self.fight, answerable=not counters), may_lapse=counters))
        if self.ferocious and counters:
            play.use("ferocity")
        attacker, target = self.fight.units(play)
        if counters:
            _counter(play, self.fight)
        elif place := risks.scoring_push(play, target, attacker):
            play.tell(
                seat,
                f"Your {named(play, target)} does not counter: that could push the "
                f"{named(play, attacker)} onto {place.upper()}, where it would score.",
            )


def _counter(play: Acting, fight: Fight) -> None:
    attacker, target = fight.units(play)
    declare(play, target, attacker, answerable=False, verb="counters")
