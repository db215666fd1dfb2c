"""Slash commands and clicks: read the request, call `tables`, reply.

A module registers its commands and its click handlers when it is imported.
"""

import importlib
import pkgutil


def import_all() -> None:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
