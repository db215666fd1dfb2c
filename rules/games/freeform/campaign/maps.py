"""The map, and the tokens on it."""

import re

from rules.errors import IllegalMove
from rules.games.freeform import names
from rules.games.freeform.action import Action, log
from rules.games.freeform.campaign.grid import Grid
from rules.games.freeform.state import Acting, At, Map, Token, player_key
from rules.record import counted, title, who
from rules.steps import Field, Words
from rules.typed import uploads

_SIZE = re.compile(
    r"(?P<columns>[0-9]{1,4})(?: *(?:x|×|by|\*) *(?P<rows>[0-9]{1,4}))?"
    r"(?:[, ]+(?P<scale>[1-9][0-9]{0,3}) *(?P<unit>[^\W\d_]{1,10}))?"
)
_NO_MAP = "This table has no map. More › Add to the table has one."


def _map(at: At) -> Map:
    assert at.state.map
    return at.state.map


def _cell(at: At, typed: str) -> str:
    cell, grid = "".join(typed.lower().removeprefix("to ").split()), _map(at).grid
    if not grid.has(cell):
        raise IllegalMove(f"“{cell[:20]}” is not on the map, which runs from a1 to {grid.last}.")
    return cell


def _distance(board: Map, one: str, other: str) -> str:
    steps = board.grid.distance(one, other)
    said = counted(steps, "hex", "hexes") if board.grid.hexes else counted(steps, "square")
    return f"{said} ({steps * board.scale} {board.unit})" if board.unit else said


def _markers(at: At) -> list[str]:
    return [key for key, token in at.state.tokens.items() if token.marker]


def _token_keys(at: At) -> list[str]:
    """Every figure, also one that is not on the map, and then the markers."""
    return [*(figure.key for figure in at.state.table.order), *_markers(at)] if at.state.map else []


class AddMap(Action):
    name, label, group = "add map", "A map of squares", "Map"
    needs = "Only the game master lays out a map."
    hexes = False

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.runs(seat)

    def field(self, at: At, seat: int, rest: Words) -> Field:
        hint = "12x8, or 12x8 5 ft for a scale"
        return Field("Columns and rows", "words", "12", 40, hint=hint, upload="picture")

    def preview(self, at: At, seat: int, rest: Words) -> str:
        return "It replaces this map. Tokens that fit stay in place." if at.state.map else ""

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        size, most = _SIZE.fullmatch(play.text.strip().lower()), min(play.data.longest_side, 26)
        if size is None:
            raise IllegalMove("Give the map's columns and rows, as in 12x8.")
        columns, shape = int(size["columns"]), uploads.proportion(play.picture) or 2 / 3
        fitting = round(columns * shape * (0.866 if self.hexes else 1))
        rows = int(size["rows"] or max(2, min(most, fitting)))
        if not (2 <= columns <= most and 2 <= rows <= most):
            raise IllegalMove(f"A map has from 2 to {most} columns, and as many rows.")
        grid, tokens = Grid(columns, rows, self.hexes), play.state.tokens
        for token in tokens.values():
            token.cell, token.came_from = token.cell if grid.has(token.cell) else "", ""
        play.state.map = Map(
            grid, tokens, play.picture, int(size["scale"] or 1), size["unit"] or ""
        )
        play.state.table.furnished = True
        cells = "hexes" if self.hexes else "squares"
        play.say(f"{who(seat)} lays out a map of {columns} by {rows} {cells}.")
        play.announce()


class AddHexMap(AddMap):
    name, label, hexes = "add hex-map", "A map of hexes", True


class _Running(Action):
    group = "Map"

    def is_open(self, at: At, seat: int) -> bool:
        return bool(at.state.map) and at.state.table.runs(seat)

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if not at.state.map:
            return _NO_MAP
        return self.needs if at.state.table.runs(seat) else "Only the game master does that."


class DropMap(_Running):
    name, label, needs = "drop map", "The map", "Write: drop map."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        play.state.map = None
        play.say(f"{who(seat)} takes away the map.")


