"""Mustering, lore customisation and deployment: in secret, and by both players at once."""

from collections import Counter

from rules.games.battlelore import glossary, wording
from rules.games.battlelore.board import field
from rules.games.battlelore.data import Box
from rules.games.battlelore.setup import armies
from rules.games.battlelore.state import TENT, Acting, At, Draft, State, is_dash
from rules.record import counted, who, with_copies
from rules.steps import Decision, Word, Words

_LABELS = {
    "army": "Take a ready army",
    "add": "Add to army",
    "remove": "Remove from army",
    "swap": "Swap a lore card",
    "deploy": "Deploy this army",
    "place": "Move a unit",
    "muster": "Change the army",
    "ready": "Ready",
}
_QUESTIONS = {
    "army": ("Which army?",),
    "add": ("Add what?",),
    "remove": ("Remove what?",),
    "swap": ("Which card goes in?", "Which card comes out?"),
    "place": ("Which unit?", "To which hex? Two units change places."),
}


def _draft(at: At, seat: int) -> Draft:
    draft = at.state.camps[seat].draft
    assert draft
    return draft


def _short(at: At, piece: str) -> str:
    return "Command tent" if piece == TENT else at.data.units[piece].short


def roster(at: At, pieces: list[str]) -> str:
    return with_copies(Counter(_short(at, piece) for piece in pieces))


class Muster(Decision[State, Box], frozen=True, tag="muster"):
    together = True
    task_text = "muster and deploy"

    def awaits(self, at: At) -> list[int]:
        return [seat for seat, camp in enumerate(at.state.camps) if camp.draft and not camp.ready]

    def prompt(self, at: At, seat: int) -> str:
        draft = _draft(at, seat)
        if draft.places:
            return "Only you see this deployment. Move units if you like, then say you are ready."
        left, lore = armies.unspent(at, seat, draft), armies.unspent_lore(at, seat, draft)
        army = roster(at, armies.pieces(at, seat, draft)) or "No units yet"
        return (
            f"Muster in secret: keep this army, take another, or change it.\n{army}.\n"
            f"{counted(left, 'point')} unspent, worth {lore} lore."
        )

    def moves(self, at: At, seat: int) -> list[str]:
        draft = _draft(at, seat)
        if draft.places:
            return ["ready", *self._placements(at, seat), "muster"]
        can_pitch = not (draft.tent or is_dash(at))
        can_strike = draft.tent and armies.unspent(at, seat, Draft(draft.units)) >= 0
        return [
            *["deploy"] * any(piece != TENT for piece in armies.pieces(at, seat, draft)),
            *(f"army {key}" for key in armies.ready_armies(at, seat)),
            *(f"add {key}" for key in at.data.units if not armies.why_not(at, seat, draft, key)),
            *[f"add {TENT}"] * can_pitch,
            *(f"remove {key}" for key in dict.fromkeys(draft.units)),
            *[f"remove {TENT}"] * can_strike,
            *(f"swap {new} {old}" for new, old in armies.swaps(at, seat)),
        ]

    def _placements(self, at: At, seat: int) -> list[str]:
        places = _draft(at, seat).places
        return [
            f"place {start} {end}"
            for start, piece in sorted(places.items())
            for end in sorted(armies.deployment_map(at, seat).zone)
            if places.get(end) != piece
            and armies.allows(at, piece, end)
            and (end not in places or armies.allows(at, places[end], start))
        ]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return _QUESTIONS[picked[0]][len(picked) - 1] if picked else ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        places, limits = _draft(at, seat).places, at.data.limits
        match picked:
            case ():
                return Word(_LABELS[word])
            case ("army",):
                army = armies.drafted(at, seat, at.data.armies[word])
                units = roster(at, armies.pieces(at, seat, army))
                return Word(at.data.armies[word].name, units)
            case ("swap", *_):
                return wording.lore_word(at.data, word)
            case ("place", *_) if word in places:
                return Word(f"{word.upper()} {_short(at, places[word])}")
            case ("place", *_):
                return wording.hex_word(at, word)
        if word == TENT:
            points = limits.muster_with_tent - limits.muster
            risk = f"{limits.tent_points} VP to an enemy who takes it"
            return Word("Command tent", f"{points} more points to spend, but {risk}")
        kind = at.data.units[word]
        return Word(f"{kind.name} ({kind.cost})", glossary.profile(at.data, kind))

    def refusal(self, at: At, seat: int, words: Words) -> str:
        draft, limits = _draft(at, seat), at.data.limits
        match words:
            case ("place", *_) if draft.places:
                return "Units go on your shaded hexes, and the tent on one without terrain."
            case _ if draft.places:
                return "You are deploying. Use place or ready, or go back with: muster"
            case ("add", "tent") if is_dash(at):
                return "Command tents cannot be used in a pre-built scenario."
            case ("add", key) if key in at.data.units:
                return armies.why_not(at, seat, draft, key)
            case ("remove", "tent") if draft.tent:
                return (
                    f"Without the tent you have only {limits.muster} points. Remove a unit first."
                )
            case ("swap", *_):
                return (
                    f"You may swap in up to {limits.swaps} cards of your neutral units, "
                    f"and keep at most {limits.copies} of one name."
                )
        return ""

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        camp, draft = play.state.camps[seat], _draft(play, seat)
        match words:
            case ("army", key):
                camp.draft = armies.drafted(play, seat, play.data.armies[key])
            case (verb, "tent"):
                draft.tent = verb == "add"
            case ("add", key):
                draft.units.append(key)
            case ("remove", key):
                draft.units.remove(key)
            case ("swap", new, old):
                camp.lore_deck.remove(old)
                camp.lore_deck = sorted([*camp.lore_deck, new])
                cards = play.data.lore
                play.tell(seat, f"{cards[new].name} replaces {cards[old].name} in your deck.")
            case ("place", start, end):
                other = {start: draft.places.pop(end)} if end in draft.places else {}
                draft.places[end] = draft.places.pop(start)
                draft.places |= other
            case ("ready",):
                camp.ready = True
                play.say(f"{who(seat)} is ready.")
            case (verb,):
                draft.places = armies.suggested(play, seat, draft) if verb == "deploy" else {}

    def close(self, play: Acting) -> None:
        play.reveal()
        for seat, camp in enumerate(play.state.camps):
            if camp.draft:
                deploy(play, seat, camp.draft)
            camp.draft, camp.ready = None, False


def deploy(play: Acting, seat: int, draft: Draft) -> None:
    camp, lore = play.state.camps[seat], armies.unspent_lore(play, seat, draft)
    for place, piece in sorted(draft.places.items()):
        if piece == TENT:
            play.use(TENT)
            camp.tent, play.state.terrain[place] = place, "tent"
        else:
            field.enlist(play, seat, piece, place)
    camp.lore += lore
    army = counted(len(draft.places) - draft.tent, "unit") + (" and a tent" if draft.tent else "")
    spare = f", and takes {lore} lore for unspent points" if lore else ""
    play.say(f"{who(seat)} deploys {army}{spare}.")
