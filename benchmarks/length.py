"""How long the benchmarks run. `--short` gives rougher figures in a fraction of the time."""

SHORT = False


def of(full: int, *, short: int) -> int:
    return short if SHORT else full
