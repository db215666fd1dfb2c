"""Buttons that play two moves: one that can be undone, and the final one that it leads to."""

from collections.abc import Iterator, Sequence

from rules.picker.page import Offer, Section
from rules.picker.picks import Pick
from rules.picker.tree import MoveTree

_MOST_IMPLIED, _MOST_RUNS = 2, 5


def runs(
    tree: MoveTree, start: Pick, sections: Sequence[Section], first: bool
) -> Iterator[Section]:
    """Each set of such buttons that goes with a page's sections."""
    shortcuts, below = tree.step.shortcuts, tree.below(start.words)
    implied = [move for move in below if move.split()[0] in shortcuts.implied]
    found = (
        [list(_main_moves_after(tree, move)) for move in implied]
        if len(implied) <= _MOST_IMPLIED
        else []
    )
    if shortcuts.closing:
        buttons = (offer for each in sections if not each.menu for offer in each.offers)
        moves = filter(None, (tree.move_at(offer.pick.words) for offer in buttons))
        found.append([run for move in moves for run in _closing(tree, move, only_if_last=first)])
    return (Section(tuple(offers)) for offers in found if 0 < len(offers) <= _MOST_RUNS)


def _main_moves_after(tree: MoveTree, move: str) -> Iterator[Offer]:
    following = tree.after(move)
    if following is None or type(following.step) is type(tree.step):
        return
    main = following.step.shortcuts.main
    seconds = [m for m in following.moves if m.split()[0] in main and not following.is_variant(m)]
    for second in seconds if len(seconds) <= _MOST_RUNS else ():
        yield from _run(tree, move, following, second)


def _closing(tree: MoveTree, move: str, only_if_last: bool) -> Iterator[Offer]:
    closing, following = tree.step.shortcuts.closing, tree.after(move)
    if following is None or closing not in following.moves:
        return
    if len(following.moves) == 1 or not only_if_last:
        yield from _run(tree, move, following, closing)


def _run(tree: MoveTree, move: str, following: MoveTree, second: str) -> Iterator[Offer]:
    preview = following.preview(second)
    if preview.final and not (preview.needs_page or tree.preview(move).needs_page):
        label = f"{tree.name(move)} + {following.name(second)}"
        yield Offer(label, "", Pick(tree.paths[move]), (move, second))
