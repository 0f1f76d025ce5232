"""Reads TOML."""

import sys
from pathlib import Path
from typing import Any

from ortinstall._base.errors import InputError
from ortinstall._base.files import marked_encoding


def read_toml(path: Path) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    try:
        data = path.read_bytes()
        return tomllib.loads(data.decode(marked_encoding(data) or "utf-8"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "Check its path.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.", "Correct it, and save it as UTF-8.") from None
