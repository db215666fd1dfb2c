"""Runs `turnkeeper` with discord.py pointed at a stand-in, and with no way off this machine.

    python -m tests.wire.launcher PORT PATCHES ARGUMENTS...

PATCHES is JSON such as {"bot.services.periodic._SECONDS_BETWEEN_ROUNDS": 0.1}, to shorten a wait.
A value such as {"name": "tests.wire.launcher.no_picture"} stands for what it names.
"""

import ipaddress
import json
import pkgutil
import sys

_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_ADDRESSED = ("socket.connect", "socket.sendto", "socket.sendmsg", "socket.bind")


def stay_on_loopback(event, arguments):
    """An audit hook. Names are refused whatever they are, so that nothing is ever looked up."""
    if event in _LOOKUPS:
        host = arguments[0]
    elif event == "socket.getnameinfo":
        host = arguments[0][0]
    elif event in _ADDRESSED and arguments[1] is not None:
        host = arguments[1][0]
    else:
        return
    try:
        allowed = ipaddress.ip_address(host).is_loopback
    except ValueError:
        allowed = False
    if not allowed:
        raise PermissionError(f"{host!r} is not a loopback address")


def prepare(port, patches):
    sys.addaudithook(stay_on_loopback)
    import aiohttp
    import discord
    import yarl

    # Where aiodns is installed, it would look names up unseen by the hook.
    aiohttp.connector.DefaultResolver = aiohttp.ThreadedResolver
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    discord.Client.before_identify_hook = _without_waiting
    for name, value in json.loads(patches).items():
        owner, _, attribute = name.rpartition(".")
        assert hasattr(pkgutil.resolve_name(owner), attribute), name
        named = isinstance(value, dict) and pkgutil.resolve_name(value["name"])
        setattr(pkgutil.resolve_name(owner), attribute, named or value)


def no_picture(*_, **__):
    """For tests in which drawing would be most of the work."""
    return bytes(1000)


async def _without_waiting(*_, **__):
    """Discord wants 5 seconds between shards."""


if __name__ == "__main__":
    prepare(*sys.argv[1:3])
    del sys.argv[1:3]
    from bot.cli import main

    main()
