"""What a failed request means. Discord's error code decides: one status covers opposite cases."""

import sqlite3
from enum import Enum, auto
from http import HTTPStatus

import aiohttp
import discord


class Failure(Enum):
    PASSING = auto()  # the same request may work later
    TOO_MANY_DMS = auto()  # passing, but so would any other DM fail just now
    CHANNEL_CLOSED = auto()  # until someone in the server changes something
    DMS_CLOSED = auto()
    MESSAGE_FIXED = auto()  # it can no longer be edited
    UPLOAD_REFUSED = auto()
    BAD_REQUEST = auto()  # Discord objects to what was sent, or it could not be composed


_NO_PERMISSION = 50013
_BY_CODE = {
    10003: Failure.CHANNEL_CLOSED,  # unknown channel
    10004: Failure.CHANNEL_CLOSED,  # unknown server
    50001: Failure.CHANNEL_CLOSED,  # no access
    50008: Failure.CHANNEL_CLOSED,  # not a text channel
    _NO_PERMISSION: Failure.CHANNEL_CLOSED,
    50083: Failure.CHANNEL_CLOSED,  # archived thread, which a post would wake unless it is locked
    160005: Failure.CHANNEL_CLOSED,  # locked thread
    10013: Failure.DMS_CLOSED,  # unknown user
    50007: Failure.DMS_CLOSED,  # takes no DMs from the bot
    50033: Failure.DMS_CLOSED,  # invalid recipient
    50278: Failure.DMS_CLOSED,  # no server in common
    10008: Failure.MESSAGE_FIXED,  # unknown message
    30046: Failure.MESSAGE_FIXED,  # too many edits to old messages
    50005: Failure.MESSAGE_FIXED,  # another bot's message
    40005: Failure.UPLOAD_REFUSED,  # too large
    400001: Failure.UPLOAD_REFUSED,  # the server's uploads are limited
    200000: Failure.BAD_REQUEST,  # blocked by AutoMod
    240000: Failure.BAD_REQUEST,  # blocked as a harmful link
    40003: Failure.TOO_MANY_DMS,
    40333: Failure.PASSING,  # blocked by Cloudflare
}
_BY_STATUS: dict[int, Failure] = {
    HTTPStatus.BAD_REQUEST: Failure.BAD_REQUEST,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: Failure.UPLOAD_REFUSED,
}


def failure_of(error: BaseException) -> Failure:
    if isinstance(error, discord.HTTPException):
        # That leaves a 401 as passing: the token was reset, and posts wait for the new one.
        return _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, Failure.PASSING)
    outage = OSError | sqlite3.Error | aiohttp.ClientError | discord.RateLimited
    return Failure.PASSING if isinstance(error, outage) else Failure.BAD_REQUEST


def is_about_upload(error: discord.HTTPException) -> bool:
    """Whether to try again without files. The permission that is missing may be Attach Files."""
    return failure_of(error) is Failure.UPLOAD_REFUSED or error.code == _NO_PERMISSION


def named(error: BaseException) -> str:
    """For the log. Not its `repr`: aiohttp's can hold the request's headers, and so the token."""
    return f"{type(error).__name__}: {error}"
