"""The host's settings, from the environment or else from `.env` in the working folder."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot import dotenv
from bot.store.backups import Shelf

_PREFIX = "TURNKEEPER_"


def _place(path: Path) -> Path:
    os.fsencode(path)  # refuses letters that this system's file names cannot hold
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError("it starts with a home folder that is not there") from None


def _listed(given: object) -> object:
    """Text with no id in it stays as it is, to be refused rather than to allow every server."""
    return re.findall(r"[^\s,;\[\]]+", given) or given if isinstance(given, str) else given


Place = Annotated[Path, AfterValidator(_place)]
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
    database: Place = Field(default_factory=lambda: data_folder() / "turnkeeper.db")
    backups: Place | None = None
    backups_kept: int = Field(default=7, ge=1)
    # Empty allows every server.
    servers: Annotated[frozenset[DiscordId], NoDecode, _Listed] = frozenset()
    host_id: DiscordId | None = None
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
