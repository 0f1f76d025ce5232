"""Turns source code into a wheel, with pip and the target's Python."""

import csv
import email
import io
import sys
import zipfile
from dataclasses import replace
from importlib.metadata import Distribution
from pathlib import Path

from ortinstall._base.errors import OperationError
from ortinstall._base.files import chunks_of, record_hash
from ortinstall._fetch.pip_and_uv import command_for, run_tool, targets_pip, tool_environment
from ortinstall._fetch.pip_settings import PipSettings, as_variables
from ortinstall._model.options import Sources
from ortinstall._model.target import Target
from ortinstall._packages.editables import is_editable
from ortinstall._packages.user_requirements import local_path

_LINES_SHOWN = 25
_WRITTEN_BY_PIP = ("INSTALLER", "RECORD", "REQUESTED", "direct_url.json")


def build_wheel(
    name: str, url: str, folder: Path, target: Target | None, settings: PipSettings, sources: Sources
) -> Path:
    """Build the archive, folder or repository at `url` into the empty `folder`."""
    settings = replace(settings, only_binary=(), no_binary=(), no_index=settings.no_index or sources.offline)
    folders = [link for link in settings.find_links if not (sources.offline and link.startswith("http"))]
    settings = replace(settings, find_links=(*folders, *([str(sources.wheelhouse)] if sources.wheelhouse else [])))
    listing = folder / "requirements.txt"  # a command line would show the URL's login to every user
    listing.write_text(f"{name} @ {url}\n", "utf-8")
    in_place = is_editable(url) and sources.installs  # a wheelhouse is for another machine, so it gets a copy
    action, *arguments = (
        ("install", "--no-compile", "--target", str(folder / "installed"), "-e", str(local_path(url)))
        if in_place
        else ("wheel", "--wheel-dir", str(folder), "-r", str(listing))
    )
    pip = targets_pip(target, action) if target else command_for("pip", Path(sys.executable), action)
    command = [*pip, "--quiet", "--no-deps", *arguments]
    isolated = {"PIP_USE_PEP517": "1"}  # else an old target's pip would look for setuptools in the target
    isolated |= {"PIP_NO_CACHE_DIR": "1"} if sources.no_cache else {}
    if output := run_tool(command, {**tool_environment(), **as_variables(settings), **isolated}, folder):
        shown = "\n".join(f"  {line}" for line in output.splitlines()[-_LINES_SHOWN:])
        raise OperationError(
            f"{name} has no fitting wheel, and building one failed:\n{shown}",
            f"Install what the build needs, or ask for a version of {name} that has a wheel.",
        )
    return _packed(folder / "installed") if in_place else next(folder.glob("*.whl"))


def _packed(installed: Path) -> Path:
    """pip keeps no editable wheel, so one is made again from what it installed."""
    info = next(installed.glob("*.dist-info"), None)
    if info is None:
        raise OperationError("The project's build backend cannot make an editable wheel.", "Leave out the -e.")
    stem, metadata = info.name.removesuffix(".dist-info"), Distribution.at(info)
    launchers = {point.name + ending for point in metadata.entry_points for ending in ("", ".exe")}
    tag = email.message_from_string(metadata.read_text("WHEEL") or "")["Tag"]
    rows = [[f"{info.name}/RECORD", "", ""]]
    with zipfile.ZipFile(wheel := installed.with_name(f"{stem}-{tag}.whl"), "w") as archive:
        for path in sorted(filter(Path.is_file, installed.rglob("*"))):
            is_script = path.parent == installed / "bin"
            if (is_script and path.name in launchers) or (path.parent == info and path.name in _WRITTEN_BY_PIP):
                continue
            name = f"{stem}.data/scripts/{path.name}" if is_script else path.relative_to(installed).as_posix()
            archive.write(path, name)
            rows.append([name, record_hash(chunks_of(path)), str(path.stat().st_size)])
        csv.writer(record := io.StringIO(), lineterminator="\n").writerows(rows)
        archive.writestr(rows[0][0], record.getvalue())
    return wheel
