"""What the project that a uv export will be merged into allows of the packages that a plan decides."""

from dataclasses import replace
from pathlib import Path

from ortinstall._base.errors import InputError, OperationError
from ortinstall._base.progress import Progress, Reporter
from ortinstall._base.toml_reader import read_toml
from ortinstall._model.host import TORCH_FAMILY
from ortinstall._model.options import Sources
from ortinstall._model.request import PROJECT, Context, Limit
from ortinstall._packages.markers import markers_for
from ortinstall._packages.own_dependencies import OWN_NAME
from ortinstall._packages.requirement_files import read_requirements
from ortinstall._packages.requirements import applicable, name_of
from ortinstall._workflow.app_limits import with_app_limits


def find_project() -> Path | None:
    """The nearest pyproject.toml, as uv finds it. One that `>` has just emptied is none, nor is our own clone's."""
    files = (folder / "pyproject.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    file = next(filter(Path.is_file, files), None)
    project = read_toml(file).get("project") if file else None
    return file if isinstance(project, dict) and project.get("name") != OWN_NAME else None


def with_project_limits(context: Context, file: Path, sources: Sources, report: Reporter) -> Context:
    """The export overrides what apps require of onnxruntime, so uv itself would not notice an excluded version."""
    decided, request = {*context.matrix.decided_packages, "numpy"}, context.request
    try:
        project = read_requirements((), [file])
        needs = applicable(project.requirements, markers_for(context.hosts[0], request))
        direct = [
            Limit(need.name, need.specifier, PROJECT, needed=need.name in TORCH_FAMILY)
            for need in needs
            if need.name in decided
        ]
        request = replace(request, limits=(*request.limits, *direct))
        lock = read_requirements((), list(file.parent.glob("uv.lock")))
        locked = [line for line in lock.requirements if "==" in line.partition(";")[0] and name_of(line) not in decided]
        asked = replace(request, requirements=project.requirements, constraints=(*project.constraints, *locked))
        found = with_app_limits(replace(context, request=asked), sources, report).request
        request = replace(request, limits=found.limits, arriving=found.arriving)
    except (InputError, OperationError) as error:
        report(Progress("note", f"What the packages of {file} require is not checked. {error.message}"))
    return replace(context, request=request)
