"""A plan as steps for someone who does not have ortinstall."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

from ortinstall._base.quoting import powershell_quote, quoted
from ortinstall._base.redaction import redacted
from ortinstall._base.versions import major
from ortinstall._base.wording import listed
from ortinstall._doctor.logs.errors import LoggedError
from ortinstall._doctor.logs.planning import Repair
from ortinstall._export.pip_commands import pip_commands
from ortinstall._model.matrix import STOCK
from ortinstall._model.options import Options
from ortinstall._model.plan import Pin, Plan
from ortinstall._resolve import torch_choice

_PORTABLE_PYTHON = ".\\python_embeded\\python.exe"
_UV_RUN = "uv run --no-sync"


def steps(repair: Repair, errors: Sequence[LoggedError]) -> str:
    plan, description = repair.plan, repair.description
    python, where = "python", "With the Python that runs the program"
    if description.is_portable:
        python, where = _PORTABLE_PYTHON, "In ComfyUI's portable folder"
    elif description.uses_uv:
        python, where = f"{_UV_RUN} python", "In the project's folder"
    shell = "PowerShell window" if description.host.os == "windows" else "shell"
    torch = next((f" and torch {pin.version}" for pin in plan.install if pin.name == "torch"), "")
    lines = [f"{'Keep' if plan.onnxruntime.in_place else 'Use'} {plan.build}{torch}, with {plan.provider}."]
    installation = list(_installation(repair, python))
    if installation and python.startswith(_UV_RUN):
        installation.insert(0, "uv pip install pip")
    for title, commands in (
        (f"{where}, run:", installation),
        (f"In the {shell} that starts the program, first run:", list(_environment(repair, python))),
    ):
        lines += [title, *(f"  {command}" for command in commands)] if commands else []
    if installation and python.startswith(_UV_RUN):
        lines.append(f"Start the program with `{_UV_RUN}`, as a plain `uv run` puts the project's packages back.")
    return "\n".join([*lines, *_in_the_program(repair, errors)])


def _in_the_program(repair: Repair, errors: Sequence[LoggedError]) -> Iterator[str]:
    plan = repair.plan
    if unobtainable := [name for error in errors if error.is_lack_of_a_wheel for name in repair.other_flavours(error)]:
        yield f"Take {listed(dict.fromkeys(unobtainable))} out of the program's requirements."
    yield from (f"Import {module} before onnxruntime." for module in plan.setup.import_first)
    if plan.setup.plugin:
        yield f"In the program, give {plan.setup.plugin}'s library to register_execution_provider_library()."
    if repair.changes_provider:
        yield f"Make the program ask for {plan.provider}, in its settings or its code. Else it stays on the CPU."


def _installation(repair: Repair, python: str) -> Iterator[str]:
    host, plan = repair.description.host, _without_torchs_libraries(repair)
    installed = set(host.packages)
    if not plan.onnxruntime.in_place and repair.description.gaps:
        # A text may not list all flavours, and pip only warns of one that is not there.
        hinted = (row.name for row in repair.matrix.builds if repair.description.loaded in row.providers[:1])
        others = dict.fromkeys(name for name in (*plan.remove, STOCK, *hinted) if name != plan.onnxruntime.name)
        plan = replace(plan, remove=tuple(others))
        installed.add(plan.onnxruntime.name)
    if plan.build.save_as and not plan.onnxruntime.in_place:
        yield quoted(["curl", "-L", "-o", plan.build.save_as, redacted(plan.onnxruntime.source)], host.os)
    if STOCK in host.conda_packages and not plan.onnxruntime.in_place:
        yield f"conda remove --force -y {STOCK}"
    for arguments in pip_commands(plan, installed):
        if plan.build.rocm and arguments[-1] == plan.onnxruntime.source and repair.description.lacks("python"):
            arguments[-1:] = _for_any_python(plan.onnxruntime)
        yield quoted([*python.split(), "-m", "pip", *arguments], host.os)


def _for_any_python(pin: Pin) -> list[str]:
    """A wheel's URL names one Python. From the listing of AMD's folder, pip picks the right one."""
    return ["--no-index", "--find-links", f"{pin.source.rpartition('/')[0]}/", str(pin)]


def _without_torchs_libraries(repair: Repair) -> Plan:
    """An installed torch has brought NVIDIA's wheels along, whether or not the text lists them."""
    host, plan = repair.description.host, repair.plan
    torch = torch_choice.installed_torch(repair.matrix, host)
    if host.os == "windows":
        return plan  # there they are in its own folder
    if not torch or not torch.build.cuda or repair.installs("torch") or "torch" in host.conda_packages:
        return plan
    majors = (None, major(torch.build.cudnn or plan.build.cudnn or ""))
    rows = (row for row in repair.matrix.libraries if row.cuda == major(torch.build.cuda) and row.major in majors)
    unlisted = {row.package for row in rows} - host.packages.keys()
    return replace(plan, packages=tuple(pin for pin in plan.packages if pin.name not in unlisted))


def _environment(repair: Repair, python: str) -> Iterator[str]:
    plan, windows = repair.plan, repair.description.host.os == "windows"
    folders = {folder: (PureWindowsPath if windows else PurePosixPath)(folder).anchor for folder in plan.setup.folders}
    if not all(folders.values()):
        code = f"from importlib.metadata import distribution as d; print(d('{plan.onnxruntime.name}').locate_file(''))"
        yield f'$site = {python} -c "{code}"' if windows else f'site=$({python} -c "{code}")'
    if folders and windows:
        paths = [
            powershell_quote(one) if anchor else f"(Join-Path $site {powershell_quote(one)})"
            for one, anchor in folders.items()
        ]
        yield f"$env:PATH = ({', '.join(paths)}, $env:PATH) -join ';'"
    elif folders:
        paths = [shlex.quote(one) if anchor else f'"$site"/{shlex.quote(one)}' for one, anchor in folders.items()]
        yield f'export LD_LIBRARY_PATH={":".join(paths)}"${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"'
    for name, value in plan.env.items():
        # One that names a folder only turns a cache on.
        if not value.startswith("~/"):
            yield f"$env:{name} = {powershell_quote(value)}" if windows else f"export {name}={shlex.quote(value)}"


def apply_command(repair: Repair) -> str:
    request = repair.request
    options = Options(
        provider=request.provider, allow_fallback=request.allow_fallback, allow_third_party=request.allow_third_party
    )
    python = ["--python", _PORTABLE_PYTHON] if repair.description.is_portable else []
    route = ["--route", "all"] if repair.changes_provider else []
    words = ["ortinstall", "apply", *request.requirements, *python, *options.as_flags(), *route]
    return quoted(words, repair.description.host.os)
