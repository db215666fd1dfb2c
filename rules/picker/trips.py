"""The shortest way through the picker's controls to a go's moves.

A *trip* is one interaction with Discord. A *go* runs from pressing `Play` until someone else is
awaited.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Literal

from rules.match import Match
from rules.picker.page import Confirming, Offer, Page, Section
from rules.picker.picker import Picker
from rules.picker.picks import key_after_move, key_of_picks
from rules.record import Input
from rules.view import AnyView

# How many of the go's moves have been played, and the key of the page on show.
_Place = tuple[int, str]


@dataclass(frozen=True)
class Trip:
    """One use of a control: a button with this key, or a menu with these."""

    control: Literal["play", "pick", "menu", "confirm", "back", "open-form", "send-form"]
    keys: tuple[str, ...] = ()


def goes(match: Match, inputs: Iterable[Input]) -> Iterator[list[tuple[AnyView, Input]]]:
    """Play moves and queue them, and give each go's moves with the views that they came from.

    Queueing belongs to no go, since by then someone else is awaited.
    """

    def played() -> Iterator[tuple[AnyView, Input]]:
        for given in inputs:
            assert given.seat is not None
            if given.kind == "queue":
                match.enqueue(given.seat, given.move)
            else:
                view = match.view(given.seat)
                match.play(given.seat, given.move, given.text)
                yield view, given

    return (list(go) for _, go in groupby(played(), key=lambda each: each[1].seat))


def shortest_way(
    go: Sequence[tuple[AnyView, Input]], confirming: Confirming = "menus"
) -> list[Trip]:
    """The fewest trips that play exactly these moves in this order, from `Play` on."""
    search = _Search([Picker(view, confirming=confirming) for view, _ in go], [m for _, m in go])
    ways: dict[_Place, list[Trip]] = {(0, ""): [Trip("play")]}
    open_places = deque(ways)
    while open_places:
        place = open_places.popleft()
        if place[0] == len(go):
            return ways[place]
        for trip, reached in search.trips_from(*place):
            if reached not in ways:
                ways[reached] = [*ways[place], trip]
                open_places.append(reached)
    raise LookupError(f"No control leads to {go[max(ways)[0]][1].move!r}")


class _Search:
    # Marks the key of a page whose form is open.
    _IN_FORM = "form "

    def __init__(self, pickers: list[Picker], inputs: list[Input]) -> None:
        self._pickers, self._inputs = pickers, inputs
        self._moves = tuple(given.move for given in inputs)

    def trips_from(self, done: int, key: str) -> Iterator[tuple[Trip, _Place]]:
        if key.startswith(self._IN_FORM):
            yield Trip("send-form"), (done + 1, "")
            return
        picker = self._pickers[done]
        page = picker.page(picker.find(key))
        if page.move == self._moves[done] and self._inputs[done].text:
            yield Trip("open-form", (page.pick.key,)), (done, self._IN_FORM + key)
        elif page.confirmation:
            yield from self._confirming(done, page.confirmation)
        for section in page.sections:
            yield from self._using(done, section)
        if page.back and not self._on_the_way(done, page):
            yield Trip("back", (page.back.key,)), (done, page.back.key)

    def _on_the_way(self, done: int, page: Page) -> bool:
        return self._moves[done] in self._pickers[done].tree.below(page.pick.words)

    def _confirming(self, done: int, offer: Offer) -> Iterator[tuple[Trip, _Place]]:
        if offer.run == self._moves[done : done + len(offer.run)]:
            yield Trip("confirm", (offer.key,)), (done + len(offer.run), key_after_move(offer.key))

    def _using(self, done: int, section: Section) -> Iterator[tuple[Trip, _Place]]:
        for offer in section.offers:
            if offer.run:
                yield from self._confirming(done, offer)
            elif self._leads_to(done, offer):
                yield from self._picking(done, section, [offer.key])
                if section.most > 1:
                    yield from self._picking(done, section, self._several(done, section))

    def _picking(
        self, done: int, section: Section, keys: list[str]
    ) -> Iterator[tuple[Trip, _Place]]:
        picker, key = self._pickers[done], key_of_picks(keys)
        pick = picker.find(key)
        assert pick
        trip, move = (
            Trip("menu" if section.menu else "pick", tuple(keys)),
            picker.played_at_once(pick),
        )
        if move is None:
            yield trip, (done, key)
        elif move == self._moves[done]:
            yield trip, (done + 1, key_after_move(key))

    def _several(self, done: int, section: Section) -> list[str]:
        """The menu's entries for the coming moves, as far as no roll or secret comes between."""
        coming = range(done + 1, min(done + section.most, len(self._moves)))
        foreseen = takewhile(
            lambda n: not self._pickers[n - 1].preview(self._moves[n - 1]).final, coming
        )
        numbers = [done, *foreseen]
        # In the menu's own order: Discord does not promise to keep the order of the taps.
        return [o.key for o in section.offers if any(self._leads_to(n, o) for n in numbers)]

    def _leads_to(self, number: int, offer: Offer) -> bool:
        return self._moves[number] in self._pickers[number].tree.below(offer.pick.words)
