"""`turnkeeper verify`: checks an exported game, or a channel's rolls, with no bot running."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.services import confined
from rules import export
from rules.dice import ledger
from rules.export.layout import read
from rules.export.own_data import has_other_data
from rules.files.errors import Uncheckable
from rules.files.packing import MOST_BYTES, count_parts, part_name, unpack
from rules.files.reading import Document

_MISFIT, _UNCHECKABLE = 1, 2
# Of CPU time, for a game with data of its own. An honest one takes a second or two.
_MOST_SECONDS = 20


def verify(
    file: Annotated[Path, typer.Argument(help="A file that the bot exported, or any part of one.")],
) -> None:
    """Check that a finished game, or a channel's rolls, follow from the revealed seed."""
    try:
        verdict = _verdict(Document(_joined(_parts(file))))
    except Uncheckable as error:
        typer.echo(_printable(f"{file} cannot be checked. {error}"), err=True)
        raise typer.Exit(_UNCHECKABLE) from None
    for finding in verdict.findings:
        typer.echo(_printable(finding))
    if verdict.misfit:
        typer.echo(_printable(f"Does not fit: {verdict.misfit}"))
        raise typer.Exit(_MISFIT)


def _parts(file: Path) -> list[Path]:
    """The file, or all the parts beside it if it is one of several."""
    count = count_parts(file.name)
    if count == 1 or not file.exists():
        return [file]
    parts = [file.with_name(part_name(file.name, number)) for number in range(1, count + 1)]
    for number, each in enumerate(parts, 1):
        if not each.exists():
            raise Uncheckable(
                f"Part {number} of {count} is missing. Put {each.name} in the same folder."
            )
    return parts


def _joined(parts: list[Path]) -> bytes:
    pieces, room = [], MOST_BYTES
    for part in parts:
        try:
            with part.open("rb") as opened:
                pieces.append(unpack(opened.read(room + 1), room))
        except OSError as error:
            raise Uncheckable(f"{error.strerror}.") from None
        room -= len(pieces[-1])
    return b"".join(pieces)


def _verdict(document: Document) -> export.Verdict:
    match document.kind:
        case export.KIND:
            return _of_game(document)
        case ledger.KIND:
            try:
                return export.Verdict(tuple(ledger.verify(document).splitlines()))
            except Uncheckable:
                raise
            except ledger.FailedCheck as error:
                return export.Verdict((), str(error))
    raise Uncheckable("It is neither a game's export nor a channel's rolls.")


def _of_game(document: Document) -> export.Verdict:
    """Data from the file can make the rules loop, or fill the memory."""
    if not has_other_data(read(document)):
        return export.verify(document)
    try:
        verdict = asyncio.run(confined.run(_MOST_SECONDS, partial(_or_refusal, document)))
    except confined.Stopped:
        raise Uncheckable("Its maps and cards take too much time or memory to play.") from None
    if isinstance(verdict, Uncheckable):
        raise verdict
    return verdict


def _or_refusal(document: Document) -> export.Verdict | Uncheckable:
    try:
        return export.verify(document)
    except Uncheckable as refusal:
        return refusal


def _printable(text: str) -> str:
    """The file may come from anyone, and must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
