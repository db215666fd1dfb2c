"""Packages whose modules register themselves, so that a feature is added by adding a file."""

import importlib
import pkgutil


def import_modules(package: str) -> None:
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        importlib.import_module(f"{package}.{module.name}")
