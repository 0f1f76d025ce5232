"""A plan as steps for someone who does not have ortinstall."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath, PureWindowsPath

from ortinstall._base.quoting import powershell_quote, quoted
from ortinstall._base.redaction import redacted
from ortinstall._base.versions import major
from ortinstall._base.wording import listed
from ortinstall._detect.pasted.description import Description
from ortinstall._doctor.logs.errors import LoggedError
from ortinstall._export.pip_commands import pip_commands
from ortinstall._model.matrix import STOCK, Matrix
from ortinstall._model.options import Options
from ortinstall._model.plan import Pin, Plan
from ortinstall._model.request import Request
from ortinstall._packages.distributions import canonical
from ortinstall._resolve.builds import torch_choice

_PORTABLE_PYTHON = ".\\python_embeded\\python.exe"
_UV_RUN = "uv run --no-sync"


@dataclass(frozen=True)
class Steps:
    matrix: Matrix
    description: Description
    errors: Sequence[LoggedError]
    request: Request
    plan: Plan

    @property
    def leaves_gpu_idle(self) -> bool:
        return bool(self.description.host.gpus) and self.request.provider != "cpu" and self.plan.setup.provider == "cpu"

    @property
    def changes_provider(self) -> bool:
        """Whether the program asks for another provider than the plan's, and so would stay on the CPU."""
        row = self.matrix.chosen_provider(self.plan.setup.provider)
        return bool(row and row.name != "cpu" and self.description.provider not in (None, row.name, *row.followed_by))

    def instructions(self) -> str:
        if self.description.says_enough:
            return f"{self.by_hand()}\nOr let ortinstall do all that: {self._apply_command()}"
        return f"If the assumptions below hold, these steps do it:\n{self.by_hand()}"

    def by_hand(self) -> str:
        plan, description = self.plan, self.description
        python, where = "python", "With the Python that runs the program"
        if description.launcher == "portable":
            python, where = _PORTABLE_PYTHON, "In ComfyUI's portable folder"
        elif description.launcher == "uv":
            python, where = f"{_UV_RUN} python", "In the project's folder"
        shell = "PowerShell window" if description.host.os == "windows" else "shell"
        torch = next((f" and torch {pin.version}" for pin in plan.install if pin.name == "torch"), "")
        lines = [f"{'Keep' if plan.onnxruntime.in_place else 'Use'} {plan.build}{torch}, with {plan.provider}."]
        if not description.shows_language:
            lines.append("If the program is not in Python, run `ortinstall doctor FOLDER` instead.")
        if description.lacks("torch") and any(pin.name.startswith("nvidia-") for pin in plan.install):
            lines.append("If torch is installed, run `ortinstall doctor` instead, as these libraries could break it.")
        installation = list(self._installation(python))
        if installation and python.startswith(_UV_RUN):
            installation.insert(0, "uv pip install pip")
        for title, commands in (
            (f"{where}, run:", installation),
            (f"In the {shell} that starts the program, first run:", list(self._environment(python))),
        ):
            lines += [title, *(f"  {command}" for command in commands)] if commands else []
        if installation and python.startswith(_UV_RUN):
            lines.append(f"Start the program with `{_UV_RUN}`, as a plain `uv run` puts the project's packages back.")
        return "\n".join([*lines, *self._in_the_program()])

    def _in_the_program(self) -> Iterator[str]:
        plan = self.plan
        refused = {canonical(name) for error in self.errors if error.is_lack_of_a_wheel for name in error.names}
        if unobtainable := sorted(refused & self.matrix.flavour_names - {plan.onnxruntime.name}):
            yield f"Take {listed(unobtainable)} out of the program's requirements."
        yield from (f"Import {module} before onnxruntime." for module in plan.setup.import_first)
        if plan.setup.plugin:
            yield f"In the program, give {plan.setup.plugin}'s library to register_execution_provider_library()."
        if self.changes_provider:
            yield f"Make the program ask for {plan.provider}, in its settings or its code. Else it stays on the CPU."

    def _installation(self, python: str) -> Iterator[str]:
        host, plan = self.description.host, self._without_torchs_libraries()
        installed = set(host.packages)
        if not plan.onnxruntime.in_place and self.description.assumptions:
            # A text may not list all flavours, and pip only warns of one that is not there.
            hinted = (row.name for row in self.matrix.builds if self.description.loaded in row.providers[:1])
            others = dict.fromkeys([*plan.remove, STOCK, *hinted, *self.description.flavours])
            plan = replace(plan, remove=tuple(name for name in others if name != plan.onnxruntime.name))
            installed.add(plan.onnxruntime.name)
        if plan.build.save_as and not plan.onnxruntime.in_place:
            yield quoted(["curl", "-L", "-o", plan.build.save_as, redacted(plan.onnxruntime.source)], host.os)
        if STOCK in host.conda_packages and not plan.onnxruntime.in_place:
            yield f"conda remove --force -y {STOCK}"
        for arguments in pip_commands(plan, installed):
            if plan.build.rocm and arguments[-1] == plan.onnxruntime.source and self.description.lacks("python"):
                arguments[-1:] = _for_any_python(plan.onnxruntime)
            yield quoted([*python.split(), "-m", "pip", *arguments], host.os)

    def _without_torchs_libraries(self) -> Plan:
        """The plan without the NVIDIA wheels that an installed torch has brought, though the text omits them."""
        host, plan = self.description.host, self.plan
        torch = torch_choice.installed_torch(self.matrix, host)
        has_wheels = host.os == "linux" and "torch" not in host.conda_packages
        if not (torch and torch.build.cuda and has_wheels) or any(pin.name == "torch" for pin in plan.install):
            return plan
        majors = (None, major(torch.build.cudnn or plan.build.cudnn or ""))
        rows = (row for row in self.matrix.libraries if row.cuda == major(torch.build.cuda) and row.major in majors)
        unlisted = {row.package for row in rows} - host.packages.keys()
        return replace(plan, packages=tuple(pin for pin in plan.packages if pin.name not in unlisted))

    def _environment(self, python: str) -> Iterator[str]:
        plan, windows = self.plan, self.description.host.os == "windows"
        folders = {
            folder: (PureWindowsPath if windows else PurePosixPath)(folder).anchor for folder in plan.setup.folders
        }
        if not all(folders.values()):
            code = (
                f"from importlib.metadata import distribution as d; print(d('{plan.onnxruntime.name}').locate_file(''))"
            )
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

    def _apply_command(self) -> str:
        request = self.request
        options = Options(
            provider=request.provider,
            allow_fallback=request.allow_fallback,
            allow_third_party=request.allow_third_party,
        )
        python = ["--python", _PORTABLE_PYTHON] if self.description.launcher == "portable" else []
        route = ["--route", "all"] if self.changes_provider else []
        words = ["ortinstall", "apply", *request.requirements, *python, *options.as_flags(), *route]
        return quoted(words, self.description.host.os)


def _for_any_python(pin: Pin) -> list[str]:
    """The arguments that let pip pick from AMD's folder, as a wheel's own URL names one Python."""
    return ["--no-index", "--find-links", f"{pin.source.rpartition('/')[0]}/", str(pin)]
