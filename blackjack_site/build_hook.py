"""Collects and compresses the static files at build time, for a read-only installation."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CollectStaticHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        command = [sys.executable, "manage.py", "collectstatic", "--clear", "--no-input", "-v0"]
        subprocess.run(command, cwd=self.root, check=True)
        if version != "editable":
            build_data["force_include"]["templates"] = "blackjack_site/templates"
