"""The faults of a pasted text: those that the checks find on its hosts, and those that its errors show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from ortinstall._base.versions import is_within, major, parse
from ortinstall._base.wording import listed
from ortinstall._binary.facts import RuntimeFacts
from ortinstall._detect.pasted.description import Description
from ortinstall._doctor.case import Change, Fault, HostCase
from ortinstall._doctor.examine import Examination, examine_text
from ortinstall._doctor.logs.background import background, cuda_background, nvidia_libraries
from ortinstall._doctor.logs.errors import LoggedError, without_symptoms
from ortinstall._doctor.runtimes import Runtime
from ortinstall._model.finding import Kind
from ortinstall._model.host import any_gpu_of
from ortinstall._model.matrix import DEFAULT_INDEX, NAME_MARK, STOCK, Build, Matrix
from ortinstall._packages.distributions import canonical
from ortinstall._resolve.builds import installed_builds
from ortinstall._rules import amd_rules

# Another build mends an error of such a kind only if it was chosen by this fact.
_DECIDED_BY: dict[Kind, str] = {
    "gpu-unsupported": "gpus",
    "driver": "nvidia_driver",
    "abi": "glibc",
    "no-wheel": "python",
}
EXAMINE_FOLDER = "ortinstall doctor FOLDER (the folder with the program's onnxruntime)"
_OTHER_FLAVOUR = "No Python gets it on this system. `ortinstall resolve` names the flavour to install instead."
_NOT_THE_PYTHON = (
    "This Python has such a wheel, so the cause is an old system, another architecture, or the index. "
    "`ortinstall resolve` names a build that fits."
)
_FOR_PYTHON_ONLY = re.compile(r"\b(?:pip|python|import|conda|numpy|torch|ortinstall (?:run|resolve))\b", re.IGNORECASE)


def examine(
    case: HostCase, description: Description, errors: Sequence[LoggedError]
) -> tuple[list[Examination], list[LoggedError]]:
    """What the checks find, and the errors that those faults do not already explain."""
    if not description.uses_pip:  # the checks know only wheels
        examinations = [Examination(None)]
    else:
        named = () if errors else description.flavours  # an error says more than a name without a version
        examinations = examine_text(case, list(_possible_runtimes(description, named, case.matrix)))
    faults = examinations[0].faults
    faults += _hidden_copy_faults(description, case.matrix)
    errors = without_symptoms(errors, [fault.kind for each in examinations for fault in each.faults])
    if description.symptom == "answers":  # running on the CPU does not spoil them
        errors = [error for error in errors if error.signature.kind != "cpu-fallback"]
    return examinations, _fold_other_vendors(case, errors, faults)


def _fold_other_vendors(case: HostCase, errors: list[LoggedError], faults: list[Fault]) -> list[LoggedError]:
    """Make the errors of another vendor's provider evidence of one fault in `faults`, and give the other errors."""
    vendors = {error.signature.name: case.matrix.vendor_of(error.signature.provider or "") for error in errors}
    foreign = [
        error for error in errors if vendors[error.signature.name] not in {None, *(gpu.vendor for gpu in case.gpus)}
    ]
    is_wrong_build = bool(faults) and faults[0].kind == "gpu-unsupported"
    # A text may name an integrated GPU, and leave out the card beside it.
    is_certain = is_wrong_build or case.host.os == "macos" or not all(gpu.integrated for gpu in case.gpus)
    if not (foreign and is_certain and (vendor := vendors[foreign[0].signature.name])):
        return errors
    machine = f"has the {listed(map(str, case.gpus))}" if case.gpus else "is a Mac"
    message = f"The program looks for {any_gpu_of(vendor)}, and this machine {machine}."
    by_hand = "Use a build of the program, or of its onnxruntime, for this machine's GPU."
    own = Fault("gpu-unsupported", message, (), by_hand, mendable=True, needs=("gpu-build",))
    cause = faults.pop(0) if is_wrong_build else own
    faults.insert(0, replace(cause, evidence=(*cause.evidence, *(line for one in foreign for line in one.evidence))))
    return [error for error in errors if error not in foreign]


