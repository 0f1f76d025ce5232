"""Faults of the installed packages, whatever the GPU."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from ortinstall._activation.files import HOOK_MODULE, HOOK_TRIGGER, hook_is_on, owned_paths, relies_on_hook
from ortinstall._activation.staleness import stale_files
from ortinstall._base.versions import numbers
from ortinstall._base.wording import listed
from ortinstall._binary.cuda_use import LIBRARY_FILE
from ortinstall._doctor.case import Case, Fault
from ortinstall._doctor.runtimes import Runtime
from ortinstall._packages.damage import damaged_files, damaged_late_files
from ortinstall._packages.distributions import Distribution, by_name, changed_files, is_own
from ortinstall._packages.requirements import name_of

# Slimmed images drop tools, TensorRT and unused libraries, so only the loss of these is a fault.
_NEEDED = re.compile(r"onnxruntime/(__init__\.py|capi/(_\w+\.py|\w+pybind11_state.*|\w+_providers_(?!tensorrt).*))")


def flavours(case: Case) -> list[Distribution]:
    real = (found for found in case.distributions if not found.is_stand_in)
    return [found for found in real if case.matrix.is_flavour(found.name, found.version)]


def pulled_in_by(case: Case) -> list[str]:
    """The packages that make pip install the CPU wheel."""
    return [
        f"{name} {case.host.packages.get(name, '')} requires {requirement}, which is the CPU wheel"
        for name, requirements in case.host.requires.items()
        for requirement in requirements
        if name_of(requirement) == "onnxruntime" and name not in case.matrix.flavour_names
    ]


def flavour_faults(case: Case, runtime: Runtime | None) -> Iterator[Fault]:
    """Whether `import onnxruntime` finds one whole build."""
    installed = flavours(case)
    site = runtime.folder.parent.parent if runtime else case.target.site_packages
    here = [found for found in installed if found.folder == site]
    hidden = [] if site == case.target.install_folder else [found for found in installed if is_own(found, case.target)]
    records = tuple(str(found.path) for found in here)
    if hidden:
        yield Fault(
            "package-conflict",
            f"Python imports the onnxruntime in {site}, which hides this environment's {_label(hidden[0])}.",
            (*records, str(hidden[0].path)),
            f"Remove that copy, or take {site} off the import path: see PYTHONPATH and PYTHONNOUSERSITE.",
        )
    elif len(here) > 1:
        winner = case.host.onnxruntime
        result = f" The files now there are those of {winner.name}." if winner else ""
        yield Fault(
            "package-conflict",
            f"{listed(map(_label, here))} are installed into one folder, and overwrite each other.{result}",
            (*(pulled_in_by(case) if any(found.name == "onnxruntime" for found in here) else ()), *records),
            mendable=True,
        )
    elif here and (faults := _faults_of(here[0], runtime)):
        yield Fault(
            "package-conflict",
            f"{_label(here[0])} is listed as installed, but its files are gone or replaced."
            " Uninstalling another flavour does that.",
            faults,
            case.pip("install", "--force-reinstall", "--no-deps", f"{here[0].name}=={here[0].version}"),
            mendable=True,
            reinstall=(here[0].name,),
        )


def _faults_of(flavour: Distribution, runtime: Runtime | None) -> tuple[str, ...]:
    entries = flavour.record()
    if lost := _lost_files(flavour, [entry.path for entry in entries if _NEEDED.fullmatch(entry.path)]):
        return lost
    if runtime is None:
        return (f"there is no onnxruntime package in {flavour.folder}",)
    if runtime.read_error:
        return (runtime.read_error,)
    # This file names the flavour. The libraries' sizes prove nothing, as strip and patchelf change them.
    replaced = changed_files(flavour, [entry for entry in entries if entry.path.endswith("/build_and_package_info.py")])
    return tuple(f"{flavour.folder / path} is another build's" for path in replaced)


def _lost_files(package: Distribution, paths: Iterable[str]) -> tuple[str, ...]:
    lost = [path for path in paths if not os.path.exists(package.folder / path)]
    return (f"missing from {package.folder}: {listed(lost)}",) if lost else ()


def absent(case: Case) -> Fault:
    return Fault(
        "missing-library",
        "onnxruntime is not installed.",
        (f"there is no onnxruntime package in {case.target.site_packages}",),
        mendable=True,
    )


def abi_faults(case: Case, runtime: Runtime) -> Iterator[Fault]:
    facts, numpy = runtime.facts, case.host.packages.get("numpy")
    core = runtime.folder / (facts.core or "")
    if facts.numpy_abi == 1 and numpy and numbers(numpy) >= (2,):
        yield Fault(
            "abi",
            f"{runtime.subject} was built against numpy 1, and cannot be imported with numpy {numpy}.",
            (f"{core} knows only numpy 1's C interface",),
            case.pip("install", "numpy<2"),
            mendable=runtime.is_main,
            constraints=("numpy<2",),
        )
    built_for = re.search(r"\.cpython-(3)(\d+t?)-", core.name)
    if runtime.is_main and built_for and (python := f"{built_for[1]}.{built_for[2]}") != case.target.python:
        yield Fault(
            "abi",
            f"{runtime.subject} was built for Python {python}, and this is Python {case.target.python}.",
            (str(core),),
            mendable=True,
            reinstall=tuple(found.name for found in flavours(case)),
        )


def numpy_faults(case: Case) -> Iterator[Fault]:
    """onnxruntime cannot be imported without it."""
    numpy = by_name(case.distributions).get("numpy")
    if numpy and (lost := list(damaged_files(numpy))):
        by_conda = case.command("conda", "install", "-p", case.target.prefix, "--force-reinstall", "numpy")
        by_pip = case.pip("install", "--force-reinstall", "--no-deps", f"numpy=={numpy.version}")
        yield Fault(
            "package-conflict",
            f"{_label(numpy)} is damaged, so onnxruntime cannot be imported.",
            (f"gone or empty in {numpy.folder}: {listed(lost)}",),
            by_conda if numpy.installer == "conda" else by_pip,
            mendable=numpy.installer != "conda",
        )


def library_package_faults(case: Case, folders: set[str]) -> Iterator[Fault]:
    """Faults of the NVIDIA wheels that fill these folders, which are in use."""
    names = {row.package for row in case.matrix.libraries}
    files = {
        package: {entry.path for entry in package.record() if LIBRARY_FILE.fullmatch(entry.path)}
        for package in by_name(case.distributions).values()
        if package.name in names
    }
    used = [
        package
        for package, paths in files.items()
        if any(os.path.realpath((package.folder / path).parent) in folders for path in paths)
    ]
    for first, second in combinations(used, 2):
        if first.folder == second.folder and (shared := sorted(files[first] & files[second])):
            yield Fault(
                "mixed-libraries",
                f"{_label(first)} and {_label(second)} write the same files, so one has overwritten the other.",
                (f"both list {listed(shared)}",),
                "Remove both, then run `ortinstall apply`: " + case.pip("uninstall", first.name, second.name),
                mendable=True,
                reinstall=(first.name, second.name),
            )
    for package in used:
        if lost := damaged_late_files(case.matrix, package):
            yield Fault(
                "missing-library",
                f"{_label(package)} is listed as installed, but some of its parts are gone.",
                (f"gone or empty in {package.folder}: {listed(lost)}",),
                case.pip("install", "--force-reinstall", "--no-deps", f"{package.name}=={package.version}"),
                mendable=True,
                reinstall=(package.name,),
            )


def activation_faults(case: Case, runtimes: list[Runtime]) -> Iterator[Fault]:
    """Whether what `apply` wrote still describes this environment."""
    present = [path for path in owned_paths(case.target) if path.is_file()]
    if case.setup is None:
        evidence = [f"{path} has no readable setup behind it" for path in present]
    else:
        evidence = [f"{path} is out of date" for path in stale_files(case.setup, case.target)]
        evidence += _outgrown(case, runtimes)
        if relies_on_hook(case.setup, case.target, case.environ) and not hook_is_on(case.target, case.environ):
            message = "The start-up hook is gone, so Python finds the GPU's libraries only when it is activated."
            gone = f"{HOOK_TRIGGER} and {HOOK_MODULE} belong in {case.target.site_packages}"
            yield Fault("missing-library", message, (gone,), case.ortinstall("apply"), mendable=True)
    if evidence:
        yield Fault(
            "version-mismatch",
            "The activation scripts are stale: the environment has moved or changed since they were written.",
            tuple(evidence),
            case.ortinstall("apply"),
            mendable=True,
        )


def _outgrown(case: Case, runtimes: list[Runtime]) -> Iterator[str]:
    assert case.setup
    served = [runtime for runtime in runtimes if runtime.is_main or set(runtime.modules) & set(case.setup.triggers)]
    if case.setup.plugin or not any(runtime.facts.providers for runtime in served):
        return
    if not any(case.setup.provider in runtime.facts.providers for runtime in served):
        yield f"they set up the {case.setup.provider} provider, which {served[0].title} lacks"
    rows = [row for row in case.matrix.libraries if row.part == "cudart" and case.target.os in row.files]
    loaded = [row.cuda for row in rows if row.files[case.target.os][0] in case.setup.libraries]
    built = [runtime.facts.cuda for runtime in served if runtime.facts.cuda]
    if loaded and built and not set(loaded) & set(built):
        yield f"they load CUDA {loaded[0]}, and the build needs CUDA {built[0]}"


def _label(package: Distribution) -> str:
    return f"{package.name} {package.version}"
