"""Typed moves as people say them, put into the listed words: `ogre hp -2d6`, `give birch qs`."""

import re
from collections.abc import Mapping, Sequence

from rules.game import SEAT_COLOURS
from rules.games.freeform import actions, names
from rules.games.freeform.action import FAMILIES
from rules.games.freeform.campaign.counters import NAME_AND_AMOUNT
from rules.games.freeform.campaign.rolls import AskedRoll
from rules.games.freeform.cards.lists import PACKS
from rules.games.freeform.state import TABLE, At, player_key
from rules.games.freeform.wording import ASIDE_WORDS, TURN_LABELS

_LONGEST_NAME = 6  # words
_CELL = re.compile(r"(?:to +)?([a-z][0-9]{1,2})\.?", re.I)
_CONDITION = re.compile(r"is +(.+)|(.+\d *rounds?)", re.I)
_TAKES_A_FIGURE = {"score", "hand", "skip", "remove", "sit-out", "bring-back", "appoint"}
_TAKES_A_FIGURE |= {"reorder", "give", "take", "move"}
_TAKES_A_DECK = {"draw", "deal", "turn-up", "look", "shuffle", "gather"}
_VERBS = {*actions.BY_NAME, *FAMILIES, *ASIDE_WORDS, *TURN_LABELS, "finish", "throw", "end"}
# Other ways to begin a move, and the listed words for them.
_OPENINGS = {
    r"play on$": "play-on",
    r"play (?:face[ -]?)?down\b|face down\b": "face-down",
    r"play (.+) face[ -]?down$": r"face-down \1",
    r"shuffle back\b": "return",
    r"(?:look at(?: the)?(?: top(?: of)?)?|peek)\b": "look",
    r"(turn|pick) up\b": r"\1-up",
    r"(sit|bring|end) (out|back|with)\b": r"\1-\2",
    r"(give|take) (?:to|from)\b": r"\1",
    rf"add (?:deck )?({'|'.join(PACKS)})$": r"add pack \1",
    r"(?:add )?(?:hex map|map hex|hex-map)\b": "add hex-map",
    r"(?:add )?map(?: square)?\b": "add map",
    r"(?:add )?hidden (marker|counter)\b": r"add hidden-\1",
    r"(marker|condition)\b": r"add \1",
    r"(?:roll )?(?:save|add roll)\b": "add roll",
    r"(?:roll )?ask[ -]secret(?:ly)?\b": "roll ask-secret",
    r"ask\b": "roll ask",
    r"roll (?:gm|hidden|secretly)\b": "roll secret",
    r"drop (counter|condition|token|roll)\b": r"drop \1s",
    r"drop marker\b": "drop tokens",
}


