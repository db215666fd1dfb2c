"""Spending a page's room: of the ways to offer a choice, the shortest that stays readable."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil

from rules.picker.groups import fewest_menus, named_groups
from rules.picker.page import MOST_OFFERS, Offer, Section
from rules.picker.picks import MOST_AT_ONCE, Pick
from rules.picker.tree import MoveTree
from rules.steps import Word, Words

# Beyond these, a page fills a phone's screen.
MOST_MENUS = 4
MOST_WHOLE_MOVES = 8
_MOST_BUTTONS, _MOST_SHORT_BUTTONS, _SHORT_LABEL = 12, 20, 6
_MOST_EXPLAINED, _FEW_IN_A_BRANCH, _FEW_TO_NAME = 7, 2, 4
# Of a message's 40 components. A first page shares it with the news and the seat's tools.
_ROOM_ON_FIRST_PAGE, _ROOM = 19, 28
_CONFIRM_ROW = 3
# What a phone shows of a closed menu, in characters.
_LONGEST_TITLE = 30

Sections = list[Section]


class Layout:
    """The sections of one page. With `green`, a button that names a final move also plays it."""

    def __init__(self, tree: MoveTree, pick: Pick, *, first: bool, green: bool) -> None:
        self._tree, self._pick, self._first, self._green = tree, pick, first, green

    def fits(self, sections: Sequence[Section]) -> bool:
        menus = [section for section in sections if section.menu]
        buttons = [offer for section in sections if not section.menu for offer in section.offers]
        short = all(len(offer.label) <= _SHORT_LABEL for offer in buttons)
        rows = sum(ceil(len(each.offers) / 4) for each in joined(sections) if not each.menu)
        size = 2 * len(menus) + len(buttons) + rows + sum(bool(each.heading) for each in sections)
        size += _CONFIRM_ROW if self._tree.move_at(self._pick.words) else 0
        return (
            len(menus) <= MOST_MENUS
            and all(len(menu.offers) <= MOST_OFFERS for menu in menus)
            and len(buttons) <= (_MOST_SHORT_BUTTONS if short else _MOST_BUTTONS)
            and sum(bool(offer.detail) for offer in buttons) <= _MOST_EXPLAINED
            and size <= (_ROOM_ON_FIRST_PAGE if self._first else _ROOM)
        )

    def sections(self, above: Sections) -> Sections:
        """All that may follow the page's words, under the sections `above`."""
        start, tree = self._pick.words, self._tree
        words = tree.next_words(start)
        if not words:
            return above
        if self._pick.group and (members := self.open_group()):
            return above + self._best(self._word_by_word(start, members), above)
        main = [word for word in words if word in tree.step.shortcuts.main]
        if main and (opened := self._with_main_opened(words, main, above)):
            return above + opened
        return above + (self._best(self._ways(start), above) or [self._groups(start, above)])

    def open_group(self) -> list[str]:
        """The words of the pick's group; none where it has no such group."""
        start = self._pick.words
        labelled = self._labelled(start, self._tree.next_words(start))
        groups = named_groups(labelled) if len(labelled) > MOST_OFFERS else []
        return groups[self._pick.group - 1][1] if 0 < self._pick.group <= len(groups) else []

    def waiting_picks(self, later: Sequence[Pick], sections: Sections) -> Sections:
        """The other picks of the same menu, so that their moves can be made in any order."""
        keys = [replace(self._pick, later=()).key, *self._pick.later]
        ways = {}
        for pick in later:
            others = replace(self._pick, later=tuple(key for key in keys if key != pick.key))
            ways[pick] = Layout(self._tree, others, first=True, green=False).branch_ways(pick.words)
        # Each has a button, and then menus in its place as far as there is room.
        chosen = {pick: button for pick, (_, button) in ways.items()}
        for pick, (menus, _) in ways.items():
            if self.fits(sections + _flat((chosen | {pick: menus}).values())):
                chosen[pick] = menus
        extra = sorted(_flat(chosen.values()), key=lambda section: not section.menu)
        return extra if self.fits(sections + extra) else []

    def branch_ways(self, branch: Words) -> tuple[Sections, Sections]:
        """A branch as menus, and as one button."""
        return self._menus_of(branch), [Section((self._offer(branch, after=len(branch) - 1),))]

    def whole_moves(self, moves: Iterable[str], menu: str = "") -> Section:
        return Section(tuple(self._whole(move, button=not menu) for move in moves), menu)

    def _best(self, ways: Iterable[Sections], beside: Sections) -> Sections:
        return next((way for way in ways if self.fits(beside + way)), [])

    def _with_main_opened(self, words: list[str], main: list[str], above: Sections) -> Sections:
        """A button for each word, and then the main ones opened, as far as there is room."""
        start, tree = self._pick.words, self._tree
        order = [*main, *(word for word in words if word not in main)]
        parts = {word: [Section((self._offer((*start, word), button=True),))] for word in order}
        for word in main:
            if len(tree.below(branch := tree.filled((*start, word)))) > 1:
                rest = _flat(parts[other] for other in order if other != word)
                parts[word] = self._best(self._ways(branch), above + rest) or parts[word]
        sections = _flat(parts.values())
        return sections if self.fits(above + sections) else []

    def _ways(self, start: Words) -> Iterator[Sections]:
        """The ways to offer what follows a start, those with the fewest trips first."""
        tree = self._tree
        # The page's own move has its Confirm.
        moves = [move for move in tree.below(start) if tree.paths[move] != self._pick.words]
        words = tree.next_words(start)
        final = bool(start) and tree.preview(moves[0]).final
        # Beside other words' offers, a branch takes many buttons only where they save a Confirm or
        # have something to explain.
        roomy = start == self._pick.words or final or tree.word((*start, words[0])).detail
        if len(moves) <= (MOST_WHOLE_MOVES if roomy else _FEW_IN_A_BRANCH):
            yield [self.whole_moves(moves)]
        elif not roomy and len(moves) == len(words) <= MOST_OFFERS:
            yield [self.whole_moves(moves, self._title(start))]
        if start and len(moves) > len(words):
            if final:
                plain = [move for move in moves if not tree.is_variant(move)]
                variants = [move for move in moves if tree.is_variant(move)]
                if variants and 0 < len(plain) <= MOST_WHOLE_MOVES:
                    asked = _gist(tree.question(tree.paths[variants[0]][:-1]))
                    yield [
                        self.whole_moves(plain),
                        self.whole_moves(variants, asked or "Other ways"),
                    ]
            elif len(moves) <= MOST_OFFERS:
                yield [self.whole_moves(moves, self._title(start, asking=False))]
            elif len(words) <= MOST_MENUS and not tree.move_at(start):
                yield _flat(self._menus_of((*start, word)) for word in words)
        if start == self._pick.words or not tree.move_at(start):
            yield from self._word_by_word(start, words)

    def _word_by_word(self, start: Words, words: list[str]) -> Iterator[Sections]:
        tree = self._tree
        several = self._first and start and start[-1] in tree.step.shortcuts.main
        most = min(tree.step.most_at_once(tree.at, tree.seat), MOST_AT_ONCE) if several else 1
        if most == 1 and len(words) <= _MOST_SHORT_BUTTONS:
            yield [Section(tuple(self._offer((*start, word), button=True) for word in words))]
        if len(words) > MOST_MENUS * MOST_OFFERS:
            return
        menus = fewest_menus(self._labelled(start, words))
        yield [
            Section(
                tuple(self._offer((*start, word), after=len(start)) for word in members),
                # "Pick up to 3" takes the question's room.
                self._title(start, span if len(menus) > 1 else "", asking=most == 1),
                min(most, len(members)),
            )
            for span, members in menus
        ]

    def _menus_of(self, branch: Words) -> Sections:
        """Menus for one branch, which begin with the way to see that branch in the picture."""
        tree = self._tree
        moves, start = tree.below(branch), tree.filled(branch)
        if len(moves) == 1:
            return [self.whole_moves(moves)]
        show = Offer(f"{tree.word(branch).label}: show on the board", "", self._at(branch))
        label = tree.label(branch, min(len(self._pick.words), len(branch) - 1))
        title = _asking(label, _gist(tree.question(start)))
        if len(moves) < MOST_OFFERS or tree.move_at(start):
            return [Section((show, *self.whole_moves(moves, title).offers), title)]
        menus = fewest_menus(self._labelled(start, tree.next_words(start)))
        sections: Sections = []
        for span, members in menus:
            offers = [self._offer((*start, word), after=len(branch) - 1) for word in members]
            if not sections and len(offers) < MOST_OFFERS:
                offers.insert(0, show)
            sections.append(Section(tuple(offers), f"{label} › {span}" if menus[1:] else title))
        return sections

    def _groups(self, start: Words, above: Sections) -> Section:
        labelled = self._labelled(start, self._tree.next_words(start))
        offers = tuple(
            Offer(name, "", replace(self._at(start), group=number))
            if len(members) > 1
            else self._offer((*start, members[0]))
            for number, (name, members) in enumerate(named_groups(labelled), start=1)
        )
        return Section(offers, "" if self.fits([*above, Section(offers)]) else "Which part?")

    def _title(self, start: Words, span: str = "", *, asking: bool = True) -> str:
        """What a menu says while it is closed: where it leads, and what it asks or holds."""
        tree = self._tree
        asked = _gist(tree.question(start)) if asking else ""
        if start == self._pick.words:
            both = f"{asked} {span}".strip()
            # The question stands above, but only the span tells the menus apart.
            return span if span and len(both) > _LONGEST_TITLE else both or "Choose one"
        label = tree.label(start, len(self._pick.words))
        return f"{label} › {span}" if span else _asking(label, asked)

    def _offer(self, start: Words, *, button: bool = False, after: int | None = None) -> Offer:
        """The offer of a start, labelled by its words `after` so many; by default, the page's."""
        tree = self._tree
        if len(moves := tree.below(start)) == 1 and not (button and self._stays_short(start)):
            return self._whole(moves[0], button=button)
        after = len(self._pick.words) if after is None else after
        return Offer(tree.label(start, after), tree.word(start).detail, self._at(start))

    def _stays_short(self, start: Words) -> bool:
        """A lesser verb's only move need not be named where its own page comes next."""
        tree = self._tree
        is_lesser_verb = len(start) == 1 and start[0] not in tree.step.shortcuts.main
        return is_lesser_verb and tree.preview(tree.below(start)[0]).needs_page

    def _whole(self, move: str, *, button: bool) -> Offer:
        tree, depth = self._tree, len(self._pick.words)
        path = tree.paths[move]
        preview = tree.preview(move) if button and self._green else None
        plays = bool(preview and preview.final and not preview.needs_page)
        # In a long list under their first words, moves that are not final need only the last.
        headed = not self._first and not plays and path[:-1] == self._pick.words
        headed &= len(tree.below(self._pick.words)) > _FEW_TO_NAME
        label = tree.label(path, depth) if headed else tree.name(move)
        details = [word.detail for word in tree.words(path, min(depth, len(path) - 1))]
        detail = next((each for each in reversed(details) if each), "")
        pick = replace(self._at(path), whole=len(tree.below(path)) > 1)
        return Offer(label, detail, pick, (move,) if plays else ())

    def _at(self, start: Words) -> Pick:
        return Pick(start, shortlist=self._pick.shortlist, later=self._pick.later)

    def _labelled(self, start: Words, words: list[str]) -> dict[str, Word]:
        return {word: self._tree.word((*start, word)) for word in words}


def _flat(parts: Iterable[Sections]) -> Sections:
    return [section for part in parts for section in part]


def _asking(label: str, question: str) -> str:
    both = f"{label} › {question}"
    return both if question and len(both) <= _LONGEST_TITLE else f"{label}…"


def _gist(question: str) -> str:
    """The question without the advice that follows it."""
    return "".join(question.partition("?")[:2]) if "?" in question else ""


def joined(sections: Sequence[Section]) -> Sections:
    """The sections, with buttons that follow each other as one, and no button twice."""
    result: Sections = []
    for section in _without_repeats(sections):
        if result and not any(each.menu or each.heading for each in (result[-1], section)):
            result[-1] = Section(result[-1].offers + section.offers)
        else:
            result.append(section)
    return result


def _without_repeats(sections: Sequence[Section]) -> Iterator[Section]:
    """A shortlist's move is among the page's own moves too, and may be in another shortlist."""
    shown: set[Offer] = set()
    for section in sections:
        if section.menu:
            yield section
        elif offers := tuple(offer for offer in section.offers if offer not in shown):
            shown.update(offers)
            yield replace(section, offers=offers)
