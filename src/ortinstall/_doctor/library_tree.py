"""Works out which libraries a process of the target would load, up to its first run on the provider."""

import os
import re
from fnmatch import fnmatch
from pathlib import Path

from ortinstall._activation.files import hook_is_on, preloaded_files
from ortinstall._base.record import record
from ortinstall._base.versions import major, satisfies
from ortinstall._binary.facts import DRIVER_LIBRARIES
from ortinstall._doctor.case import Case
from ortinstall._doctor.elf_loader import ElfProcess
from ortinstall._doctor.loader import Node, Process
from ortinstall._doctor.plugin_checks import plugin_files, plugins_in_use
from ortinstall._doctor.runtimes import Runtime
from ortinstall._doctor.symbols import SymbolCheck
from ortinstall._doctor.windows_loader import WindowsProcess
from ortinstall._model.host import Installation

HOOK = "start-up hook"
_CUDNN = re.compile(r"(lib)?cudnn(\.so\.\d+|64_\d+\.dll)")


@record
class Tree:
    process: Process
    symbols: SymbolCheck
    roots: tuple[Node, ...]

    def nodes(self) -> list[Node]:
        return list(dict.fromkeys(node for root in self.roots for node in root.walk()))


def new_process(case: Case, hook_folders: list[Path]) -> Process:
    if case.target.os != "windows":
        return ElfProcess(case.target.executable, case.environ)
    python = _base_interpreter(case)
    path = ";".join([*map(str, hook_folders), case.environ.get("PATH", "")])
    conda = [python.parent / "Library" / "bin"] if (python.parent / "conda-meta").is_dir() else []
    return WindowsProcess(python, {**case.environ, "PATH": path}, [*hook_folders, *conda])


def _base_interpreter(case: Case) -> Path:
    """A venv's python.exe on Windows only starts another, and the Microsoft Store's is no file that can be read."""
    base = Path(case.target.scheme["include"]).parent / "python.exe"  # a venv has no headers of its own
    return base if base.is_file() else case.target.executable


def load(case: Case, runtime: Runtime, provider: str) -> Tree:
    process = prepared_process(case, runtime)
    facts, folder = runtime.facts, runtime.folder
    roots = [process.open(file, "") for file in runtime.files]
    if facts.core:
        roots.append(process.open(folder / facts.core, ""))
    row = case.matrix.provider(provider)
    names = [name for name in (provider, *(row.followed_by if row else ())) if name in facts.provider_files]
    if names:
        bridge = (
            "onnxruntime_providers_shared.dll" if case.target.os == "windows" else "libonnxruntime_providers_shared.so"
        )
        roots.append(_open_provider(process, folder / bridge))
    providers = {name: _open_provider(process, folder / facts.provider_files[name]) for name in names}
    plugins = (file for plugin in plugins_in_use(case, runtime, provider) for file in plugin_files(case, plugin))
    roots += [*providers.values(), *(_open_provider(process, file) for file in plugins)]
    if (cuda := providers.get("cuda")) and cuda.binary:
        for name in (*facts.late_loaded, *_supplied_compiler(case, facts.cuda), DRIVER_LIBRARIES[case.target.os]):
            if name not in cuda.needs:
                process.open_late(name, cuda)
    tree = Tree(process, SymbolCheck(process), tuple(dict.fromkeys(roots)))
    for node in tree.nodes():
        _open_delayed(case, process, node)
    for node in tree.nodes():
        _open_cudnn_parts(case, process, node)
    for root in tree.roots:
        tree.symbols.mark(root, unversioned=root in providers.values() and all(each.binary for each in tree.roots))
    return tree


def _supplied_compiler(case: Case, cuda: str | None) -> list[str]:
    """NVRTC, with which cuDNN compiles some kernels. It counts only where `apply` supplied it."""
    rows = (row for row in case.matrix.libraries if (row.part, row.cuda) == ("nvrtc", cuda))
    names = (name for row in rows for name in row.files.get(case.target.os, ())[:1])
    return [name for name in names if case.setup and name in case.setup.libraries]


def prepared_process(case: Case, runtime: Runtime) -> Process:
    """A process as the start-up hook leaves it."""
    setup = case.setup
    if not (
        setup and hook_is_on(case.target, case.environ) and {"onnxruntime", *setup.triggers} & set(runtime.modules)
    ):
        return new_process(case, [])
    files = preloaded_files(setup, case.target)
    folders = [*(file.parent for file in files), *case.target.library_paths(setup.folders)]
    process = new_process(case, list(dict.fromkeys(folders)))
    if "torch" in setup.import_first:
        import_torch(case, process)
    preloaded = [process.loaded(file.name) or process.open(file, HOOK) for file in files]
    for node in (node for root in preloaded for node in root.walk()):
        for name, need in node.needs.items():  # the hook supplies what is lacking: a later file, or one of its folders'
            copies = (process.open(folder / name, HOOK) for folder in folders if (folder / name).is_file())
            node.needs[name] = need if need.binary else process.loaded(name) or next(copies, need)
    return process


def import_torch(case: Case, process: Process) -> None:
    folder = next((entry / "torch/lib" for entry in case.target.import_path if (entry / "torch/lib").is_dir()), None)
    patterns = ("*.dll",) if case.target.os == "windows" else ("libtorch_global_deps.so", "libtorch_python.so")
    for pattern in patterns:
        for file in sorted(folder.glob(pattern)) if folder else ():
            process.open(file, "torch")


def _open_provider(process: Process, file: Path) -> Node:
    return process.open_provider(file, "") if isinstance(process, WindowsProcess) else process.open(file, "")


def _open_delayed(case: Case, process: Process, node: Node) -> None:
    """Windows has many delay-loaded DLLs that are rightly absent, so only the GPU's count."""
    patterns = [pattern.lower() for row in case.matrix.libraries for pattern in row.files.get("windows", ())]
    for name in node.binary.delay_loaded if node.binary else ():
        if any(fnmatch(name.lower(), pattern) for pattern in patterns):
            process.open_late(name, node)


def _open_cudnn_parts(case: Case, process: Process, node: Node) -> None:
    """cuDNN's main file only opens the others, by name: those that every release has, and those beside it."""
    found = _CUDNN.fullmatch((node.binary and node.binary.soname) or node.name)
    if not (found and node.binary and node.path):
        return
    system = case.target.os
    rows = [row for row in case.matrix.libraries if row.files.get(system, ())[:1] == (found[0],)]
    names = [name for row in rows for name in row.files[system][1:] if "*" not in name]
    names += sorted(file.name for file in node.path.parent.glob(f"*cudnn_*{found[2]}"))
    if system == "windows" and (cudnn := cudnn_of(case, node.path)):
        names += [dll for row in rows for dll, when in row.needs_dlls.items() if satisfies(cudnn.version, when)]
    for name in dict.fromkeys(names):
        if "_train" not in name:
            process.open_late(name, node)


def is_cudnn(name: str) -> bool:
    return bool(_CUDNN.fullmatch(name))


def cudnn_of(case: Case, file: Path) -> Installation | None:
    """The copy that holds this file. Two majors can share a folder, as all of cuDNN's wheels do."""
    for found in case.host.installations:
        folders = list(map(os.path.realpath, case.target.library_paths(found.folders)))
        is_its_major = re.search(rf"(\.so\.|64_){major(found.version)}\b", file.name)
        if found.kind == "cudnn" and is_its_major and os.path.realpath(file.parent) in folders:
            return found
    return None
