"""Lessons fit the rules, and what they say happens is what happens."""

import shutil
from fnmatch import filter as matching
from importlib.resources import files

import pytest
from msgspec.structs import replace

from data import DataError
from rules import GAMES, data_sets
from rules.lessons import LEARNER, Place, has_lesson, lesson_of, play_through, scenes
from rules.record import with_names

REFEREED = [key for key, game in GAMES.items() if game.refereed]
MOST_WORDS = 600

# By step, from 1: the facts of the log that the step's sentences repeat.
TOLD = {
    "armadora": {
        2: ["splits a territory"],
        5: ["splits a territory"],
        6: ["(21, 19)", "b2 (6 gold): to You, unopposed", "a4 (7 gold): to You, 6 to 1"],
    },
    "battlelore": {
        1: ["Order 2 centre"],
        4: ["Pierce, Lore", "takes 1 damage", "no effect"],
        5: ["has 1 left", "Guard on F5 takes 1 damage", "gains 1 VP"],
        6: ["takes 2 lore, and has 5"],
        7: ["for 4 lore", "3 more dice", "eliminated"],
        8: ["(16, 15)"],
    },
    "border-reivers": {
        3: ["4 gold from 1 city and 1 town"],
        4: ["3 for an army (won) and 0 for a card (won)"],
        7: ["4+3=7", "9 gold from 1 city, 2 towns, 1 Market and the mine"],
        9: ["collects 11 gold", "(41, 27)"],
    },
    "51st-state": {
        1: ["You produces 3 Workers and 1 Scrap"],
        2: ["Fuel Tank for 1 Scrap", "produces 1 Fuel"],
        3: ["gains 1 Weapon", "Tutor gains 1 Worker"],
        4: ["School for 1 Weapon", "3 Workers"],
        5: ["1 Fuel for 2 Workers", "Quarry for 2 Fuel, and gains 1 Brick"],
        6: ["for 1 Worker and 1 Scrap, and gains 1 VP"],
        7: ["for 1 Brick, and gains 2 VP"],
        8: ["(30, 29)"],
    },
    "north-river": {
        1: ["lays forest"],
        2: ["lays river", "You draws fields"],
        3: ["pays 1 coin"],
        4: ["cattle pair on tile 4 has a young one"],
        6: ["20 points and 5 coins", "cheese", "bread"],
        7: ["for 1 coin"],
        8: ["Every tile is locked"],
    },
}


def log_of(game, number):
    lines = []
    for place, scene in scenes(game).items():
        if place.step + 1 == number:
            lines += [event.seen_by(LEARNER) for event in scene.events]
            if outcome := scene.view.outcome:
                lines += [str(outcome.scores), *outcome.lines]
    return with_names("\n".join(lines), ["You", "Tutor"])


def test_each_refereed_game_has_a_lesson():
    assert [key for key, game in GAMES.items() if has_lesson(game)] == REFEREED


@pytest.mark.parametrize("key", REFEREED)
def test_a_lesson_is_short_and_ends_in_a_win(key):
    lesson = lesson_of(GAMES[key])
    texts = [t for s in lesson.step for t in (s.idea, s.result, *(task.ask for task in s.task))]
    assert 6 <= len(lesson.step) <= 9
    assert len(" ".join([*texts, lesson.closing]).split()) <= MOST_WORDS
    assert scenes(GAMES[key])[max(scenes(GAMES[key]))].view.outcome.winners == (LEARNER,)


@pytest.mark.parametrize("key", TOLD)
def test_what_a_lesson_says_is_what_the_log_says(key):
    for number, facts in TOLD[key].items():
        for fact in facts:
            assert fact in log_of(GAMES[key], number)


@pytest.mark.parametrize("key", REFEREED)
def test_each_remark_is_for_a_move_that_can_be_made(key):
    for scene in scenes(GAMES[key]).values():
        for pattern in scene.task.instead if scene.task else ():
            assert set(matching(scene.view.moves, pattern)) - {scene.task.move}, pattern


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"before": ("warrior 9 a1",)}, "step 2: “warrior 9 a1” is not legal"),
        ({"before": ("pass",)}, "step 2: the learner is not asked"),
        ({"set": {"camps.7.passed": True}}, "step 2: .* no `camps.7.passed`"),
        ({"set": {"pallisades": []}}, "step 2: .* no `pallisades`"),
        ({"set": {"palisades": 3}}, "step 2: Expected `array`"),
    ],
)
def test_a_fault_in_a_lesson_is_named_with_its_step(change, cause):
    game = GAMES["armadora"]
    first, second, *_ = (lesson := lesson_of(game)).step
    with pytest.raises(DataError, match=f"armadora/lesson, {cause}"):
        play_through(game, replace(lesson, step=(first, replace(second, **change))))


def test_a_place_that_a_corrected_lesson_lacks_becomes_the_start_of_a_step():
    lesson = lesson_of(GAMES["armadora"])
    assert lesson.nearest(Place(1, 2)) == Place(1, 2)
    assert lesson.nearest(Place(1, 3)) == Place(1, 0)
    assert lesson.nearest(Place(99, 1)) == Place(len(lesson.step) - 1, 0)


def test_a_corrected_lesson_changes_no_data_hash(tmp_path, monkeypatch):
    game, copy = GAMES["armadora"], tmp_path / "corrected" / "armadora"
    shutil.copytree(files("data") / "armadora", copy)
    (copy.parent / "__init__.py").touch()
    (copy / "lesson" / "steps.toml").write_text('closing = "Corrected."')
    monkeypatch.syspath_prepend(tmp_path)
    assert data_sets.read("armadora", game.data_type, "corrected").hash == game.data_hash
