"""hatchling runs this as it builds a wheel: it validates the matrix, and ships the result beside the YAML."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ValidatedMatrix(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # its matrix is there to be changed
            return
        sys.path.insert(0, str(source := Path(self.root, "src")))
        from ortinstall._matrix.load import PREBUILT, prebuilt

        self._folder = tempfile.TemporaryDirectory()  # it must last until the wheel is written
        prebuilt(file := Path(self._folder.name, PREBUILT.name), write=True)
        build_data["force_include"][str(file)] = PREBUILT.relative_to(source).as_posix()
