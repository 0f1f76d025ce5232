"""Puts a text's clues, GPUs and packages together into a Host."""

import re
from dataclasses import fields, replace
from typing import Any, cast

from ortinstall._base.record import record
from ortinstall._base.versions import major, numbers, too_old
from ortinstall._detect.pasted.assumptions import Gap, fill_gaps
from ortinstall._detect.pasted.clues import WORDS, read_clues
from ortinstall._detect.pasted.excerpt import END, Excerpt
from ortinstall._detect.pasted.gpus import read_gpus
from ortinstall._detect.pasted.packages import Package, conda_toolkits, read_packages
from ortinstall._detect.rocm_libraries import release_of_hip
from ortinstall._detect.survey import HostFacts
from ortinstall._model.host import Gpu, Host, Installation, InstalledRuntime, InstalledTorch
from ortinstall._model.matrix import DEFAULT_INDEX, STOCK, Matrix
from ortinstall._rules.amd_rules import OVERRIDE
from ortinstall._rules.nvidia_rules import driver_from_windows_version

_HOST_KEYS = {field.name for field in fields(Host)}
_OF_LINUX = ("glibc", "musl", "distro", "wsl", "container", "jetson")
# An error alone hints at a system and a provider. It takes one of these to describe a machine.
_TELLING = {"gpus", "packages", "python", "nvidia_driver", "jetson", "cuda", "rocm"}


@record
class Description:
    """A host, and what else the text shows about the program that ran on it."""

    host: Host
    gaps: tuple[Gap, ...]  # the weightiest first
    says_enough: bool  # else the host is little more than assumptions
    provider: str | None  # that the program wanted
    loaded: str | None  # a provider of the onnxruntime that ran; cpu if it had no other
    uses_pip: bool  # not so for C++, C# or a frozen app
    is_portable: bool  # ComfyUI's portable folder, whose Python is not on PATH
    uses_uv: bool  # whose environments have no pip

    def lacks(self, fact: str) -> bool:
        return any(gap.fact == fact for gap in self.gaps)


def describe(excerpt: Excerpt, matrix: Matrix, given: Host | None = None) -> Description:
    """The text only adds to a host that is `given`."""
    text = excerpt.text()
    found = read_clues(text)
    found.add(read_gpus(text, matrix))
    packages = read_packages(text, matrix)
    loaded, wanted, mentioned = (_provider(found.facts.get(key), matrix) for key in ("loaded", "wanted", "mentioned"))
    _add_toolkits(found, packages, matrix)
    _add_packages(found, _with_true_flavour(packages, loaded, wanted or mentioned, matrix), matrix)
    _settle_system(found, matrix)

    host = _host(found)
    stated = found.facts.keys() - {"packages"}
    if given:
        host, stated = _completed(given, host, matrix), _HOST_KEYS
    provider = wanted or (loaded if loaded != "cpu" else None) or _installed_provider(host, matrix) or mentioned
    provider = provider or ("cuda" if "cuda" in found.facts and not host.gpus else None)
    # What a host file leaves out is absent. That does not hold for the driver of a GPU that only the text names.
    host, gaps = (host, []) if given and given.gpus == host.gpus else fill_gaps(host, stated, provider, matrix)
    notes = [gap.note for gap in gaps]
    if excerpt.is_cut:
        notes.append(f"Only the first and the last {END // 1000} kB of the text were searched for facts.")
    return Description(
        _with_build(replace(host, notes=(*host.notes, *notes)), found, matrix),
        tuple(gaps),
        says_enough=bool(given or _TELLING & found.sources.keys()),
        provider=provider,
        loaded=loaded,
        uses_pip="without_pip" not in found.facts,
        is_portable="portable" in found.facts and host.os == "windows",
        uses_uv="uv" in found.facts,
    )


def _provider(word: str | None, matrix: Matrix) -> str | None:
    """The matrix's name for it. One that only runs before another, as TensorRT does, counts as that one."""
    spellings = {(word or "").lower(), f"{word}ExecutionProvider".lower()}
    row = next((row for row in matrix.providers if {row.name, row.onnx_name.lower()} & spellings), None)
    return next(iter(row.followed_by), row.name) if row else None


def _installed_provider(host: Host, matrix: Matrix) -> str | None:
    rows = (row for row in matrix.builds if row.name != STOCK and row.name in host.packages)
    return next((row.providers[0] for row in rows), None)


def _with_true_flavour(
    packages: dict[str, Package], loaded: str | None, wanted: str | None, matrix: Matrix
) -> dict[str, Package]:
    """People write "onnxruntime 1.20" for any flavour. The provider that it had, or was chosen for, tells which."""
    stock = packages.get(STOCK)
    if not stock or stock.conda_build or len(matrix.flavour_names & packages.keys()) > 1:
        return packages
    provider = loaded or (wanted if stock.source == WORDS else None)
    names = [row.name for row in matrix.builds if provider in row.providers]
    if STOCK in names or not names:
        return packages
    flavour = max(sorted(set(names)), key=names.count)
    return {flavour if name == STOCK else name: package for name, package in packages.items()}


