"""Packages whose modules register themselves, so that a feature is added by adding a file."""

import importlib
import pkgutil


def import_modules(package: str) -> None:
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)
