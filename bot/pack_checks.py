"""The whole check of a pack: its values, its games and its pictures. It runs in a worker."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from renderers import describe, render, render_entry
from renderers.kit.text import can_draw
from rules import GAMES
from rules.data_sets import DataSet, PackNote
from rules.packs import applying, schema, trials
from rules.packs.applying import Pack
from rules.packs.mistakes import BadPack, Mistake, quoted
from rules.record import counted


@dataclass(frozen=True)
class Passed:
    game: str
    note: PackNote
    data_set: DataSet
    base_hash: str
    # A sentence for each computer game.
    games: list[str] = field(default_factory=list)
    # The changed maps and cards as PNGs, by a name that is fit for a file.
    pictures: dict[str, bytes] = field(default_factory=dict)


def check(content: bytes, file_name: str, *, play: bool = True) -> Passed | list[Mistake]:
    try:
        pack = applying.apply(content, file_name)
        if mistakes := list(_undrawable(pack)):
            raise BadPack(mistakes)
        game = pack.game
        passed = Passed(game.key, pack.note, game.data_set, GAMES[game.key].data_hash)
        if play:
            _play_and_draw(pack, passed)
    except BadPack as bad:
        return bad.mistakes
    return passed


def _undrawable(pack: Pack) -> Iterator[Mistake]:
    for change in pack.changes:
        for key in change.fields:
            text = (change.new or {})[key]
            if isinstance(text, str) and not can_draw(text):
                letter = next(letter for letter in text if not can_draw(letter))
                fault = f"The pictures' font has no {quoted(letter)}. Use Latin letters."
                yield Mistake(pack.written.line((*change.place, key)), fault)


def _play_and_draw(pack: Pack, passed: Passed) -> None:
    played = list(trials.play_all(pack.game))
    passed.games.extend(f"{t.mode}: {counted(t.moves, 'move')}, {t.ending}" for t in played)
    try:
        for view in (view for tried in played for view in tried.views[1::2]):
            describe(view)
            render(view)
        for place, view in trials.changed_maps(pack):
            passed.pictures["-".join(place)] = render(view)
        for name in _changed_entries(pack):
            if picture := render_entry(pack.game, name):
                simple = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
                passed.pictures[f"card-{schema.slug(simple) or len(passed.pictures)}"] = picture
    except Exception as error:
        fault = f"These values cannot be drawn ({type(error).__name__}: {quoted(error)})."
        raise BadPack([Mistake(0, fault)]) from None


def _changed_entries(pack: Pack) -> list[str]:
    """Those of the glossary."""
    changed = {schema.slug(c.new.get("name", c.place[-1])) for c in pack.changes if c.new}
    usual = GAMES[pack.game.key].glossary()
    return [
        name for name in pack.game.glossary() if schema.slug(name) in changed or name not in usual
    ]
