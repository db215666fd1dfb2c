"""Parse and roll fresh everyday expressions, beside the d20 library.

d20 depends on lark-parser, which would overwrite lark, so it is installed into a throwaway
environment and runs in a process of its own. The two take turns, and are timed in CPU seconds.
"""

import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

from benchmarks.figures import Figure
from rules import Chance
from rules.dice import parse

ROUNDS = 7
PER_ROUND = 3_000
SEED = bytes(range(32)) + b"1234567890123456789"
# Spellings that both read alike. The bonus differs each time, so that no cache can help.
SHAPES = (
    *("1d20+{}", "2d6+{}", "2d20kh1+{}", "4d6kh3+{}", "8d6+{}"),
    *("1d8+2d6+{}", "2d6ro<3+{}", "3d6e6+{}", "(1d8+{})*2", "1d20+1d4-{}"),
)
RIVAL = """
import json, sys, time, d20
d20.roll("1d20")
for line in sys.stdin:
    texts = json.loads(line)
    start = time.process_time()
    for text in texts:
        d20.roll(text).total
    print(time.process_time() - start, flush=True)
"""


def time_turnkeeper(texts: list[str]) -> float:
    start = time.process_time()
    for number, text in enumerate(texts):
        assert parse(text).roll(Chance(SEED, "channel", number)).totals
    return time.process_time() - start


def install_rival(folder: Path) -> Path:
    venv.create(folder, with_pip=True)
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    pip = [python, "-m", "pip", "--disable-pip-version-check", "--quiet"]
    subprocess.run([*pip, "install", "d20==1.1.2"], check=True)
    return python


def figures() -> list[Figure]:
    texts = (shape.format(bonus) for bonus, shape in enumerate(itertools.cycle(SHAPES)))
    ours, theirs = [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [install_rival(Path(folder)), "-I", "-c", RIVAL],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as rival,
    ):
        assert rival.stdin
        assert rival.stdout
        for _ in range(ROUNDS):
            batch = list(itertools.islice(texts, PER_ROUND))
            print(json.dumps(batch), file=rival.stdin, flush=True)
            theirs.append(PER_ROUND / float(rival.stdout.readline()))
            ours.append(PER_ROUND / time_turnkeeper(batch))
    share = statistics.median(other / one for one, other in zip(ours, theirs, strict=True))
    detail = f"{statistics.median(ours):,.0f} a CPU second against {statistics.median(theirs):,.0f}"
    return [Figure("A roll's time, against d20's", share, "×", 1, detail)]
