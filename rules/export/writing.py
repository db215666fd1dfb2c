"""Making an export: everything once the game is over, and until then what one seat has seen."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules import data_sets, saving
from rules.chance import commitment
from rules.export.layout import FORMAT, KIND, Entry, Export, Result, write
from rules.match import Match
from rules.record import Outcome, Record, with_names


def export(
    match: Match,
    records: Sequence[Record],
    names: Sequence[str],
    seat: int | None,
    seat_order: Sequence[int] | None = None,
    remarks: Mapping[int, Sequence[str]] | None = None,
) -> bytes:
    """The file for the asker in `seat`, or a spectator, from all the match's records in order.

    `names` go by seat. `seat_order` is the lobby's shuffle, where the seats were shuffled.
    `remarks` are the table's own lines, by the number of the record that they follow.
    """
    if [record.number for record in records] != list(range(1, match.inputs + 1)):
        raise ValueError(f"An export needs the records from 1 to {match.inputs}, in order.")
    if len(names) != match.players:
        raise ValueError(f"An export needs a name for each of the {match.players} seats.")
    saved, _ = saving.read(match.dump())
    data_set = data_sets.find(saved.data_hash)
    heading = Export(
        kind=KIND,
        format=FORMAT,
        game=saved.game,
        rules_version=saved.upgraded_from or saved.rules_version,
        data_hash=saved.data_hash,
        rules_changed=bool(saved.upgraded_from) or saved.data_changed,
        options=match.options,
        names=tuple(names),
        seat_order=None if seat_order is None else tuple(seat_order),
        commitment=commitment(match.seed),
        log=(),
        data=data_set.packed if data_set else None,
    )
    worded = {
        number: tuple(with_names(line, names) for line in lines)
        for number, lines in (remarks or {}).items()
    }
    if (outcome := match.outcome()) is None:
        seen = tuple(_seen(records, names, seat, worded))
        return write(replace(heading, seen_by="spectator" if seat is None else seat, log=seen))
    log = tuple(
        replace(entry_of(record, names), remarks=worded.get(record.number, ()))
        for record in match.game.redacted(records)
    )
    return write(replace(heading, seed=match.seed.hex(), result=result_of(outcome, names), log=log))


def entry_of(record: Record, names: Sequence[str]) -> Entry:
    told: dict[int, tuple[str, ...]] = {}
    for event in record.events:
        for seat, text in event.private.items():
            if text:
                told[seat] = (*told.get(seat, ()), with_names(text, names))
    return replace(
        _input_of(record),
        number=record.number,
        roll=record.roll,
        draws=record.draws,
        withdraws=record.withdraws,
        said=_read_by(record, names, None),
        told=told,
    )


def result_of(outcome: Outcome, names: Sequence[str]) -> Result:
    explained = tuple(with_names(line, names) for line in outcome.lines)
    return Result(outcome.winners, outcome.scores, outcome.ending, explained)


def _seen(
    records: Sequence[Record],
    names: Sequence[str],
    seat: int | None,
    remarks: Mapping[int, tuple[str, ...]],
) -> Iterator[Entry]:
    """No numbers and no draws: a gap would betray a secret order, and a draw names a card."""
    withdrawn: set[int] = set()
    for record in reversed(records):
        if record.number not in withdrawn:
            withdrawn.update(record.withdraws)
    for record in records:
        if record.number not in withdrawn and record.input.kind != "undo":
            yield from _seen_of(record, names, seat)
        yield from (Entry(said=(line,)) for line in remarks.get(record.number, ()))


def _seen_of(record: Record, names: Sequence[str], seat: int | None) -> Iterator[Entry]:
    said = _read_by(record, names, seat)
    if seat is not None and record.input.seat == seat:
        yield replace(_input_of(record), said=said)
    else:
        # A sentence to an entry, or their grouping would show which answers were automatic.
        yield from (Entry(said=(sentence,)) for sentence in said)


def _input_of(record: Record) -> Entry:
    given = record.input
    return Entry(
        input=given.kind, seat=given.seat, move=given.move, text=given.text, picture=given.picture
    )


def _read_by(record: Record, names: Sequence[str], seat: int | None) -> tuple[str, ...]:
    texts = (event.seen_by(seat) for event in record.events)
    return tuple(with_names(text, names) for text in texts if text)