class AddMarker(_Running):
    name, label, needs = "add marker", "A marker", "Write a name and a place: add marker Door c4."
    stands_alone = True
    is_hidden = False

    def is_open(self, at: At, seat: int) -> bool:
        return super().is_open(at, seat) and len(_markers(at)) < at.data.most_markers

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if at.state.table.runs(seat) and len(_markers(at)) >= at.data.most_markers:
            return f"The most on a map is {at.data.most_markers} markers."
        return super().refusal(at, seat, rest)

    def field(self, at: At, seat: int, rest: Words) -> Field:
        key = names.new_key("marker", at.state.tokens, "")
        return Field(
            "Name and place", "words", f"{title(key)} a1", 100, hint="Door c4", required=True
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        tokens = _map(play).tokens
        typed, _, place = play.text.strip().rpartition(" ")
        name = names.checked_name(play, re.sub(" (at|on)$", "", typed), "marker")
        cell = _cell(play, place)
        if any(names.folded(token.marker) == names.folded(name) for token in tokens.values()):
            raise IllegalMove(f"There is a marker called {name} already. Try {name} 2.")
        # `3`, `m1` and `table` are other things' keys.
        wanted = f"marker {name}" if re.match(r"m?\d|table$", names.folded(name)) else name
        tokens[names.new_key(wanted, tokens, f"marker-{cell}")] = Token(cell, name, self.is_hidden)
        log(play, f"{who(seat)} puts {name} on {cell}.", hidden=self.is_hidden)


class AddHiddenMarker(AddMarker):
    name, label = "add hidden-marker", "A hidden marker"
    needs = "Only a game master can hide things."
    is_hidden = True

    def is_open(self, at: At, seat: int) -> bool:
        return seat == at.state.table.master and super().is_open(at, seat)


class MoveToken(Action):
    name, label, question, group = "move", "Move a token", "Which token?", "Map"
    stands_alone = True

    def offers(self, at: At, seat: int) -> list[str]:
        keys = _token_keys(at)
        return keys if at.state.table.runs(seat) else [k for k in keys if k == player_key(seat)]

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if not at.state.map:
            return _NO_MAP
        if not at.state.table.runs(seat):
            return "With a game master, players move only their own token, as in: me c4."
        return "Name a player, a monster or a marker, and then a place: ogre c4."

    def field(self, at: At, seat: int, rest: Words) -> Field:
        cell = at.state.tokens.get(rest[0], Token()).cell
        return Field("To where", "words", cell or "a1", 20, hint="c4", required=True)

    def preview(self, at: At, seat: int, rest: Words) -> str:
        cell = at.state.tokens.get(rest[0], Token()).cell
        return f"{at.state.name_of(rest[0])} is {f'on {cell}' if cell else 'not on the map'}."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        board, cell = _map(play), _cell(play, play.text)
        token, name = board.tokens.setdefault(rest[0], Token()), play.state.name_of(rest[0])
        for other in board.tokens.values():
            other.came_from = other.came_from if other.hidden != token.hidden else ""
        token.came_from, token.cell = token.cell, cell
        if token.came_from:
            distance = _distance(board, token.came_from, cell)
            told = f"{name} moves from {token.came_from} to {cell}: {distance}."
        else:
            told = f"{name} is put on {cell}."
        log(play, told, hidden=token.hidden)


class Measure(Action):
    name, label, group, needs = "distance", "Measure a distance", "Map", _NO_MAP
    stands_alone = True

    def is_open(self, at: At, seat: int) -> bool:
        return bool(at.state.map)

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return Field(
            "From and to", "words", "a1 b2", 100, hint="a1 c4, or c4 to ogre", required=True
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        sees_all = seat == play.state.table.master
        tokens = {
            k: t for k, t in _map(play).tokens.items() if t.cell and (sees_all or not t.hidden)
        }
        known = {key: play.state.name_of(key) for key in tokens}
        text = play.text.strip()
        ends = re.split(" to |,", text) if re.search(" to |,", text) else text.split()
        ends = [player_key(seat), *ends] if len(ends) == 1 else ends
        if len(ends) != 2:
            raise IllegalMove("Name two places or tokens, as in: distance c4 to ogre.")
        keys = [names.key_named(end, known) for end in ends]
        one, other = (
            tokens[key].cell if key else _cell(play, end)
            for key, end in zip(keys, ends, strict=True)
        )
        play.tell(seat, f"From {one} to {other} is {_distance(_map(play), one, other)}.")


class _OnTokens(_Running):
    label = "Tokens"

    def keys(self, at: At) -> list[str]:
        raise NotImplementedError

    def is_open(self, at: At, seat: int) -> bool:
        return super().is_open(at, seat) and bool(self.keys(at))

    def field(self, at: At, seat: int, rest: Words) -> Field:
        keys = self.keys(at)
        return Field(
            "Choose tokens",
            "words",
            keys[0],
            2000,
            choices=names.as_choices(at, keys),
            required=True,
        )

    def picked(self, play: Acting) -> list[str]:
        known = {key: play.state.name_of(key) for key in self.keys(play)}
        return names.keys_named(play.text, known, "such token")


class DropTokens(_OnTokens):
    name, needs = "drop tokens", "No token is on the map."

    def keys(self, at: At) -> list[str]:
        return [key for key, token in at.state.tokens.items() if token.cell or token.marker]

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        for key in self.picked(play):
            name, token = play.state.name_of(key), _map(play).tokens.pop(key)
            log(play, f"{name} is taken off the map.", hidden=token.hidden)


class HideTokens(_OnTokens):
    name, needs = "hide tokens", "Only a game master hides tokens, of monsters and markers."

    def keys(self, at: At) -> list[str]:
        keys = _token_keys(at) if at.state.table.master is not None else []
        return [k for k in keys if not k.isdecimal() and not at.state.tokens.get(k, Token()).hidden]

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        for key in self.picked(play):
            token = _map(play).tokens.setdefault(key, Token())
            token.hidden = True
            log(play, f"{play.state.name_of(key)} is out of sight.", hidden=not token.cell)


class ShowTokens(_OnTokens):
    name, needs = "show tokens", "No token is hidden."

    def keys(self, at: At) -> list[str]:
        return [key for key, token in at.state.tokens.items() if token.hidden]

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        for key in self.picked(play):
            token = _map(play).tokens[key]
            token.hidden, token.came_from = False, ""
            where = f"appears on {token.cell}" if token.cell else "is in sight, but not on the map"
            play.say(f"{play.state.name_of(key)} {where}.")
