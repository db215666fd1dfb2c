import pytest

from rules.files import spreadsheet
from rules.files.spreadsheet import BadSheet

COLUMNS = {"name": ["card"], "count": ["qty"], "text": []}
TABLE = 'name,count,text\nCafé,12,"Say ""hi"", twice"\nGuard,,\n'


def read(content):
    rows = spreadsheet.under_header(spreadsheet.decode(content), COLUMNS)
    return [(row.cells["name"], row.whole_number("count", 1), row.cells["text"]) for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        *(TABLE.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        TABLE.replace("\n", "\r\n").encode(),
        TABLE.replace("\n", "\r").encode(),
        TABLE.replace("12", "1.2E+01").encode(),
        f"My cards,,\n,,\n{TABLE},,\n\n".encode(),
        'sep=;\nText;Cost; QTY ;Card\n"Say ""hi"", twice";1;12,00;Café\n;;;Guard'.encode(),
        'name\tcount\ttext\nCafé\t12.0\tSay "hi", twice\nGuard'.encode(),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(content):
    assert read(content) == [("Café", 12, 'Say "hi", twice'), ("Guard", 1, "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04", "workbook"),
        (b"name\x01\x02", "not text"),
        (b"name,count\n\nA,1.5", "Line 3: the count “1.5”"),
        (b"name,count\nA,1.000", "Line 2: the count “1.000”"),
        (b'name,text\nA,"open\nB,b', "Line 2 opens a quote"),
        (b"name,text\nA,one, two", "Line 2 has more than 2 cells"),
    ],
)
def test_what_cannot_be_read_is_named(content, cause):
    with pytest.raises(BadSheet, match=cause):
        read(content)
