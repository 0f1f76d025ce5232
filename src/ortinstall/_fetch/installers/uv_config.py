"""Asks uv for its settings and its logins."""

import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from ortinstall._base.cache import cached
from ortinstall._base.files import stamp
from ortinstall._base.redaction import has_secret
from ortinstall._base.threads import spawn
from ortinstall._base.toml_reader import read_toml
from ortinstall._base.tools import installer_failed, run_tool
from ortinstall._fetch.installers.pip_config import basic_login, public_index
from ortinstall._fetch.installers.settings import Settings

_PLACE_VARIABLES = ("UV_INDEX", "UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS")
_PLACE_KEYS = ("index", "index-url", "extra-index-url", "find-links")
# These find what only `--show-settings` tells, with its blanks removed.
_NAMED_INDEX = re.compile(r'IndexName\("([^"]+)".*?host:Some\(\w+\("?([^",]+).*?port:(?:Some\((\d+)|None)')
_INSECURE_HOST = re.compile(r'Host\{scheme:[^}]*?host:"([^"]+)"')
_LIMITS = re.compile(r"\b(?:constraints|overrides|excludes)_from_workspace:\[\w|exclude_newer:\w+\{global:Some")


def read_uv_settings(uv: str, folder: Path | None) -> Settings:
    """What `uv pip install` would go by in `folder`."""
    variables = sorted(item for item in os.environ.items() if item[0].startswith("UV_"))
    files = [Path(uv), *_config_files(folder), *(place / "pyproject.toml" for place in _and_parents(folder))]
    key = hashlib.sha256(ascii((variables, [(str(file), stamp(file)) for file in files])).encode()).hexdigest()
    places, shown = cached("uv-settings", folder, key, lambda: _ask(uv, folder), lambda texts: not has_secret(texts[0]))
    options = re.findall(r"(?m)^(--index-url|--extra-index-url|--find-links) (.+)", places)
    listed = Settings().with_options([word for option in options for word in option])
    return Settings(
        index_url=None if listed.index_url and is_public(listed.index_url) else listed.index_url,
        first_indexes=listed.extra_index_urls,
        find_links=listed.find_links,
        no_index="no_index:true" in shown,
        require_hashes="hash_checking:Some(Require" in shown,
        others=(("limits" if _LIMITS.search(shown) else "all", shown),),
        trusted_hosts=tuple(_INSECURE_HOST.findall(shown)),
        client_cert=os.environ.get("SSL_CLIENT_CERT"),
        ask_login=partial(_login, uv, shown, listed.places),
    )


def _ask(uv: str, folder: Path | None) -> tuple[str, str]:
    """uv's indexes as pip's options, and its account of all its settings, in which it masks the logins."""
    command = [uv, "pip", "compile", "-", "--offline", "--no-cache", "--python", sys.executable, "--no-header"]
    no_certificates = {"SSL_CERT_FILE": "", "SSL_CERT_DIR": ""}  # it would print each of them
    showing = spawn(run_tool, [uv, "pip", "install", "any", "--show-settings"], no_certificates, folder)
    done = run_tool([*command, "--emit-index-url", "--emit-find-links"], {"UV_CONSTRAINT": ""}, folder)
    if done.returncode:
        raise installer_failed(done.stdout + done.stderr)
    return done.stdout, re.sub(r"\s|tv_n?sec: \d+", "", showing.result().stdout)


def is_public(index: str) -> bool:
    return index.startswith("https://") and index.rstrip("/") == public_index().rstrip("/")


def named_login(prefix: str, index_name: str) -> tuple[str, str] | None:
    """The login in the variables PREFIX_NAME_USERNAME and PREFIX_NAME_PASSWORD."""
    stem = f"{prefix}_{re.sub(r'[^A-Z0-9]', '_', index_name.upper())}"
    user, password = (os.environ.get(f"{stem}_{part}", "") for part in ("USERNAME", "PASSWORD"))
    return (user, password) if user or password else None


def _login(uv: str, shown: str, places: list[str], url: str) -> str | None:
    """The login that uv would use: from the variables of a named index, from `uv auth login`, or from a keyring."""
    server = urlsplit(url)
    for name, host, port in _NAMED_INDEX.findall(shown):
        if (host, int(port) if port else None) == (server.hostname, server.port) and (
            login := named_login("UV_INDEX", name)
        ):
            return basic_login(*login)
    done = run_tool([uv, "auth", "helper", "--protocol=bazel", "get"], stdin=json.dumps({"uri": url}))
    if stored := re.search(r'"((?:Basic|Bearer) [^"]+)"', done.stdout):
        return stored[1]
    if "keyring_provider:Subprocess" in shown and (keyring := shutil.which("keyring")):
        for place in map(urlsplit, places):
            if place.username and place.hostname == server.hostname:
                netloc = place.netloc.rpartition("@")[2]
                for service in (place._replace(netloc=netloc).geturl(), netloc):
                    if password := run_tool([keyring, "get", service, place.username]).stdout.strip():
                        return basic_login(place.username, password)
    return None


def places_for_absent_uv() -> Iterator[tuple[str, str]]:
    """Each index that is configured for uv, with the variable or file that names it. It needs no uv."""
    for name in _PLACE_VARIABLES:
        yield from ((name, re.sub(r"^[\w.-]+=", "", url)) for url in os.environ.get(name, "").split())
    for file in _config_files(None):
        document = read_toml(file)
        for settings in (document, document.get("pip", {})):
            for value in (settings[key] for key in _PLACE_KEYS if key in settings):
                for one in value if isinstance(value, list) else [value]:
                    yield str(file), one.get("url", "") if isinstance(one, dict) else str(one)


def _config_files(folder: Path | None) -> list[Path]:
    if chosen := os.environ.get("UV_CONFIG_FILE"):
        return [Path(chosen)]
    if sys.platform == "win32":
        user, machine = (Path(os.environ.get(name, "")) for name in ("APPDATA", "PROGRAMDATA"))
    else:
        user, machine = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")), Path("/etc")
    files = (place / "uv.toml" for place in (*_and_parents(folder), user / "uv", machine / "uv"))
    return [] if os.environ.get("UV_NO_CONFIG") else [file for file in files if os.path.isfile(file)]


def _and_parents(folder: Path | None) -> list[Path]:
    start = folder or Path.cwd()
    return [start, *start.parents]
