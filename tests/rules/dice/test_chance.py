"""Checkable randomness, and the file that reveals it."""

import hmac
import json
from collections import Counter

import pytest

from rules.chance import Chance, commitment
from rules.dice import parse
from rules.dice.ledger import Entry, FailedCheck, Ledger, chance_for, enter, verify

SECRET = bytes(range(32))


def test_faces_are_the_documented_function_of_the_secret():
    message = b"turnkeeper-chance-1" + b"\0\0\0\4chat" + b"\0\0\0\00242" + (7).to_bytes(8)
    stream = b"".join(hmac.digest(SECRET, message + n.to_bytes(4), "sha256") for n in range(4))
    expected = [byte % 100 + 1 for byte in stream if byte < 200]
    chance = Chance(SECRET + b"42", "chat", 7)
    assert [chance.die(100) for _ in expected] == expected


def test_known_answers_never_change():
    chance = Chance(SECRET + b"42", "chat", 7)
    assert [chance.die(sides) for sides in (6, 20, 1, 256, 257, 1_000_000)] == [
        1,
        3,
        1,
        99,
        27,
        125826,
    ]
    assert commitment(SECRET + b"42").startswith("630dcd2966c4336691125448bbb25b4f")


# The limits are the chi-squared values that a fair die passes 999 times in 1,000. Without
# rejection, 171 and 40,000 sides would make some faces twice as likely as others.
@pytest.mark.parametrize(
    ("sides", "groups", "limit"),
    [(6, 6, 20.5), (20, 20, 43.8), (171, 19, 42.3), (40_000, 20, 43.8)],
)
def test_every_face_is_as_likely_as_any_other(sides, groups, limit):
    faces = [Chance(SECRET, "chat", number).die(sides) for number in range(5_000)]
    chance = Chance(SECRET)
    faces += [chance.die(sides) for _ in range(15_000)]
    seen, expected = Counter((face - 1) * groups // sides for face in faces), len(faces) / groups
    assert sum((seen[group] - expected) ** 2 / expected for group in range(groups)) < limit


@pytest.fixture
def file():
    texts = ["d20+5", "6x 4d6kh3 # stats", "attack+1", "3d{coin}", "2d6!"]
    rolls = [
        enter(parse(text, {"attack": "d20+7"}), chance_for(SECRET, "chat", "42", n), n)[0]
        for n, text in enumerate(texts, 1)
    ]
    rolls[-1] = Entry(5, rolls[-1].draws)
    ledger = Ledger(
        commitment=commitment(SECRET),
        secret=SECRET.hex(),
        scope="chat",
        salt="42",
        count=5,
        rolls=tuple(rolls),
    )
    return json.loads(ledger.dump())


def check(file):
    return verify(json.dumps(file).encode())


def test_an_honest_file_checks_out(file):
    assert file["kind"] == "turnkeeper-rolls"
    assert "Checked 5 rolls" in check(file)
    assert "text of 1 was erased" in check(file)


@pytest.mark.parametrize("index", range(5))
def test_an_altered_face_is_named(file, index):
    draw = file["rolls"][index]["draws"][0]
    draw[1] = draw[1] % draw[0] + 1
    with pytest.raises(FailedCheck, match=f"Roll {index + 1} was altered: die 1"):
        check(file)


@pytest.mark.parametrize("index", range(5))
def test_a_roll_that_was_left_out_is_named(file, index):
    del file["rolls"][index]
    with pytest.raises(FailedCheck, match=f"Roll {index + 1} was left out"):
        check(file)


@pytest.mark.parametrize(
    "change",
    [{"results": ["99"]}, {"request": "attack+2"}, {"saved": {}}, {"draws": []}, {"request": ""}],
)
def test_an_altered_result_or_request_is_named(file, change):
    file["rolls"][2] |= change
    with pytest.raises(FailedCheck, match="Roll 3 was altered"):
        check(file)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"secret": "00" * 32}, "does not match the commitment"),
        ({"secret": "zz"}, "not hexadecimal"),
        ({"salt": "43"}, "Roll 1 was altered"),
        ({"count": 4}, "counts 4 rolls but holds 5"),
        ({"version": 2}, "version 2"),
        ({"kind": "other"}, "not a file of Turnkeeper rolls"),
        ({"rolls": 3}, "damaged"),
    ],
)
def test_a_wrong_heading_is_refused(file, change, cause):
    with pytest.raises(FailedCheck, match=cause):
        check(file | change)