def refutes_the_system(error: LoggedError, description: Description, matrix: Matrix) -> bool:
    """Whether the installer found no wheel though the stated Python has one on the assumed system."""
    host, names = description.host, set(map(canonical, error.names))
    if not error.is_lack_of_a_wheel or description.lacks("python") or host.musl or host.glibc or host.macos:
        return False
    versions = set(re.findall(r"(?:==|\()(\d[\d.]*\d)", " ".join(error.evidence)))
    rows = [row for row in matrix.builds if row.name in names and row.index == DEFAULT_INDEX]
    offered = {row.version for row in rows if row.platform == host.platform and host.python in row.pythons}
    return bool(offered & versions if versions else offered)


def deciding_fact(error: LoggedError) -> str | None:
    """The fact that the fix of this error turns on most."""
    signature = error.signature
    if signature.mended_by == "libraries":
        return "rocm" if signature.provider == "rocm" else "torch"
    return _DECIDED_BY.get(signature.kind) if signature.mended_by else None


def _possible_runtimes(description: Description, mentioned: Sequence[str], matrix: Matrix) -> Iterator[Runtime]:
    """Each build that the text may be about. There is always one, if only with no facts."""
    host = description.stated
    installed = installed_builds.flavours(matrix, host)
    named = installed or [name for name in mentioned if name != STOCK]
    releases = [row for row in matrix.builds if row.name in named and row.platform == host.platform]
    rows, remark = installed_builds.builds(matrix, host), ""
    if not installed:  # its release is not given, so only what holds for all of them is a fault
        releases = [row for row in releases if row.index == DEFAULT_INDEX and len(named) == 1]
        rows = sorted(releases, key=lambda row: parse(row.version), reverse=True)
        remark = f", like every release of it on {DEFAULT_INDEX},"
    providers = {description.loaded, *(name for row in (*releases, *rows) for name in row.providers)} - {None, "cpu"}
    rows = [row for row in rows if not providers or providers.intersection(row.providers)]
    yield from (_runtime(row, f"{row.name} {row.version}{remark}", matrix) for row in rows)
    if not rows:
        title = f"{installed[-1]} {host.packages[installed[-1]]}" if installed else "The onnxruntime in use"
        yield Runtime(title, Path(), RuntimeFacts(tuple(sorted(filter(None, providers)))), is_main=True)


def _runtime(row: Build, title: str, matrix: Matrix) -> Runtime:
    numpy_abi = 1 if is_within(row.numpy, matrix.ecosystem.numpy_1_abi) else 2
    facts = RuntimeFacts(row.providers, row.cuda and major(row.cuda), row.cudnn, numpy_abi=numpy_abi)
    return Runtime(title, Path(), facts, is_main=True, row=row)


def _hidden_copy_faults(description: Description, matrix: Matrix) -> Iterator[Fault]:
    host, imported = description.stated, description.imported
    versions = {name: host.packages[name] for name in installed_builds.flavours(matrix, host)}
    if imported and versions and parse(imported).release not in (parse(one).release for one in versions.values()):
        message = f"Python imports another copy of onnxruntime, {imported}, than the one that pip lists."
        by_hand = 'Remove the copy that this prints: python -c "import onnxruntime; print(onnxruntime.__file__)"'
        yield Fault("package-conflict", message, tuple(map(" ".join, versions.items())), by_hand)


