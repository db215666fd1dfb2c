"""A file that someone asked for, in as many messages as it has parts."""

from collections.abc import Sequence

from bot.messages.card import GREY, Card
from rules.files.packing import File


def download_cards(card: Card, files: Sequence[File]) -> list[Card]:
    """`card` gets the first part. Discord limits a whole request too, so each part goes alone."""
    first, *others = files
    card.file(first.content, first.name)
    if others:
        card.text(
            f"-# Too big for one upload, so this is part 1 of {len(files)}. "
            "Save them all in one folder, under these names."
        )
    elif first.name.endswith(".gz"):
        card.text("-# Compressed with gzip, to fit Discord's limit.")
    return [card] + [
        Card(f"Part {number} of {len(files)}.", GREY).file(file.content, file.name)
        for number, file in enumerate(others, 2)
    ]
