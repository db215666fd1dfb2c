"""`turnkeeper verify`: checks an exported game, or a channel's rolls, with no bot running."""

from pathlib import Path
from typing import Annotated

import typer

from rules import export
from rules.dice import ledger

_MISFIT, _UNCHECKABLE = 1, 2


def verify(file: Annotated[Path, typer.Argument(help="A file that the bot exported.")]) -> None:
    """Check that a finished game, or a channel's rolls, follow from the revealed seed."""
    try:
        verdict = _verdict(_read(file))
    except export.Uncheckable as error:
        typer.echo(_printable(f"{file} cannot be checked. {error}"), err=True)
        raise typer.Exit(_UNCHECKABLE) from None
    for finding in verdict.findings:
        typer.echo(_printable(finding))
    if verdict.misfit:
        typer.echo(_printable(f"Does not fit: {verdict.misfit}"))
        raise typer.Exit(_MISFIT)


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(export.MOST_BYTES + 1)
    except OSError as error:
        raise export.Uncheckable(f"{error.strerror}.") from None


def _verdict(data: bytes) -> export.Verdict:
    match export.kind_of(data):
        case export.KIND:
            return export.verify(data)
        case ledger.KIND:
            try:
                return export.Verdict(tuple(ledger.verify(data).splitlines()))
            except ledger.FailedCheck as error:
                return export.Verdict((), str(error))
    raise export.Uncheckable("It is neither a game's export nor a channel's rolls.")


def _printable(text: str) -> str:
    """The file may come from anyone, and must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
