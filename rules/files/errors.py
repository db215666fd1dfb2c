"""The refusal of a file."""


class Uncheckable(ValueError):
    """A file that cannot be checked at all. The message says why."""
