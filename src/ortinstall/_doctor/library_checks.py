"""Turns a tree of libraries into faults: one for each kind of fault, however many libraries have it."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from ortinstall._base.versions import numbers
from ortinstall._base.wording import listed
from ortinstall._binary.facts import DRIVER_FILES
from ortinstall._doctor.case import Case, Fault
from ortinstall._doctor.gpu_checks import cudnn_obstacle, other_build
from ortinstall._doctor.library_tree import Tree, cudnn_of, is_cudnn
from ortinstall._doctor.loader import Node
from ortinstall._doctor.package_checks import flavours
from ortinstall._doctor.runtimes import Runtime
from ortinstall._doctor.system_fixes import MSVC, drop_from_path, update_toolchain_library
from ortinstall._doctor.tree_view import describe
from ortinstall._doctor.unloaded_libraries import family
from ortinstall._model.finding import Kind
from ortinstall._rules.platform_rules import refuses_executable_stack
from ortinstall._rules.system_packages import how_to_install

_TOOLCHAIN = re.compile(r"lib(stdc\+\+|gcc_s|c|m)\.so\.\d+")
# Kind, and what completes "cannot load X: ", for one library and for several.
_WORDING: dict[str, tuple[Kind, str, str]] = {
    "missing": ("missing-library", "it is not installed", "they are not installed"),
    "off-path": (
        "missing-library",
        "it is installed, but off the loader's path",
        "they are installed, but off the loader's path",
    ),
    "wrong-major": (
        "version-mismatch",
        "only another major version is installed",
        "only other major versions are installed",
    ),
    "wrong-architecture": (
        "abi",
        "the only copy is for another architecture",
        "the only copies are for another architecture",
    ),
    "damaged": ("missing-library", "the file is damaged", "the files are damaged"),
    "lacks-symbol": (
        "version-mismatch",
        "the copy found is too old, and lacks a symbol",
        "the copies found are too old, and lack symbols",
    ),
    "shadowed": ("mixed-libraries", "an unfit copy hides the right one", "unfit copies hide the right ones"),
}


def library_faults(case: Case, runtime: Runtime, tree: Tree) -> Iterator[Fault]:
    faulty = [node for node in tree.nodes() if not node.usable and not is_driver(node)]
    msvc = [node for node in faulty if MSVC.fullmatch(node.name)]
    toolchain = [node for node in faulty if _TOOLCHAIN.fullmatch(node.name) and node.lacks]
    yield from _msvc_faults(case, runtime, tree, msvc)
    if toolchain:
        yield _toolchain_fault(case, runtime, toolchain)
    yield from _stack_faults(case, runtime, tree)
    groups: dict[str, list[Node]] = {}
    for node in faulty:
        if node not in msvc and node not in toolchain:
            groups.setdefault(node.status, []).append(node)
    for nodes in sorted(groups.values(), key=len, reverse=True):
        yield _group_fault(case, runtime, nodes)


def is_driver(node: Node) -> bool:
    return node.name.lower() in DRIVER_FILES


def _group_fault(case: Case, runtime: Runtime, nodes: list[Node]) -> Fault:
    kind, one, several = _WORDING[nodes[0].status]
    stack = (
        f" (CUDA {runtime.facts.cuda}, cuDNN {runtime.facts.cudnn})"
        if runtime.facts.cuda and runtime.facts.cudnn
        else ""
    )
    own_files = [node for node in nodes if node.parent is None or "onnxruntime" in node.name]
    broken = [node.path for node in nodes if node.path and (node.shadowing_status or node.status) != "lacks-symbol"]
    owners = [owner.name for owner in map(case.owner, broken) if owner]
    return Fault(
        kind,
        f"{runtime.subject}{stack} cannot load {listed(node.name for node in nodes)}: {several if nodes[1:] else one}.",
        _evidence(nodes),
        _by_hand(case, runtime, nodes),
        mendable=any(_in_a_wheel(case, runtime, node) for node in nodes) or (runtime.is_main and bool(own_files)),
        reinstall=(*owners, *(found.name for found in flavours(case) if own_files and runtime.is_main)),
        distrusts_system=any(
            node.path and not any(map(node.path.is_relative_to, case.target.library_paths(["."]))) for node in nodes
        ),
    )


def _in_a_wheel(case: Case, runtime: Runtime, node: Node) -> bool:
    """Whether a plan can supply it: from NVIDIA's wheels, by its folder, or with a build for the ROCm at hand."""
    # No wheel holds a row's `needs_dlls`, but the planned ones do without.
    patterns = [name for row in case.matrix.libraries for name in (*row.files.get(case.target.os, ()), *row.needs_dlls)]
    if runtime.facts.cuda and any(fnmatch(node.name, pattern) for pattern in patterns):
        return True
    return runtime.is_main and node.status in ("off-path", "wrong-major")


def _by_hand(case: Case, runtime: Runtime, nodes: list[Node]) -> str:
    node = nodes[0]
    if node.status == "off-path":
        folders = list(dict.fromkeys(str(each.other.parent) for each in nodes if each.other))
        if case.target.os == "windows":
            return f'set "PATH={";".join(folders)};%PATH%"'
        return f'export LD_LIBRARY_PATH={case.command(":".join(folders))}"${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"'
    if node.status == "shadowed" and (command := drop_from_path(case, node)):
        return command
    if node.path and (owner := case.owner(node.path)):
        if node.lacks:
            return case.pip("install", "--upgrade", owner.name)
        return case.pip("install", "--force-reinstall", "--no-deps", f"{owner.name}=={owner.version}")
    for row in case.matrix.system_libraries:
        if node.status != "wrong-major" and any(fnmatch(each.name, name) for each in nodes for name in row.files):
            return f"Install it with {how_to_install(case.matrix, case.host, [row.name])}."
    if _in_a_wheel(case, runtime, node):
        return ""
    if node.status == "wrong-major" and runtime.facts.providers:
        return other_build(case, runtime)
    return f"Install {listed(each.name for each in nodes)} from the vendor or the system's packages."


