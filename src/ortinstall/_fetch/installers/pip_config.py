"""Starts pip, and asks it for its settings."""

import base64
import importlib.util
import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from ortinstall._base.cache import cached
from ortinstall._base.errors import InputError, OperationError
from ortinstall._base.files import stamp
from ortinstall._base.redaction import has_secret
from ortinstall._base.tools import run_tool
from ortinstall._base.versions import satisfies
from ortinstall._fetch.installers.settings import FLAG_OPTIONS, LIST_OPTIONS, Settings, as_url
from ortinstall._inside import pip_driver
from ortinstall._model.target import Target

_Number = TypeVar("_Number", int, float)
_ALIASES = {"default-timeout": "timeout", "pypi-url": "index-url"}
_SECTIONS = ("global", "install")  # weakest first
_TRUE = ("1", "y", "yes", "t", "true", "on")
_READ = (*LIST_OPTIONS, *FLAG_OPTIONS, "index-url", "proxy", "cert", "client-cert", "timeout", "retries")
# These say nothing about which file is installed.
_IRRELEVANT = (
    *("cache-dir", "no-cache-dir", "config-file", "disable-pip-version-check", "root-user-action", "progress-bar"),
    *("quiet", "verbose", "log", "no-input", "no-color", "user", "break-system-packages", "require-virtualenv"),
    *("no-warn-script-location", "no-compile", "compile", "exists-action", "target", "prefix", "no-deps"),
)
_LOCATING_VARIABLES = ("PIP_CONFIG_FILE", "HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_CONFIG_DIRS")
# Whatever the user's settings say, pip works in a scratch folder, and we check the hashes.
IN_SCRATCH = {
    **dict.fromkeys(("PIP_USER", "PIP_REQUIRE_VIRTUALENV", "PIP_REQUIRE_HASHES", "PIP_NO_DEPS", "PIP_QUIET"), "0"),
    "PIP_BREAK_SYSTEM_PACKAGES": "1",
    "PIP_PYTHON": "",
}


def run_pip(
    job: Mapping[str, object],
    prefix: Path | None,
    python: Path | None = None,
    variables: Mapping[str, str] = IN_SCRATCH,
) -> subprocess.CompletedProcess[str]:
    """Give a job to pip_driver.py, with the configuration of the environment at `prefix`."""
    command = [str(python or sys.executable), "-I", "-X", "utf8", pip_driver.__file__]
    whole = {**job, "pip": str(_pip_folder().parent), "prefix": prefix and str(prefix)}
    return run_tool(command, variables, stdin=json.dumps(whole))


def our_pip_runs_on(target: Target) -> bool:
    from importlib.metadata import metadata

    return all(satisfies(target.python.rstrip("t"), one) for one in metadata("pip").get_all("Requires-Python", ()))


def _pip_folder() -> Path:
    spec = importlib.util.find_spec("pip")
    if not (spec and spec.origin):
        raise OperationError("ortinstall's own environment has no pip.", "Install ortinstall again.")
    return Path(spec.origin).parent


def public_index() -> str:
    """The index that pip and uv use when none is configured."""
    return _remembered_index(lambda: _ask_configuration(None)["public_index"])


def _remembered_index(ask: Callable[[], str]) -> str:
    return cached("public-index", "pip", stamp(_pip_folder()), ask)


def _ask_configuration(prefix: Path | None) -> Any:
    done = run_pip({"configuration": True}, prefix)
    if "pip._internal.exceptions.Configuration" in done.stderr:  # which quotes the faulty line, password and all
        raise InputError("pip cannot read its configuration.", "`pip config list` shows the fault.")
    if done.returncode:
        raise OperationError("ortinstall's own pip cannot be started.", "Install ortinstall again.")
    return json.loads(done.stdout)


