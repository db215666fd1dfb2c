from pathlib import Path

import pytest

from bot.settings import Settings

FILE = "# Für Zoë\nDISCORD_TOKEN=abc.def\n\nTURNKEEPER_BACKUPS=/srv/zoë\n"


def settings_from(content, name=".env"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Settings()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_the_file_is_read_as_any_editor_saves_it(encoding, ending):
    settings = settings_from(FILE.replace("\n", ending).encode(encoding))
    assert (settings.token.get_secret_value(), settings.backups.name) == ("abc.def", "zoë")


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN = abc.def  ",
        'DISCORD_TOKEN="abc.def" # mine',
        "DISCORD_TOKEN='abc.def'",
        "DISCORD_TOKEN=“abc.def”",
        "DISCORD_TOKEN=abc.def # mine",
        "DISCORD_TOKEN=Bot abc.def",
        "export DISCORD_TOKEN=abc.def",
        '$env:DISCORD_TOKEN = "abc.def"',
        "discord_token=\u00a0abc.def\u200b",
        "DISCORD_TOKEN=\nDISCORD_TOKEN=abc.def",
    ],
)
def test_the_token_is_read_however_it_was_pasted(line):
    assert settings_from(line).token.get_secret_value() == "abc.def"


def test_notepads_hidden_ending_is_forgiven():
    assert settings_from(FILE, ".env.txt").token


def test_backslashes_in_a_quoted_path_stay_backslashes():
    assert str(settings_from(r'TURNKEEPER_BACKUPS="C:\new\tk #1"').backups).endswith(r"\new\tk #1")


def test_the_environment_outranks_the_file(monkeypatch):
    monkeypatch.setenv("TURNKEEPER_LOG_LEVEL", "debug")
    assert settings_from("TURNKEEPER_LOG_LEVEL=ERROR").log_level == "DEBUG"


@pytest.mark.parametrize("listing", ["1,22", "1, 22,", "22 1", "[1; 22]"])
def test_servers_are_listed_with_any_separator(listing):
    assert settings_from(f"TURNKEEPER_SERVERS={listing}").servers == {1, 22}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# mine\nsecret.token", "Line 2"),
        (b"TURNKEEPER_SERVERS=secret", "TURNKEEPER_SERVERS"),
        (b"TURNKEEPER_SERVERS=,", "TURNKEEPER_SERVERS"),
        (b"TURNKEEPER_HOST_ID=@secret", "TURNKEEPER_HOST_ID"),
        (b"TURNKEEPER_BACKUPS_KEPT=0", "TURNKEEPER_BACKUPS_KEPT"),
        (b"TURNKEEPER_BACKUPS=~secret/x", "TURNKEEPER_BACKUPS"),
        (b"TURNKEEPER_SERVERS=,,,", "it lists no server"),
        (b"TURNKEEPER_SERVERS=1,-2", "server ids"),
        (b"TURNKEEPER_HOST_ID=" + b"9" * 5000, "your user id"),
        (b"TURNKEEPER_LOG_LEVEL=secret", "DEBUG, INFO"),
        (b"TURNKEEPER_BACKUPS=secret\0", "Line 1 of"),
        ("TURNKEEPER_BACKUPS=secret\0x".encode("utf-16"), "NUL"),
        (b"DISCORD_TOKEN=secret\n\0\0\0", "NUL"),
        (b"TURNKEEPER_BACKUPS=/" + b"secret" * 100, "TURNKEEPER_BACKUPS"),
        (b"DISCORD_TOKEN=secret\x81", "UTF-8"),
    ],
)
def test_a_bad_file_gets_one_sentence_that_quotes_nothing(turnkeeper, content, cause):
    Path(".env").write_bytes(content)
    status, said = turnkeeper("doctor")
    assert (status, said.count("\n"), cause in said, "secret" in said) == (1, 1, True, False)


@pytest.mark.parametrize("folder", ["/", ".", ".."])
def test_a_folder_is_no_database(turnkeeper, monkeypatch, folder):
    monkeypatch.setenv("TURNKEEPER_DATABASE", folder)
    status, said = turnkeeper("backup")
    assert (status, "TURNKEEPER_DATABASE is wrong: it names a folder" in said) == (1, True)


def test_the_example_names_every_setting_and_each_is_valid(turnkeeper):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    settings = settings_from(example.replace("# TURNKEEPER_", "TURNKEEPER_"))
    assert settings.model_fields_set == set(Settings.model_fields) - {"token"}
