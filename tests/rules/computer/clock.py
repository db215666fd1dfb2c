class Ticks:
    """A clock that moves a millisecond each time it is read, so that a search repeats exactly."""

    def __init__(self):
        self.now = 0.0

    def __call__(self):
        self.now += 0.001
        return self.now
