"""The host's settings, from the environment or else from `.env` in the working folder."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot import dotenv
from bot.store.upkeep.backups import Shelf

# To view, send, embed, attach, read history, create public threads, and send in threads.
PERMISSIONS = 309237763072
_PREFIX = "TURNKEEPER_"
_EXPECTED = {
    "backups_kept": "a whole number, 1 or more",
    "servers": "server ids, which are long numbers, with commas between them",
    "host_id": "your user id, which is a long number",
    "drawing_workers": "a whole number from 0 to 64",
    "metrics_port": "a port number, from 1 to 65535",
    "log_level": "DEBUG, INFO, WARNING or ERROR",
}


def _place(path: Path) -> Path:
    try:
        path = path.expanduser().absolute()
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            path.stat()  # whoever writes there tells of those three
    except RuntimeError:
        raise ValueError("it starts with a home folder that is not there") from None
    except ValueError:
        raise ValueError("it holds a character that this system's file names cannot") from None
    except OSError as error:
        raise ValueError(f"this system cannot use it as a path ({error.strerror})") from None
    return path


def _file(path: Path) -> Path:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
        raise ValueError("it names a folder, and should name a file in one")
    return path


def _listed(given: object) -> object:
    """Text with no id in it is refused, rather than taken to allow every server."""
    if not isinstance(given, str):
        return given
    if ids := re.findall(r"[^\s,;\[\]]+", given):
        return ids
    raise ValueError("it lists no server. Give ids with commas between them, or leave it empty")


Place = Annotated[Path, AfterValidator(_place)]
File = Annotated[Place, AfterValidator(_file)]
DiscordId = Annotated[int, Field(gt=0, lt=1 << 63)]
_Listed = BeforeValidator(_listed)
_Capitals = BeforeValidator(lambda text: text.upper())
_Bare = BeforeValidator(lambda token: token and token.strip().removeprefix("Bot "))


def data_folder() -> Path:
    return user_data_path("turnkeeper", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, extra="ignore")

    token: Annotated[SecretStr | None, _Bare] = Field(
        default=None, validation_alias="DISCORD_TOKEN"
    )
    database: File = Field(default_factory=lambda: data_folder() / "turnkeeper.db")
    backups: Place | None = None
    packs: Place | None = None
    backups_kept: int = Field(default=7, ge=1)
    # Empty allows every server.
    servers: Annotated[frozenset[DiscordId], NoDecode, _Listed] = frozenset()
    host_id: DiscordId | None = None
    # None is one for each core, up to four.
    drawing_workers: int | None = Field(default=None, ge=0, le=64)
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], _Capitals] = "INFO"

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.database, self.backups, self.backups_kept)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        from_file = EnvSettingsSource(settings_cls)
        from_file.env_vars = {k.lower(): v for k, v in dotenv.read(Path.cwd()).items() if v}
        return init_settings, env_settings, from_file


def explained(error: ValidationError) -> str:
    """Not the error's own text, which would quote the value and name Python's types."""
    problem = error.errors()[0]
    name = str(problem["loc"][0])
    ours = problem.get("ctx", {}).get("error")
    cause = ours or f"it should be {_EXPECTED.get(name, 'plain text')}"
    setting = name if name.isupper() else _PREFIX + name.upper()
    return f"The setting {setting} is wrong: {cause}."


def token_fault(settings: Settings) -> str | None:
    """What is wrong with the token, as far as can be told without Discord."""
    if settings.token is None:
        return "DISCORD_TOKEN is not set: put your bot's token in the environment or in .env."
    if not re.fullmatch(r"[\w.-]+", settings.token.get_secret_value(), re.ASCII):
        return "DISCORD_TOKEN holds characters that no token has: copy it again."
    return None


def misspellings() -> list[str]:
    """A sentence for each name in `.env` that looks like a setting, but is none."""
    known = {_PREFIX + name.upper() for name in Settings.model_fields if name != "token"}
    return [
        f"{name} in .env is not a setting, and is ignored."
        for name in dotenv.read(Path.cwd())
        if name.startswith(_PREFIX) and name not in known
    ]
