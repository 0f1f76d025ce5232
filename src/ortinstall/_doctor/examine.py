"""Runs every check on every runtime, in the order in which a start would meet the faults."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ortinstall._binary.facts import CudaUse
from ortinstall._doctor import cuda_users, gpu_checks, library_checks, package_checks, plugin_checks
from ortinstall._doctor.case import Case, Fault
from ortinstall._doctor.library_tree import Tree, load
from ortinstall._doctor.model_cache import cache_faults
from ortinstall._doctor.overlay_checks import overlay_faults
from ortinstall._doctor.runtimes import Runtime, installed_runtimes, runtimes_at
from ortinstall._doctor.torch_checks import torch_faults
from ortinstall._doctor.unfinished_run import unfinished_run_faults
from ortinstall._doctor.unloaded_libraries import refine


@dataclass
class Examination:
    runtime: Runtime | None  # None: Python has no onnxruntime to import
    provider: str = "cpu"
    tree: Tree | None = None
    faults: list[Fault] = field(default_factory=list)

    @property
    def is_main(self) -> bool:
        return self.runtime is None or self.runtime.is_main


def examine(case: Case, path: Path | None) -> list[Examination]:
    if not path and (unused := list(overlay_faults(case))):
        return [Examination(None, faults=[*unfinished_run_faults(case), *unused])]
    runtimes = runtimes_at(case, path) if path else list(installed_runtimes(case))
    examinations = [_examine(case, runtime) for runtime in runtimes]
    if path is None:
        if not any(runtime.is_main for runtime in runtimes):
            remains = list(package_checks.flavour_faults(case, None))
            if remains or not runtimes:
                examinations.insert(0, Examination(None, faults=remains or [package_checks.absent(case)]))
        examinations[0].faults += package_checks.numpy_faults(case)
        examinations[0].faults += package_checks.activation_faults(case, runtimes)
        examinations[0].faults += cache_faults(case)
        examinations[0].faults[:0] = unfinished_run_faults(case)
        examinations += (_examine_user(case, *found) for found in cuda_users.installed_users(case, runtimes))
    return examinations


def _examine_user(case: Case, runtime: Runtime, use: CudaUse) -> Examination:
    assert runtime.user
    tree = cuda_users.nvidia_tree(case, runtime, use)
    refine(case, runtime, tree)
    faults = list(cuda_users.fit_faults(case, runtime.user))
    return Examination(runtime, "cuda", tree, faults or list(library_checks.library_faults(case, runtime, tree)))


def _examine(case: Case, runtime: Runtime) -> Examination:
    provider = gpu_checks.choose_provider(case, runtime)
    faults = list(package_checks.flavour_faults(case, runtime)) if runtime.is_main else []
    if runtime.read_error and not faults:
        message = f"A library of {runtime.title} is damaged."
        faults = [Fault("missing-library", message, (runtime.read_error,), "Install it again.", runtime.is_main)]
    faults += package_checks.abi_faults(case, runtime)
    faults += plugin_checks.absent_plugin_faults(case, runtime)
    faults += plugin_checks.plugin_faults(case, runtime, provider)
    wrong_build = [] if faults and provider == "cpu" else list(gpu_checks.build_faults(case, runtime, provider))
    faults += wrong_build
    # Mach-O is not read. macOS has its GPU provider built in, with nothing to find.
    tree = None if case.target.os == "macos" or runtime.read_error else load(case, runtime, provider)
    if tree:
        refine(case, runtime, tree)
    if wrong_build and provider != "cpu":
        return Examination(runtime, provider, tree, faults)  # its libraries would be of no use
    faults += gpu_checks.code_faults(case, runtime, provider)
    machine = list(gpu_checks.machine_faults(case, runtime, provider)) if runtime.facts.providers else []
    libraries = list(_tree_faults(case, runtime, tree)) if tree else []
    if tree and not machine:
        machine += library_checks.driver_faults(case, tree)
    faults += [*libraries, *machine, *gpu_checks.system_library_faults(case, provider)]
    return Examination(runtime, provider, tree, faults)


def _tree_faults(case: Case, runtime: Runtime, tree: Tree) -> Iterator[Fault]:
    unloadable = list(library_checks.library_faults(case, runtime, tree))
    if any(node.name in runtime.facts.provider_files.values() for node in tree.roots):
        yield from torch_faults(case, runtime, tree, loads=not unloadable)
    set_up = case.setup.folders if case.setup and runtime.facts.cuda else ()
    files = [file for node in tree.nodes() for file in (node.path, node.other) if file]
    folders = [*(file.parent for file in files), *case.target.library_paths(set_up)]
    yield from package_checks.library_package_faults(case, set(map(os.path.realpath, folders)))
    yield from unloadable
    yield from library_checks.cudnn_faults(case, runtime, tree)