def read_pip_settings(prefix: Path | None = None) -> Settings:
    """What `pip install` would go by in the environment at `prefix`."""
    in_files = _file_values(prefix)
    values = {_key(key): text for section in _SECTIONS for part, key, text in in_files if part == section}
    values |= {_key(name[4:]): text for name, text in os.environ.items() if name.startswith("PIP_") and text}
    paths = {key: os.path.expanduser(values[key]) for key in ("cert", "client-cert") if key in values}
    settings = Settings(
        index_url=values.get("index-url"),
        proxy=values.get("proxy"),
        cert=paths.get("cert"),
        client_cert=paths.get("client-cert"),
        timeout=_number(values, "timeout", float, Settings.timeout) or Settings.timeout,
        retries=_number(values, "retries", int, Settings.retries),
        others=tuple((key, text) for key, text in sorted(values.items()) if key not in (*_READ, *_IRRELEVANT)),
    )
    options = [word for key in LIST_OPTIONS for text in values.get(key, "").split() for word in (key, text)]
    options += (key for key in FLAG_OPTIONS if values.get(key, "").lower() in _TRUE)
    if values.get("keyring-provider") in ("import", "subprocess"):
        settings = replace(settings, ask_login=partial(_keyring_login, prefix))
    return settings.with_options(options)


def constraint_files(prefix: Path | None) -> list[str]:
    """The constraints that pip or uv is configured with, as paths or URLs."""
    return list(dict.fromkeys([*read_pip_settings(prefix).constraints, *os.environ.get("UV_CONSTRAINT", "").split()]))


def as_variables(settings: Settings) -> dict[str, str]:
    """The variables that make pip use these places and this connection, whatever its files say."""
    return {  # pip skips an empty value, but not a blank one
        "PIP_INDEX_URL": as_url(settings.index_url or public_index()),
        "PIP_EXTRA_INDEX_URL": " " + " ".join(map(as_url, settings.extra_index_urls)),
        "PIP_FIND_LINKS": " " + " ".join(map(as_url, settings.find_links)),
        "PIP_NO_INDEX": str(int(settings.no_index)),
        "PIP_TRUSTED_HOST": " ".join(settings.trusted_hosts),
        "PIP_CLIENT_CERT": settings.client_cert or "",
    }


def basic_login(user: str, password: str) -> str:
    """The value of an Authorization header."""
    return "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()


def _keyring_login(prefix: Path | None, url: str) -> str | None:
    done = run_pip({"login": url}, prefix)
    user, password = (None, None) if done.returncode else json.loads(done.stdout)
    return basic_login(user, password) if user and password else None


def _file_values(prefix: Path | None) -> list[tuple[str, str, str]]:
    """The section, key and value of each setting in pip's files. Remembered until one of them changes."""
    if os.environ.get("PIP_CONFIG_FILE") == os.devnull:
        return []
    if prefix and not any((prefix / name).exists() for name in ("pip.conf", "pip.ini")):
        prefix = Path(os.devnull)  # so that all such environments share one answer

    @cache
    def answer() -> Any:
        told = _ask_configuration(prefix)
        _remembered_index(lambda: told["public_index"])  # which spares a second start of pip
        return told

    def values() -> list[tuple[str, str, str]]:
        named = ((name.partition("."), text) for name, text in answer()["values"].items())
        return [(section, key, text) for (section, _, key), text in named if text and section in _SECTIONS]

    where = [os.environ.get(name) for name in _LOCATING_VARIABLES]
    files = cached("pip-files", prefix, where, lambda: answer()["files"])
    return cached(
        "pip-settings",
        prefix,
        [(file, stamp(file)) for file in files],
        values,
        lambda found: not has_secret(str(found)),
    )


def _key(name: str) -> str:
    key = name.lower().replace("_", "-").removeprefix("--")
    return _ALIASES.get(key, key)


def _number(values: Mapping[str, str], key: str, kind: Callable[[str], _Number], default: _Number) -> _Number:
    try:
        if 0 <= (number := kind(values[key]) if key in values else default) < 1e9:
            return number
    except ValueError:
        pass
    raise InputError(f"pip's {key} setting, {values[key]!r}, is no usable number.", "See `pip config debug`.")
