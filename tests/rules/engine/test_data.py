import pytest

import data


class Card(data.Entry, frozen=True):
    cost: int
    source: data.Source


class Box(data.Entry, frozen=True):
    size: int
    cards: dict[str, Card]


CARDS = '[cards]\naxe = { cost = 2, source = "house" }\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "files", lambda package: tmp_path)
    folder = tmp_path / "toy"
    folder.mkdir()
    (folder / "board.toml").write_text("size = 8\n", encoding="utf-8-sig")
    (folder / "cards.toml").write_text(CARDS)
    (folder / "help.md").write_text("Preface\n## One\nA ## b\n### C\n\n## Two\nD\n")
    return folder


def test_a_folders_files_are_read_as_one_table(folder):
    assert data.load("toy", Box) == Box(8, {"axe": Card(2, "house")})


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("[cards", r"cards.toml: .*table"),
        ("# café", r"cards.toml: .*utf-8"),
        (CARDS.replace("2", '"two"'), r"cards.toml: Expected `int`.*cost"),
        (CARDS.replace("house", "mine"), r"cards.toml: .*'mine'"),
        (CARDS.replace("cost", "cots"), r"cards.toml: .*unknown field `cots`"),
        ("sise = 9\n" + CARDS, r"cards.toml: .*unknown field `sise`"),
        ("size = 9\n" + CARDS, r"cards.toml: `size` is also in board.toml"),
        ("", r": .*missing required field `cards`"),
    ],
)
def test_an_error_names_the_file_and_the_place(folder, cards, message):
    (folder / "cards.toml").write_text(cards, encoding="latin-1")
    with pytest.raises(data.DataError, match=f"^data/toy/{message}"):
        data.load("toy", Box)


def test_a_missing_folder_is_a_data_error(folder):
    with pytest.raises(data.DataError, match="data/lost"):
        data.load("lost", Box)


def test_help_is_cut_into_pages_at_its_headings(folder):
    assert data.help_pages("toy") == {"One": "A ## b\n### C", "Two": "D"}