class Phrases:
    """What one seat types, read against a position that holds only what it can see."""

    def __init__(self, at: At, seat: int, players: Sequence[str]) -> None:
        self._at, self._own = at, player_key(seat)
        seats = {player_key(each): each for each in at.seats}
        markers = {key: token.marker for key, token in at.state.tokens.items() if token.marker}
        given = [
            *((key, SEAT_COLOURS[each]) for key, each in seats.items()),
            *((key, players[each]) for key, each in seats.items() if each < len(players)),
            *markers.items(),
            *((monster.key, monster.monster) for monster in at.state.table.monsters),
            *((key, key) for key in (*at.state.table.owners, *markers)),
            *((self._own, word) for word in ("me", "my")),
        ]
        self._owners = {names.folded(name): key for key, name in given}

    def listed(self, typed: str) -> str:
        text = typed.strip()
        starts_with_a_name = names.folded(_first_word(text)[0]) in self._owners.keys() - _VERBS
        if starts_with_a_name and (listed := self._without_verb(text)):
            return listed
        for pattern, opening in _OPENINGS.items():
            if found := re.match(pattern, text, re.I):
                text = found.expand(opening).lower() + text[found.end() :]
                break
        verb, rest = _first_word(text)
        if verb in _VERBS:
            return self._after_verb(verb, rest) or text
        return self._without_verb(text) or typed

    def _after_verb(self, verb: str, rest: str) -> str | None:
        kind, more = _first_word(rest)
        if verb in _TAKES_A_FIGURE or verb == "counter":
            return self._with_figure(verb, rest)
        if verb in _TAKES_A_DECK:
            return f"{verb} {self._deck(rest)}"
        if verb == "roll":
            return self._roll(kind, rest, more)
        if verb in ("hide", "show"):
            return self._hiding(verb, kind, rest, more)
        if verb == "distance":
            return f"distance {self._keys(rest, ' to ')}"
        if verb == "initiative" or f"{verb} {kind}" in ("drop counters", "drop conditions"):
            owner, after = self._owner(more)
            return owner and f"{verb} {kind} {owner} {after}"
        if f"{verb} {kind}" == "drop tokens":
            return f"drop tokens {self._keys(more)}"
        if f"{verb} {kind}" == "drop deck":
            return f"drop deck {self._deck(more)}"
        if verb == "add" and kind in ("counter", "hidden-counter", "condition"):
            return f"add {kind} {self._picks(more)}"
        return None

    def _with_figure(self, verb: str, rest: str) -> str | None:
        owner, after = self._owner(rest)
        if verb == "counter":
            return self._counter(owner or self._own, after)
        if verb == "move" and not owner and _CELL.fullmatch(rest):
            owner = self._own
        if verb == "give" and " to " in rest:
            given, _, receiver = rest.rpartition(" to ")
            if (found := self._owner(receiver))[0] and not found[1]:
                owner, after = found[0], given
        return owner and f"{verb} {owner} {after}"

    def _without_verb(self, text: str) -> str | None:
        owner, rest = self._owner(text)
        if self._at.state.map and (cell := _CELL.fullmatch(rest)):
            return f"move {owner or self._own} {cell[1]}"
        if owner and (condition := _CONDITION.fullmatch(rest)):
            return f"add condition {owner}: {condition[1] or condition[2]}"
        if owner:
            return self._counter(owner, rest)
        known = (each for each in (self._own, TABLE) if self._counter_named(each, rest)[0])
        return next((self._counter(each, rest) for each in known), None)

    def _counter(self, owner: str, text: str) -> str | None:
        key, amount = self._counter_named(owner, text)
        if key:
            return f"counter {owner} {key} {amount}" if amount else None
        shown, hidden = re.subn(r" hidden$", "", text, flags=re.I)
        parts = NAME_AND_AMOUNT.fullmatch(re.sub("[−–]", "-", shown))
        if parts is None:
            return None
        # A change to a counter that is not there is more likely a slip than a new one.
        if parts[2][0] in "+-":
            return f"counter {owner} {names.folded(parts[1])} {parts[2]}"
        return f"add {'hidden-counter' if hidden else 'counter'} {owner}: {shown}"

    def _counter_named(self, owner: str, text: str) -> tuple[str | None, str]:
        counters = self._at.state.counters.get(owner, {})
        known = {names.folded(each.name): key for key, each in counters.items()}
        spaced = re.sub(r"^([^\s+=−–-]+)(?=[-+=−–]\d)", r"\1 ", text)
        return _leading(spaced, known | {key: key for key in counters})

    def _roll(self, kind: str, rest: str, more: str) -> str:
        at = self._at
        asked = isinstance(at.steps[-1], AskedRoll) and int(self._own) - 1 in at.state.table.asked
        if asked and re.fullmatch(r"([-+] ?\d+)?", rest):
            return f"throw {rest.replace(' ', '')}"
        if kind in ("ask", "ask-secret"):
            return f"roll {kind} {self._picks(more)}"
        return f"roll {rest}" if kind in ("open", "secret", "saved", "") else f"roll open {rest}"

    def _hiding(self, verb: str, kind: str, rest: str, more: str) -> str | None:
        owner, after = self._owner(more if kind == "counters" else rest)
        if kind == "tokens":
            return f"{verb} tokens {self._keys(more)}"
        if owner and (kind == "counters" or after or not self._at.state.map):
            return f"{verb} counters {owner} {after}"
        return owner and f"{verb} tokens {owner}"

    def _deck(self, text: str) -> str:
        """`2 from loot` as `loot 2`. With no name, it is the first deck."""
        decks = self._at.state.cards.decks
        known = {names.folded(deck.name): key for key, deck in decks.items()}
        key, count = _leading(text, known | {key: key for key in decks})
        if key is None:
            parts = re.fullmatch(
                r"(\d*|an?\b) *(?:cards? *)?(?:each *)?(?:from +)?(.*)", text, re.I
            )
            named = parts and names.key_named(parts[2], {k: d.name for k, d in decks.items()})
            if not parts or (parts[2] and not named):
                return text
            key, count = named or next(iter(decks), ""), parts[1] if parts[1].isdecimal() else ""
        return f"{key} {count}" if len(decks) > 1 else count

    def _owner(self, text: str) -> tuple[str | None, str]:
        return _leading(re.sub(r"^(\S+)['’]s ", r"\1 ", text), self._owners)

    def _keys(self, text: str, between: str = ", ") -> str:
        """Each name that is known as its key."""
        keys, rest = [], re.sub(r",| and |(?:^| )to ", " ", text).strip()
        while rest:
            owner, after = self._owner(rest)
            key, rest = (owner, after) if owner else _first_word(rest)
            keys.append(key)
        return between.join(keys)

    def _picks(self, text: str) -> str:
        """`ogre, birch hp 7` as `m1, 2: hp 7`."""
        keys, rest = [], text
        while (found := self._owner(rest))[0] and found[1]:
            keys.append(found[0])
            rest = found[1].removeprefix("and ")
        return f"{', '.join(keys)}: {rest}" if keys else text


def _first_word(text: str) -> tuple[str, str]:
    first, *rest = text.split(maxsplit=1) or [""]
    return first.lower(), "".join(rest)


def _leading(text: str, known: Mapping[str, str]) -> tuple[str | None, str]:
    """The key of the longest name that the text begins with, and what follows it."""
    words = list(re.finditer(r"\S+", text[:200]))[:_LONGEST_NAME]
    for word in reversed(words):
        head = text[: word.end()]
        # Folding drops signs: `goblin -2` is not Goblin 2, and what follows a name is not of it.
        ends_in_a_sign = word.start() > 0 and not any(map(str.isalnum, word[0]))
        if ends_in_a_sign or re.search(r"(^|\s)[-+=−–]", head):
            continue
        if key := known.get(names.folded(head)):
            return key, text[word.end() :].strip()
    return None, text
