"""The pages that lead to each of a view's moves."""

from dataclasses import replace
from functools import cached_property

from rules.picker.layout import Layout, joined
from rules.picker.page import MOST_OFFERS, Confirming, Offer, Page, Preview, Section
from rules.picker.picks import Pick, read_key
from rules.picker.runs import runs
from rules.picker.tree import MoveTree
from rules.referee import pending
from rules.sampling import sample_position
from rules.steps import Field, Words
from rules.view import AnyView

_FEW_ENOUGH_FOR_BUTTONS = 3
_MOST_QUEUED = 10


class Picker:
    """Offers the view's moves or, with `aside`, the moves that are open all along.

    With `one_at_a_time`, no button plays more than one move. Nor does one with `queueing`, where
    a shortlist takes several picks.
    """

    def __init__(
        self,
        view: AnyView,
        aside: bool = False,
        *,
        confirming: Confirming = "menus",
        one_at_a_time: bool = False,
        queueing: bool = False,
    ) -> None:
        seat = view.seat or 0
        self._confirming, self._one_at_a_time = confirming, one_at_a_time or queueing or aside
        self._queueing = queueing
        self._all: MoveTree | None = None
        if not aside and view.moves:
            at = sample_position(view)
            self._all = MoveTree(at, seat, pending(at), view.moves)
        elif aside and not view.outcome:
            at = sample_position(view)
            step = at.game.aside(at) if view.seat in at.seats else None
            if step and seat in step.awaits(at):
                self._all = MoveTree(at, seat, step, step.moves(at, seat), aside=True)
        self.moves = self._all.moves if self._all else ()

    @property
    def tree(self) -> MoveTree:
        assert self._all, "there is no move to pick"
        return self._all

    def find(self, key: str) -> Pick | None:
        return read_key(key, self.tree.starts) if key and self.moves else None

    def page(self, pick: Pick | None = None) -> Page:
        """The page after `pick`, with every word that has no alternative filled in."""
        tree, pick = self._within_shortlist(pick or Pick())
        words = tree.filled(pick.words)
        move = tree.move_at(words)
        pick = replace(pick, words=words, whole=pick.whole and move is not None)
        back = self._back(tree, pick)
        layout = Layout(tree, pick, first=back is None, green=self._confirming != "always")
        sections = [] if pick.whole else self._sections(tree, layout, pick, back is None)
        marked = words or self._only_branch()
        next_words = [] if pick.whole else tree.next_words(marked)
        return Page(
            pick=pick,
            trail=tuple(word.label for word in tree.words(words)),
            question=tree.question(words) if next_words else "",
            sections=tuple(joined(sections)),
            next_words=tuple((pick.group and layout.open_group()) or next_words),
            move=move,
            back=back,
            move_name=tree.name(move) if move else "",
            picked=tuple(move.split()) if move else marked,
        )

    def played_at_once(self, pick: Pick) -> str | None:
        """The move that making this pick plays, if it needs no page of its own."""
        words = self.tree.filled(pick.words)
        move = self.tree.move_at(words)
        if move is None or (self.tree.next_words(words) and not pick.whole):
            return None
        preview = self.tree.preview(move)
        # A queued move can be dropped again, however final it is.
        final = preview.final and not self._queueing
        waits = preview.needs_page or (final and self._confirming != "warnings")
        return None if waits else move

    def field(self, move: str) -> Field | None:
        return self.tree.field(move)

    def preview(self, move: str) -> Preview:
        """What a legal move will do, from trying it on a scratch position."""
        return self.tree.preview(move)

    def queue_menus(self) -> list[Section]:
        """The shortlists as menus whose picks are queued at once, so each carries its warning."""
        tree, menus = self.tree, []
        for title, moves in self._shortlists:
            offers = []
            for move in moves[:MOST_OFFERS]:
                warning = tree.step.preview(tree.at, tree.seat, tuple(move.split()))
                offers.append(Offer(tree.name(move), warning, Pick(tree.paths[move]), (move,)))
            most = min(len(offers), _MOST_QUEUED)
            menus.append(Section(tuple(offers), f"Queue: {title}{'.' * (most > 1)}", most))
        return menus

    def _only_branch(self) -> Words:
        """Where the main business has just one subject, as a last unit, the picture shows that."""
        tree = self.tree
        branch = tree.filled(main) if tree.below(main := tree.step.shortcuts.main[:1]) else ()
        return branch if len(branch) > 1 and not tree.move_at(branch) else ()

    def _sections(self, tree: MoveTree, layout: Layout, pick: Pick, first: bool) -> list[Section]:
        sections = layout.sections(self._shortlist_sections(layout) if first else [])
        if self._confirming != "always" and not self._one_at_a_time:
            for section in runs(tree, pick, sections, first):
                if layout.fits([*sections, section]):
                    sections.append(section)
        later = [found for key in pick.later if (found := self.find(key))]
        if later and not first:
            sections += layout.waiting_picks(later, sections)
        return sections

    @cached_property
    def _shortlists(self) -> list[tuple[str, list[str]]]:
        tree = self.tree
        listed = tree.step.shortlists(tree.at, tree.seat).items()
        legal = [(title, [move for move in moves if move in tree.paths]) for title, moves in listed]
        return [(title, moves) for title, moves in legal if moves]

    def _shortlist_sections(self, layout: Layout) -> list[Section]:
        """A short list's own moves, and for a long one a button that keeps the choice to it."""
        if self._queueing:
            return self.queue_menus()
        sections = []
        for number, (title, moves) in enumerate(self._shortlists, start=1):
            counted = f"{title} ({len(moves)})"
            if len(moves) <= _FEW_ENOUGH_FOR_BUTTONS:
                sections.append(replace(layout.whole_moves(moves), heading=title))
            elif len(moves) <= MOST_OFFERS:
                sections.append(layout.whole_moves(moves, counted))
            elif len(moves) < len(self.moves):
                sections.append(Section((Offer(counted, "", Pick(shortlist=number)),)))
        return sections

    def _within_shortlist(self, pick: Pick) -> tuple[MoveTree, Pick]:
        if pick.shortlist and pick.shortlist <= len(self._shortlists):
            tree = self.tree.only(self._shortlists[pick.shortlist - 1][1])
            if tree.below(pick.words):
                return tree, pick
        return self.tree, replace(pick, shortlist=0)

    def _back(self, tree: MoveTree, pick: Pick) -> Pick | None:
        """The last point at which there was a choice."""
        if pick.group or (pick.whole and tree.next_words(pick.words)):
            return replace(pick, group=0, whole=False)
        for length in reversed(range(len(pick.words))):
            before = pick.words[:length]
            if tree.filled(before) != pick.words and not self._is_opened(before):
                return Pick(before, shortlist=pick.shortlist)
        return Pick() if pick.shortlist else None

    def _is_opened(self, start: Words) -> bool:
        """Whether the page before offers what follows this start, so that it needs no page."""
        main = self.tree.step.shortcuts.main
        return bool(start) and start[-1] in main and self.tree.filled(start[:-1]) == start[:-1]
