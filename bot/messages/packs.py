"""Packs: in `/pack`, in the lobby and in `/rules`."""

import re
from collections.abc import Iterable, Sequence

from bot.messages.card import GREY, RED, Button, Card, Choice, danger
from bot.pack_checks import Passed
from bot.store.packs import StoredPack
from bot.tables.loaded import LoadedTable
from bot.text import for_code, plain, shortened
from rules import GAMES
from rules.data_sets import PackNote
from rules.packs.mistakes import Mistake
from rules.record import counted

NO_PACK = "none"

_ROOM = 3000
_MOST_PICTURES = 3
_HOW = (
    "A pack is a file that changes or adds a game's cards, units or maps. `turnkeeper pack new` "
    "writes one to start from, and `/pack add` takes it, or a spreadsheet of cards."
)


def add_to_lobby(card: Card, loaded: LoadedTable) -> None:
    """Nothing, where no pack is on offer or chosen."""
    note, chosen = loaded.game.pack, loaded.table.pack
    packs = {pack.data_hash: (pack.name, pack.summary) for pack in loaded.packs_offered}
    if note and chosen:
        packs = {chosen: (note.name, note.summary)} | packs
        card.text(f"**Pack: {plain(note.name)}.** {plain(note.about)}", f"-# {_terms(note)}")
    if packs:
        choices = [
            Choice("Pack: none", NO_PACK, "The usual cards and maps", chosen=not chosen),
            *(
                Choice(f"Pack: {name}", data_hash, summary, chosen=data_hash == chosen)
                for data_hash, (name, summary) in packs.items()
            ),
        ]
        card.menu(f"pack:{loaded.table.id}", "Pack", choices)


def help_page(note: PackNote) -> tuple[str, str]:
    intro = f"This table plays **{plain(note.name)}**, an unofficial pack. {plain(note.about)}"
    return "This table's pack", "\n".join([intro, *_changes(note)])


def help_warning(note: PackNote) -> str:
    return f"-# The usual rules. Where the pack differs, it counts: {plain(note.summary)}"


def added_card(passed: Passed, replaced: bool, pictures: bool) -> Card:
    note, title = passed.note, GAMES[passed.game].title
    card = Card(f"### {'Replaced' if replaced else 'Added'}: {plain(note.name)}")
    card.text(f"Lobbies of {title} offer it. Tables that have a pack already keep theirs.")
    card.text(*_changes(note), f"-# {counted(len(passed.games), 'computer game')} with it ended.")
    for name, png in list(passed.pictures.items())[: _MOST_PICTURES * pictures]:
        card.picture(png, f"From the pack: {name}", f"{name}.png")
    return card


def mistakes_card(mistakes: Sequence[Mistake]) -> Card:
    head = f"**The pack has {counted(len(mistakes), 'mistake')}, so nothing was changed.**"
    return Card(head, RED).text(*_as_many_as_fit([_worded(each) for each in mistakes]))


def list_card(packs: Sequence[StoredPack]) -> Card:
    if not packs:
        return Card(f"There are no packs here. {_HOW}", GREY)
    lines = [
        f"**{plain(pack.name)}**, {_title(pack)}{'' if pack.guild_id else ', from the host'}. "
        + plain(shortened(pack.summary, max(10, _ROOM // len(packs) - 70)))
        for pack in packs
    ]
    return Card("### Packs").text(*_as_many_as_fit(lines), f"-# {_HOW}")


def removal_card(pack: StoredPack) -> Card:
    question = f"Remove **{plain(pack.name)}** from {_title(pack)}? Tables that have it keep it."
    return Card(question, RED).buttons(
        danger("Remove", f"pack-remove:{pack.id}"), Button("Keep it", "packs")
    )


def label(pack: StoredPack) -> str:
    return shortened(f"{pack.name} ({_title(pack)})", 100)


def _title(pack: StoredPack) -> str:
    return GAMES[pack.game].title if pack.game in GAMES else pack.game


def _terms(note: PackNote) -> str:
    return f"{plain(note.summary)} Unofficial and unrated. **Rules** lists the changes."


def _changes(note: PackNote) -> list[str]:
    return _as_many_as_fit([plain(shortened(line, 400)) for line in note.changes])


def _worded(mistake: Mistake) -> str:
    """What it quotes from the file is shown as code, and all else as plain text."""
    parts = re.split("`([^`]+)`", shortened(str(mistake), 400))
    return "".join(f"`{for_code(p)}`" if n % 2 else plain(p) for n, p in enumerate(parts))


def _as_many_as_fit(lines: Iterable[str]) -> list[str]:
    shown, left_out, room = [], 0, _ROOM
    for line in lines:
        if (room := room - len(line) - 3) >= 0:
            shown.append(f"- {line}")
        else:
            left_out += 1
    return shown + [f"…and {left_out} more."] * bool(left_out)
