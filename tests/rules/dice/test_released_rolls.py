from pathlib import Path

import pytest

from rules.dice.ledger import FailedCheck, verify

# Written by release 0.1.0, from texts such as `4d6 best 3` that are read otherwise today.
FILE = (Path(__file__).parents[2] / "released/rolls-read-otherwise-1.json").read_bytes()


def test_old_rolls_verify_though_their_text_is_read_otherwise():
    assert "Checked 9 rolls" in verify(FILE)


def test_an_altered_old_roll_is_still_found():
    with pytest.raises(FailedCheck, match="Roll 1 was altered"):
        verify(FILE.replace(b'"results":["', b'"results":["1', 1))