def _evidence(nodes: Sequence[Node]) -> tuple[str, ...]:
    askers = [node.lacked_by or node.parent for node in nodes]
    return tuple(
        f"{node.name}{f', needed by {asker.name}' if asker else ''}: {describe(node)}"
        for node, asker in zip(nodes, askers, strict=True)
    )


def _toolchain_fault(case: Case, runtime: Runtime, nodes: list[Node]) -> Fault:
    newest = [
        max(node.lacks, key=lambda name: (name.startswith("GLIBC"), numbers(name.rpartition("_")[2]))) for node in nodes
    ]
    glibc = [node for node in nodes if node.name.startswith(("libc.", "libm."))]  # no package can replace it
    return Fault(
        "abi",
        f"{runtime.subject} needs a newer C or C++ runtime than it gets: {listed(newest)}.",
        _evidence(nodes),
        update_toolchain_library(case, [*glibc, *nodes][0]),
        mendable=runtime.is_main and bool(glibc),
        needs_other_build=True,
    )


def _msvc_faults(case: Case, runtime: Runtime, tree: Tree, faulty: list[Node]) -> Iterator[Fault]:
    if faulty:
        message = f"The Microsoft C++ runtime is missing or too old: {listed(node.name for node in faulty)}."
        yield Fault("msvc-runtime", message, _evidence(faulty), update_toolchain_library(case, faulty[0]))
        return
    loaded, need = tree.process.loaded("msvcp140.dll"), _msvc_needed(case, runtime, tree)
    have = case.host.msvc and loaded and loaded.binary and loaded.binary.file_version  # not known for Wine's own
    if loaded and have and need and numbers(have)[:2] < numbers(need)[:2]:
        yield Fault(
            "msvc-runtime",
            f"{runtime.subject} needs the Microsoft C++ runtime {need}, and gets {have}.",
            _evidence([loaded]),
            update_toolchain_library(case, loaded),
        )


def _msvc_needed(case: Case, runtime: Runtime, tree: Tree) -> str | None:
    """What the matrix knows, else Microsoft's rule: no older than the tools that built it."""
    build = case.host.onnxruntime if runtime.is_main else None
    rows = case.matrix.builds_of(build.name, build.version, case.host.platform) if build else []
    linkers = (root.binary.linker_version for root in tree.roots if root.binary)
    return next((row.msvc for row in rows if row.msvc), None) or next(linkers, None)


def _stack_faults(case: Case, runtime: Runtime, tree: Tree) -> Iterator[Fault]:
    files = [node.path for node in tree.nodes() if node.path and node.binary and node.binary.executable_stack]
    allowed = tree.process.interpreter.executable_stack or "glibc.rtld.execstack=2" in case.environ.get(
        "GLIBC_TUNABLES", ""
    )
    if files and refuses_executable_stack(case.matrix, case.host) and not allowed:
        yield Fault(
            "abi",
            f"{runtime.subject} asks for an executable stack, which glibc {case.host.glibc} refuses.",
            tuple(f"{file} has an executable PT_GNU_STACK" for file in files),
            case.command("patchelf", "--clear-execstack", *files),
            mendable=runtime.is_main,
            needs_other_build=True,
        )


def driver_faults(case: Case, tree: Tree) -> Iterator[Fault]:
    """For a machine whose driver is otherwise in order."""
    for node in filter(is_driver, tree.nodes()):
        if case.context.described:
            continue
        if node.path and node.path.resolve().parent.name == "stubs":
            message = f"{node.name} is the CUDA toolkit's stub, which only serves for linking, and not the driver."
            yield Fault(
                "driver", message, _evidence([node]), drop_from_path(case, node) or case.command("rm", node.path)
            )
        elif not node.usable:
            inside = "Start the container with: --gpus all -e NVIDIA_DRIVER_CAPABILITIES=compute,utility"
            yield Fault(
                "driver",
                f"The driver's library {node.name} cannot be loaded.",
                _evidence([node]),
                inside if case.host.container else "Reinstall NVIDIA's driver, and check with: nvidia-smi",
            )


def cudnn_faults(case: Case, runtime: Runtime, tree: Tree) -> Iterator[Fault]:
    """Faults of a cuDNN that loads."""
    front = next((node for node in tree.nodes() if node.binary and is_cudnn(node.binary.soname or node.name)), None)
    if not (front and front.path):
        return
    home = _real_folder(front.path)
    strays = [
        node
        for node in front.needs.values()
        if node.path and node.usable and "cudnn" in (family(node.name) or ("",))[0] and _real_folder(node.path) != home
    ]
    if strays:
        yield Fault(
            "mixed-libraries",
            "The parts of cuDNN come from two installations.",
            _evidence([front, *strays]),
            drop_from_path(case, strays[0]) or drop_from_path(case, front),
            mendable=True,
            distrusts_system=True,
        )
    cudnn = cudnn_of(case, front.path)
    if cudnn and cudnn.cuda and runtime.facts.cuda and cudnn.cuda != runtime.facts.cuda:
        message = f"This cuDNN is for CUDA {cudnn.cuda}, and {runtime.title} is for CUDA {runtime.facts.cuda}."
        yield Fault("version-mismatch", message, _evidence([front]), mendable=True)
    elif cudnn and (reason := cudnn_obstacle(case, cudnn.version)):
        yield Fault("gpu-unsupported", f"{reason}.", _evidence([front]), mendable=True)


def _real_folder(file: Path) -> str:
    return os.path.realpath(file.parent)
