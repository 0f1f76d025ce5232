"""What pip is configured with: its files, its variables, and the options of requirement files."""

import configparser
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from ortinstall._base.errors import InputError, OperationError
from ortinstall._fetch.pip_and_uv import our_pip

_Number = TypeVar("_Number", int, float)
_ALIASES = {"default-timeout": "timeout", "pypi-url": "index-url"}
_TRUE = ("1", "y", "yes", "t", "true", "on")
_LISTS = {
    "extra-index-url": "extra_index_urls",
    "find-links": "find_links",
    "trusted-host": "trusted_hosts",
    "only-binary": "only_binary",
    "no-binary": "no_binary",
}
_FLAGS = {"no-index": "no_index", "pre": "pre", "prefer-binary": "prefer_binary"}


@dataclass(frozen=True, repr=False)  # the URLs may hold passwords
class PipSettings:
    index_url: str | None = None  # None: pip's own default
    extra_index_urls: tuple[str, ...] = ()
    find_links: tuple[str, ...] = ()
    no_index: bool = False
    trusted_hosts: tuple[str, ...] = ()
    proxy: str | None = None
    cert: str | None = None
    client_cert: str | None = None
    timeout: float = 15
    retries: int = 5
    pre: bool = False
    prefer_binary: bool = False
    only_binary: tuple[str, ...] = ()
    no_binary: tuple[str, ...] = ()

    @property
    def indexes(self) -> tuple[str, ...]:
        """The simple indexes, the main one first."""
        return () if self.no_index else (self.index_url or _pips_own_index(), *self.extra_index_urls)


def read_pip_settings(prefix: Path | None = None, options: Sequence[str] = ()) -> PipSettings:
    """What `pip install OPTIONS` would go by in the environment at `prefix`."""
    values = _configured(prefix)
    paths = {key: os.path.expanduser(values[key]) for key in ("cert", "client-cert") if key in values}
    settings = PipSettings(
        index_url=values.get("index-url"),
        proxy=values.get("proxy"),
        cert=paths.get("cert"),
        client_cert=paths.get("client-cert"),
        timeout=_number(values, "timeout", float, PipSettings.timeout) or PipSettings.timeout,
        retries=_number(values, "retries", int, PipSettings.retries),
    )
    for key in _LISTS:
        for value in values.get(key, "").split():
            settings = _with_option(settings, key, value)
    for key in _FLAGS:
        if values.get(key, "").lower() in _TRUE:
            settings = _with_option(settings, key, "")
    words = iter(options)
    for word in words:
        key = word.removeprefix("--")
        settings = _with_option(settings, key, "" if key in _FLAGS else next(words))
    return settings


def as_variables(settings: PipSettings) -> dict[str, str]:
    """The variables that give a pip with no other configuration these settings."""
    values = {
        "index-url": settings.index_url,
        "proxy": settings.proxy,
        "cert": settings.cert,
        "client-cert": settings.client_cert,
        "timeout": str(settings.timeout),
        "retries": str(settings.retries),
        **{key: " ".join(getattr(settings, name)) for key, name in _LISTS.items()},
        **{key: "1" for key, name in _FLAGS.items() if getattr(settings, name)},
        "find-links": " ".join(map(as_url, settings.find_links)),  # pip splits at spaces, which a path may hold
    }
    return {f"PIP_{key.upper().replace('-', '_')}": value for key, value in values.items() if value}


def as_url(location: str) -> str:
    """pip takes a folder wherever it takes an index's URL."""
    is_url = re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+://|file:", location)
    return location if is_url else Path(os.path.abspath(os.path.expanduser(location))).as_uri()


def _with_option(settings: PipSettings, key: str, value: str) -> PipSettings:
    if key == "index-url":  # in a requirement file, it replaces the extra indexes too
        return replace(settings, index_url=value, extra_index_urls=())
    name = _FLAGS.get(key) or _LISTS[key]
    return replace(settings, **{name: True if key in _FLAGS else (*getattr(settings, name), value)})  # type: ignore[arg-type]


def _configured(prefix: Path | None) -> dict[str, str]:
    sections: dict[str, dict[str, str]] = {"global": {}, "install": {}}
    for file in _files(prefix):
        parser = configparser.RawConfigParser()
        try:
            parser.read(file)
        except (configparser.Error, UnicodeError) as error:  # its text quotes the line, password and all
            raise InputError(
                f"pip's configuration in {file} cannot be read ({type(error).__name__}).",
                "`pip config list` shows the faulty line.",
            ) from None
        for name, section in sections.items():
            section.update({_key(key): value for key, value in parser.items(name)} if name in parser else {})
    variables = {_key(name[4:]): value for name, value in os.environ.items() if name.startswith("PIP_") and value}
    return {key: value for layer in (*sections.values(), variables) for key, value in layer.items() if value}


def _key(name: str) -> str:
    key = name.lower().replace("_", "-").removeprefix("--")
    return _ALIASES.get(key, key)


def _files(prefix: Path | None) -> Iterator[Path]:
    """pip's files, weakest first."""
    chosen = os.environ.get("PIP_CONFIG_FILE")
    if chosen == os.devnull:
        return
    import platformdirs

    name = "pip.ini" if sys.platform == "win32" else "pip.conf"
    home = Path(os.path.expanduser("~"))
    user = platformdirs.user_config_path("pip", appauthor=False, roaming=True)
    if sys.platform == "darwin":
        machine = platformdirs.site_data_dir("pip", multipath=True).split(os.pathsep)
        user = user if user.is_dir() else home / ".config" / "pip"
    else:
        machine = platformdirs.site_config_dir("pip", appauthor=False, multipath=True).split(os.pathsep)
        machine += [] if sys.platform == "win32" else ["/etc"]
    yield from (Path(folder, name) for folder in machine)
    if not (chosen and os.path.exists(chosen)):
        yield from (home / ("pip" if sys.platform == "win32" else ".pip") / name, user / name)
    yield (prefix or Path(sys.prefix)) / name
    if chosen:
        yield Path(chosen)


def _number(values: Mapping[str, str], key: str, kind: Callable[[str], _Number], default: _Number) -> _Number:
    try:
        if 0 <= (number := kind(values[key]) if key in values else default) < 1e9:
            return number
    except ValueError:
        pass
    raise InputError(f"pip's {key} setting, {values[key]!r}, is no usable number.", "See `pip config debug`.")


@cache
def _pips_own_index() -> str:
    """Asked in a child, since importing pip changes a process. The help text is slower, but it is public."""
    questions = (
        (["-c", "from pip._internal.models.index import PyPI; print(PyPI.simple_url)"], r"(https://\S+)"),
        ([*our_pip()[1:], "--isolated", "download", "--help"], r"--index-url[^(]*\(default\s+(https://[^)]+)\)"),
    )
    for arguments, pattern in questions:
        answer = subprocess.run(
            [sys.executable, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=sys.prefix,
            env={**os.environ, "PIP_CONFIG_FILE": os.devnull},
        )
        if found := re.search(pattern, answer.stdout.decode(errors="replace")):
            return "".join(found[1].split())
    raise OperationError("pip did not say what its default index is.", "Set PIP_INDEX_URL, or reinstall pip.")
