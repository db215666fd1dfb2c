import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules.chance import commitment
from rules.dice import ledger, parse
from tests.rules.export.logbook import Logbook

GAME = Logbook().play("warrior 5 a1", "pass", "pass").file()


def rolls(count):
    secret = bytes(32)
    entry, _ = ledger.enter(parse("2d6"), ledger.chance_for(secret, "chat", "salt", 1), 1)
    return ledger.Ledger(
        commitment=commitment(secret),
        secret=secret.hex(),
        scope="chat",
        salt="salt",
        count=count,
        rolls=(entry,),
    ).dump()


@pytest.mark.parametrize(
    ("data", "code", "message"),
    [
        pytest.param(GAME, 0, "All 4 inputs replay", id="game"),
        pytest.param(GAME.replace(b"5 a1", b"9 a1"), 1, "Does not fit: Input 2", id="altered"),
        pytest.param(GAME.replace(b"5 a1", rb"\u001b[2J"), 1, "Does not fit", id="escape"),
        pytest.param(GAME[:-20], 2, "cut off", id="cut off"),
        pytest.param(rolls(1), 0, "Checked 1 roll", id="rolls"),
        pytest.param(rolls(2), 1, "Roll 2 was left out", id="roll left out"),
        pytest.param(b'{"kind": "cake"}', 2, "neither a game's export nor", id="other kind"),
        pytest.param(None, 2, "No such file", id="missing"),
    ],
)
def test_verify(tmp_path, data, code, message):
    file = tmp_path / "export.json"
    if data is not None:
        file.write_bytes(data)
    result = CliRunner().invoke(app, ["verify", str(file)], color=True)
    assert result.exit_code == code
    assert message in result.output
    assert "\x1b" not in result.output
