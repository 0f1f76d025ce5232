"""Reads TOML."""

import sys
from pathlib import Path
from typing import Any

from ortinstall._base.errors import InputError
from ortinstall._base.files import decode_text


def parse_toml(text: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):  # most commands read no TOML, and need not import it
        import tomllib
    else:
        import tomli as tomllib
    return tomllib.loads(text)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return parse_toml(decode_text(path.read_bytes(), "strict"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "Check its path.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.", "Correct it, and save it as UTF-8.") from None
