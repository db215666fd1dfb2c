"""Cutting many words into menus."""

from collections.abc import Mapping
from math import ceil

from rules.picker.page import MOST_OFFERS
from rules.steps import Word

Group = tuple[str, list[str]]


def fewest_menus(labelled: Mapping[str, Word]) -> list[Group]:
    """As few menus as hold the words, each named by its range. Groups stay whole if they can."""
    even, groups = _cut("", list(labelled), labelled), _by_group(labelled).values()
    for longest in range(len(even[0][1]), MOST_OFFERS + 1):
        runs: list[list[str]] = [[]]
        for words in groups:
            if runs[-1] and len(runs[-1]) + len(words) > longest:
                runs.append([])
            runs[-1] += words
        if len(runs) == len(even) and max(map(len, runs)) <= longest:
            return [(_range(run, labelled), run) for run in runs]
    return even


def named_groups(labelled: Mapping[str, Word]) -> list[Group]:
    """The groups to choose among first, where a page cannot hold all the words."""
    named = _by_group(labelled)
    groups = [group for name, words in named.items() for group in _cut(name, words, labelled)]
    return groups if len(groups) <= MOST_OFFERS else _cut("", list(labelled), labelled)


def _by_group(labelled: Mapping[str, Word]) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for word, offered in labelled.items():
        named.setdefault(offered.group, []).append(word)
    return named


def _cut(name: str, words: list[str], labelled: Mapping[str, Word]) -> list[Group]:
    if name and len(words) <= MOST_OFFERS:
        return [(name, words)]
    size = ceil(len(words) / ceil(len(words) / MOST_OFFERS))
    runs = (words[start : start + size] for start in range(0, len(words), size))
    return [(_range(run, labelled), run) for run in runs]


def _range(run: list[str], labelled: Mapping[str, Word]) -> str:
    return " … ".join(_bare(word, labelled[word].label) for word in (run[0], run[-1]))


def _bare(word: str, label: str) -> str:
    """`E5` for `E5 forest, banner`."""
    first = label.split()[0]
    return first if first.lower() == word else label
