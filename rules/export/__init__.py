"""A game as a file that people can read and a program can check."""

from rules.export.checking import Verdict, verify
from rules.export.layout import KIND
from rules.export.writing import export
from rules.files.errors import Uncheckable
from rules.files.packing import MOST_BYTES

__all__ = ["KIND", "MOST_BYTES", "Uncheckable", "Verdict", "export", "verify"]