def as_fault(error: LoggedError, description: Description, matrix: Matrix) -> Fault:
    signature, host = error.signature, description.stated
    needs = _mending_changes(error, description, matrix)
    # No Python would have got a flavour that is built only for other systems, so any plan is an answer.
    flavours = {*map(canonical, error.names)} & matrix.flavour_names if error.is_lack_of_a_wheel else set()
    at_hand = {row.name for row in matrix.builds if row.platform == host.platform}
    is_foreign = bool(flavours) and flavours.isdisjoint(at_hand)
    sentences = [signature.message.replace(NAME_MARK, ", ".join(error.names))]
    if error.harmless and signature.harmless_with:
        sentences.append("That is harmless here: the next provider in the session's list takes over.")
    else:
        has_plan = description.says_enough and bool(needs) and not is_foreign
        sentences += [background(name, matrix, with_releases=not has_plan) for name in error.names]
    if signature.mended_by == "libraries" and signature.provider == "cuda":
        sentences += cuda_background(error.names, host, matrix, with_releases=not description.uses_pip)
    return Fault(
        signature.kind,
        " ".join(dict.fromkeys(filter(None, sentences))),
        error.evidence,
        _OTHER_FLAVOUR if is_foreign else _by_hand(error, description, matrix),
        mendable=bool(needs or is_foreign),
        needs=() if is_foreign else needs,
        provider=signature.provider,
        libraries=tuple(error.names),
        distrusts_system="libraries" in needs,
    )


def _by_hand(error: LoggedError, description: Description, matrix: Matrix) -> str:
    """The signature's fix, for the text's system and language."""
    signature = error.signature
    fix = signature.fix if description.lacks("os") else signature.fix_on.get(description.host.os, signature.fix)
    vendor = matrix.vendor_of(signature.provider or "")
    if vendor and signature.kind in ("driver", "device-access") and not description.stated.gpus:
        fix = f"Without {any_gpu_of(vendor)}, make the program ask for the CPU provider. With one: {fix}"
    if refutes_the_system(error, description, matrix):
        fix = _NOT_THE_PYTHON
    if signature.mended_by and description.lacks("jetson") and not description.host.jetson:
        return "A Jetson needs the onnxruntime that was built for its JetPack, which `ortinstall resolve` names."
    if description.launcher != "native":
        return fix
    if signature.mended_by in ("gpu-build", "reinstall"):
        return "Give the program only the ONNX Runtime package for that provider. The others overwrite its library."
    # A later sentence may build on one for Python, so it goes too.
    sentences = re.split(r"(?<=\.) (?=[A-Z`])", fix.replace("`ortinstall doctor`", "`ortinstall doctor FOLDER`"))
    return " ".join(takewhile(lambda one: not _FOR_PYTHON_ONLY.search(one), sentences)) or f"Run: {EXAMINE_FOLDER}"


def _mending_changes(error: LoggedError, description: Description, matrix: Matrix) -> tuple[Change, ...]:
    """The changes of which a plan must make one to mend the error."""
    signature = error.signature
    if signature.mended_by == "libraries":
        return ("libraries", "other-build") if _is_missed_by_build(error, description, matrix) else ("libraries",)
    if signature.mended_by == "torch" and description.host.os == "macos":
        return ()  # no other torch has CUDA there
    if signature.mended_by != "other-build":
        return (signature.mended_by,) if signature.mended_by else ()
    if description.lacks(_DECIDED_BY.get(signature.kind, "")):
        return ()
    support: tuple[Change, ...] = ("gpu-support",) if signature.kind == "gpu-unsupported" else ()
    return ("other-build", *support) if error.from_onnxruntime else support


def _is_missed_by_build(error: LoggedError, description: Description, matrix: Matrix) -> bool:
    """Whether it is onnxruntime's build that needs the missing libraries, so that another build may do without."""
    host = description.stated
    if error.signature.provider == "rocm":
        rocm = amd_rules.rocm(host)
        release = rocm and amd_rules.release(matrix, rocm.version)
        others = {file for row in matrix.rocm_releases for file in row.files} - set(release.files if release else ())
        return error.from_onnxruntime and bool(rocm) and others.issuperset(error.names)
    linked = {(major(row.cuda), row.cudnn) for row in installed_builds.builds(matrix, host) if row.cuda}
    rows = [row for name in error.names for row in nvidia_libraries(name, matrix)]
    is_linked = any(row.major == cudnn if row.major else row.cuda == cuda for row in rows for cuda, cudnn in linked)
    return error.from_onnxruntime or is_linked or (not linked and description.loaded == "cuda")