def _add_toolkits(found: HostFacts, packages: dict[str, Package], matrix: Matrix) -> None:
    if "hip" in found.facts and "rocm" not in found.facts:
        found.state("rocm", release_of_hip(matrix, found.facts["hip"]), found.sources["hip"])
    of_conda = conda_toolkits(packages)
    for kind in ("cuda", "cudnn", "rocm"):
        if kind in of_conda:
            found.installations.append(Installation(cast(Any, kind), of_conda[kind], "conda"))
        elif kind in found.facts:
            found.installations.append(Installation(cast(Any, kind), found.facts[kind]))
    if value := found.facts.get("override"):
        found.state("variables", {OVERRIDE: value}, found.sources["override"])


def _add_packages(found: HostFacts, packages: dict[str, Package], matrix: Matrix) -> None:
    packages = {name: packages[name] for name in sorted(packages.keys() - {"python"})}
    sources = "; ".join(dict.fromkeys(package.source for package in packages.values()))
    found.state("packages", {name: package.version for name, package in packages.items()}, sources)
    found.state("conda_packages", tuple(name for name, package in packages.items() if package.conda_build), sources)
    if "torch" in packages and (cuda := found.facts.get("torch_cuda")):
        found.state("torch", InstalledTorch(cuda, found.facts.get("torch_cudnn")), found.sources["torch_cuda"])
    # conda-forge keeps the plain name for its CUDA builds, such as py312h1234567_200_cuda.
    if (stock := packages.get(STOCK)) and "cuda" in stock.conda_build:
        toolkit = re.search(r"cuda(\d\d)", stock.conda_build)
        cuda = toolkit[1] if toolkit else major(conda_toolkits(packages).get("cuda", "")) or None
        runtime = InstalledRuntime(STOCK, stock.version, ("cuda", "cpu"), cuda, self_built=True)
        found.state("onnxruntime", runtime, stock.source)


def _settle_system(found: HostFacts, matrix: Matrix) -> None:
    """Spell the clues as a host file does, and drop those that the system rules out."""
    facts = found.facts
    if "python" in facts:
        facts["python"] = "3." + facts["python"][1:].lstrip(".")
    if driver := facts.get("nvidia_driver"):
        facts["nvidia_driver"] = driver_from_windows_version(driver) or driver
        found.gpus = found.gpus or [Gpu("nvidia")]
    if "jetson" in facts:
        facts["jetson"] = ".".join(re.findall(r"\d+", facts["jetson"]))
    elif rows := [row for row in matrix.jetpacks if not too_old(f"{facts.get('jetpack', 0)}.0", row.version)]:
        found.state("jetson", max(rows, key=lambda row: numbers(row.version)).first_l4t, found.sources["jetpack"])
    if "jetson" in facts or any(gpu.vendor == "nvidia" and gpu.integrated for gpu in found.gpus):
        found.gpus = found.gpus or [Gpu("nvidia", integrated=True)]
        found.state("os", "linux", "the Jetson board")
        found.state("arch", "aarch64", "the Jetson board")
    facts.update({key: True for key in ("wsl", "container") if key in facts})
    ruled_out = ["musl"] if "glibc" in facts else []
    ruled_out += _OF_LINUX if facts.get("os", "linux") != "linux" else ()
    ruled_out += ["macos"] if facts.get("os") != "macos" else []
    for key in ruled_out:
        facts.pop(key, None)


def _host(found: HostFacts) -> Host:
    facts = {key: value for key, value in found.facts.items() if key in _HOST_KEYS}
    unknown = {"os": "linux", "arch": "aarch64" if facts.get("os") == "macos" else "x86_64", "python": ""}
    shown = {*facts, "gpus", *(copy.kind for copy in found.installations)}
    sources = {key: source for key, source in found.sources.items() if key in shown}
    return Host(
        **{**unknown, **facts}, gpus=tuple(found.gpus), installations=tuple(found.installations), sources=sources
    )


def _completed(given: Host, pasted: Host, matrix: Matrix) -> Host:
    """A file that `detect` wrote is whole. A typed one may leave out the GPU, the driver or packages."""
    if given.sources:
        return given
    has_flavour = bool(matrix.flavour_names & given.packages.keys())
    listed = pasted.sources.get("packages") != WORDS
    added = {
        name: version
        for name, version in pasted.packages.items()
        if listed or not (has_flavour and name in matrix.flavour_names)
    }
    return replace(
        given,
        gpus=given.gpus or pasted.gpus,
        nvidia_driver=given.nvidia_driver or pasted.nvidia_driver,
        installations=given.installations or pasted.installations,
        packages={**added, **given.packages},
    )


def _with_build(host: Host, found: HostFacts, matrix: Matrix) -> Host:
    """Several indexes hold builds of one name and version. The libraries that it asked for tell which one this is."""
    cuda, cudnn = found.facts.get("build_cuda"), found.facts.get("build_cudnn")
    for name in sorted(matrix.flavour_names & host.packages.keys()) if not host.onnxruntime and (cuda or cudnn) else ():
        rows = [row for row in matrix.builds_of(name, host.packages[name], host.platform) if row.cuda]
        rows = [row for row in rows if cuda in (None, major(row.cuda or "")) and cudnn in (None, row.cudnn)]
        if rows and all(row.index != DEFAULT_INDEX for row in rows):
            runtime = InstalledRuntime(name, host.packages[name], rows[0].providers, rows[0].cuda, rows[0].cudnn)
            return replace(host, onnxruntime=runtime)
    return host
