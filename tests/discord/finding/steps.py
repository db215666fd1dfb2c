"""What the tests of finding a table share."""

import discord
from simcord.builders import ChannelHandle


async def open_lobby(server, game="armadora", *joining, channel=None, opener=None):
    await server.slash(opener or server.amber, "game new", channel, game=game)
    lobby = server.post_with("Join", channel)
    for person in joining:
        await server.press(person, "Join", lobby)
    return lobby


async def finish(server, players, channel=None):
    """The first of two resigns."""
    question = await server.slash(players[0], "game resign", channel)
    await server.press(players[0], question.labels[0], question)


def hidden_channel(server, *readers, name="staff"):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for reader in (*readers, server.bot.user):
        overwrites[reader] = discord.PermissionOverwrite(view_channel=True)
    return server.guild.create_text_channel(name, overwrites=overwrites)


def thread_of(server, owner, *members, private=False):
    backend, kind = server.env.backend, 12 if private else 11
    thread = backend.create_thread(server.channel.id, "ours", owner.id, type=kind)
    for member in (*members, server.bot.user):
        backend.add_thread_member(thread.id, member.id)
    return ChannelHandle(server.env, server.guild, thread)


async def name_place(server, purpose, thing):
    """As an admin does, in `/server`."""
    admin = server.member("admin", manage_guild=True, administrator=True)
    page = await server.tap(
        admin, "Forum, results and announcements", on=await server.slash(admin, "server")
    )
    menu = "server-role" if purpose == "role" else f"server-place:{purpose}"
    return await server.select(admin, page, menu, thing)


async def put_to_sleep(server, person):
    """The simulated clock starts at midnight."""
    await server.slash(person, "settings", zone="UTC", quiet="23:00-08:00")
