"""A game as a file that people can read and a program can check."""

from rules.export.checking import Verdict, verify
from rules.export.layout import KIND, MOST_BYTES, Uncheckable, kind_of
from rules.export.writing import export

__all__ = ["KIND", "MOST_BYTES", "Uncheckable", "Verdict", "export", "kind_of", "verify"]
