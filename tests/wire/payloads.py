"""The least JSON that discord.py accepts for each of Discord's objects."""

from dataclasses import dataclass

from bot.settings import PERMISSIONS

TOKEN = "token-for-the-stand-in"
_LONG_AGO = "2020-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True)
class Channel:
    id: int
    guild_id: int


BOT, OWNER = Person(1 << 50, "Turnkeeper"), Person(2 << 50, "owner")


def user(person):
    return {"id": str(person.id), "username": person.name, "discriminator": "0", "avatar": None}


def member(person):
    rights = str(PERMISSIONS)
    return {
        "user": user(person),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": rights,
    }


def application(scopes=("bot", "applications.commands")):
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(OWNER),
        "verify_key": "",
        "install_params": {"scopes": list(scopes), "permissions": str(PERMISSIONS)},
    }


def channel(place):
    return {
        "id": str(place.id),
        "guild_id": str(place.guild_id),
        "type": 0,
        "name": "games",
        "position": 0,
        "permission_overwrites": [],
    }


def guild(guild_id, channels, permissions=PERMISSIONS):
    everyone = {
        "id": str(guild_id),
        "name": "@everyone",
        "permissions": str(permissions),
        "colors": {"primary_color": 0},
    }
    return {
        "id": str(guild_id),
        "name": "A server",
        "owner_id": str(OWNER.id),
        "unavailable": False,
        "member_count": 1,
        "roles": [everyone],
        "members": [member(BOT)],
        "channels": [channel(each) for each in channels if each.guild_id == guild_id],
    }


def message(sent):
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel_id),
        "author": user(BOT),
        "type": 0,
        "content": sent.body.get("content") or "",
        "components": sent.body.get("components", []),
        "flags": sent.body.get("flags", 0),
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        **{key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")},
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
    }


def interaction(number, kind, person, place, data):
    return {
        "id": str(number),
        "token": str(number),
        "application_id": str(BOT.id),
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": str(place.guild_id),
        "channel": channel(place),
        "member": member(person),
        "app_permissions": str(PERMISSIONS),
        "attachment_size_limit": 10 << 20,
    }


def command(name, options):
    """`name` may be a group's and a command's, such as `game new`."""
    kinds = {str: 3, int: 4, bool: 5}
    given = [{"name": k, "type": kinds[type(v)], "value": v} for k, v in options.items()]
    first, _, second = name.partition(" ")
    if second:
        given = [{"name": second, "type": 1, "options": given}]
    return {"id": "1", "name": first, "type": 1, "options": given}
