"""The launcher for many short lives: it imports once, and forks a bot for each line of input.

It prints `ready` first. A second line kills that bot, and is answered with its exit status.
No bot outlives the input.
"""

import gc
import os
import signal
import sys

from tests.wire.launcher import prepare


def _warm_up():
    import bot.app
    import bot.services.maintenance
    from bot.messages import board
    from rules import GAMES, Match

    bot.app.import_all()
    for key, game in GAMES.items():
        Match.load(Match.start(key, min(game.player_counts), {}, seed=b"warm").dump()).view(0)
    # Or most kills would fall while a picture is being drawn, when nothing is at stake.
    board.render = lambda *_, **__: bytes(50_000)
    gc.freeze()


if __name__ == "__main__":
    prepare(*sys.argv[1:3])
    del sys.argv[1:3]
    from bot.cli import main

    _warm_up()
    print("ready", flush=True)
    while sys.stdin.readline():
        child = os.fork()
        if not child:
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            main()
        sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
