"""The first release, taken from git, as the other side of a comparison."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tests.wire.host import Host
from tests.wire.stand_in import StandIn

COMMIT = "09653e1"
_CHECKOUT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Release:
    name: str
    folder: Path

    def host(self, discord: StandIn, folder: Path) -> Host:
        """Its processes run this release's code, through this release's launcher."""
        host = Host(discord, folder)
        # What the tests change to save time is put back as a host would have it.
        host.patches = {}
        host.settings |= {"PYTHONPATH": str(self.folder), "TURNKEEPER_DRAWING_WORKERS": ""}
        return host

    def run(self, script: str, *arguments: object) -> str:
        """Run Python that imports this release, and give what it prints."""
        return subprocess.check_output(
            [sys.executable, "-c", script, *map(str, arguments)],
            cwd=self.folder,
            env={"PATH": os.defpath, "PYTHONPATH": str(self.folder)},
            text=True,
        )


TODAY = Release("today", _CHECKOUT)


@cache
def first_release() -> Release:
    folder = scratch() / COMMIT
    folder.mkdir()
    archive = subprocess.run(["git", "archive", COMMIT], cwd=_CHECKOUT, capture_output=True)
    if archive.returncode:
        sys.exit(f"This needs a clone whose history has commit {COMMIT}: git fetch --unshallow")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return Release("first release", folder)


@cache
def scratch() -> Path:
    """A folder that lasts as long as this run."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder)
