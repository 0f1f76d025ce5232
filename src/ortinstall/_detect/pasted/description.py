"""Puts a text's clues, GPUs and packages together into a Host."""

import re
from dataclasses import dataclass, fields, replace
from typing import Literal

from ortinstall._base.versions import major, numbers, too_old
from ortinstall._detect.installed.rocm_libraries import release_of_hip
from ortinstall._detect.pasted.assumptions import Assumption, with_assumptions
from ortinstall._detect.pasted.clues import WORDS, read_clues
from ortinstall._detect.pasted.gpus import read_gpus
from ortinstall._detect.pasted.packages import Package, conda_toolkits, read_packages
from ortinstall._detect.pasted.text import END, Excerpt
from ortinstall._detect.survey import HostFacts
from ortinstall._model.host import Gpu, Host, Installation, InstalledRuntime, InstalledTorch
from ortinstall._model.matrix import DEFAULT_INDEX, STOCK, Matrix
from ortinstall._packages.distributions import canonical
from ortinstall._rules.amd_rules import OVERRIDE
from ortinstall._rules.nvidia_rules import driver_from_windows_version

_HOST_KEYS = {field.name for field in fields(Host)}
_OF_LINUX = ("glibc", "musl", "distro", "wsl", "container", "jetson")
# An error alone hints at a system and a provider. It takes one of these to describe a machine.
_TELLING = {"gpus", "packages", "python", "nvidia_driver", "jetson", "cuda", "rocm"}


@dataclass(frozen=True)
class Description:
    """A host, and what else the text shows about the program that ran on it."""

    host: Host  # with the assumptions that a plan needs
    stated: Host  # without them
    assumptions: tuple[Assumption, ...]  # the weightiest first
    says_enough: bool  # else the host is little more than assumptions
    provider: str | None  # that the program wanted
    loaded: str | None  # a provider of the onnxruntime that ran; cpu if it had no other
    flavours: tuple[str, ...]  # all that the text names, with or without a version
    imported: str | None  # what onnxruntime.__version__ gave
    # portable: ComfyUI's own Python. frozen: an app made by PyInstaller. native: C++, C#, Java or Node.
    launcher: Literal["python", "uv", "portable", "frozen", "native"]
    symptom: Literal["install", "idle", "crash", "hang", "cost", "answers", "unknown"] | None  # cost: time or memory
    shows_language: bool  # else Python is only the likeliest
    has_loaded: bool  # the provider is seen to have started, or onnxruntime to have got as far as the model
    is_out_of_reach: bool  # it ran on a phone or in a browser
    is_bundled: bool  # the traceback runs through a package that carries its own onnxruntime

    @property
    def uses_pip(self) -> bool:
        return self.launcher not in ("frozen", "native")

    def lacks(self, fact: str) -> bool:
        return any(one.fact == fact for one in self.assumptions)

    def doubting(self, *facts: str) -> "Description":
        """The same, with no plan allowed to rest on what is assumed of these facts."""
        assumptions = (one._replace(is_doubtful=True) if one.fact in facts else one for one in self.assumptions)
        return replace(self, assumptions=tuple(assumptions))


def describe(excerpt: Excerpt, matrix: Matrix, given: Host | None = None) -> Description:
    """Read the host that a text describes. The text only adds to a host that is `given`."""
    text = excerpt.text()
    found = read_clues(text)
    found.add(read_gpus(text, matrix))
    packages = read_packages(text, matrix)
    if "self_built" in found.facts:  # the matrix knows nothing of such a build
        packages = {
            name: one for name, one in packages.items() if name not in matrix.flavour_names or one.source != WORDS
        }
    loaded, wanted, mentioned = (_provider(found.facts.get(key), matrix) for key in ("loaded", "wanted", "mentioned"))
    _add_toolkits(found, packages, matrix)
    if "cuda" in found.facts and all(gpu.vendor == "nvidia" for gpu in found.gpus):
        mentioned = mentioned or "cuda"
    _add_packages(found, _with_true_flavour(packages, loaded, wanted or mentioned, matrix), matrix)
    _settle_system(found, matrix)

    stated = _with_build(_completed(given, _host(found), matrix) if given else _host(found), found, matrix)
    provider = wanted or (loaded if loaded != "cpu" else None) or _installed_provider(stated, matrix) or mentioned
    known = set(_HOST_KEYS) if given else found.facts.keys() - {"packages"}
    # Many programs ask for CUDA on any machine, so a build for another provider says more about the GPU.
    if provider == "cuda" and {loaded, _installed_provider(stated, matrix)} - {None, "cpu", "cuda"}:
        known.add("other_provider")
    host, assumptions = with_assumptions(stated, known, provider, matrix)
    # What a host file leaves out is absent. That does not hold for the driver of a GPU that only the text names.
    if given and given.gpus == stated.gpus:
        host, assumptions = stated, []
    notes = [one.note for one in assumptions]
    if excerpt.is_cut:
        notes.append(f"Only the first and the last {END // 1000} kB of the text were searched for facts.")
    launcher = found.facts.get("launcher", "native" if "out_of_reach" in found.facts else "python")
    in_traceback = set(map(canonical, re.findall(r"-packages[/\\](\w{1,60})", text)))
    # In prose, a plain "onnxruntime 1.20" is any language's.
    lists_wheels = any(name != STOCK or package.source != WORDS for name, package in packages.items())
    return Description(
        replace(host, notes=(*host.notes, *notes)),
        replace(stated, jetson=host.jetson),  # a Jetson's builds exist only by JetPack
        tuple(assumptions),
        says_enough=bool(given or _TELLING & found.sources.keys()),
        provider=provider,
        loaded=loaded,
        flavours=tuple(sorted(matrix.flavour_names & set(re.findall(r"[a-z-]+", text.lower().replace("_", "-"))))),
        imported=found.facts.get("imported"),
        launcher="python" if launcher == "portable" and host.os != "windows" else launcher,
        symptom=found.facts.get("symptom"),
        shows_language=bool("launcher" in found.facts or "python" in found.facts or lists_wheels or given),
        has_loaded="has_loaded" in found.facts,
        is_out_of_reach="out_of_reach" in found.facts and launcher == "native",
        is_bundled=any(row.own_runtime and row.name in in_traceback for row in matrix.apps),
    )


def _provider(word: str | None, matrix: Matrix) -> str | None:
    """The matrix's name for a provider. One that only runs before another, as TensorRT does, counts as that one."""
    spellings = {(word or "").lower(), f"{word}ExecutionProvider".lower()}
    row = next((row for row in matrix.providers if {row.name, row.onnx_name.lower()} & spellings), None)
    return next(iter(row.followed_by), row.name) if row else None


def _installed_provider(host: Host, matrix: Matrix) -> str | None:
    rows = (row for row in matrix.builds if row.name != STOCK and row.name in host.packages)
    return next((row.providers[0] for row in rows), None)


def _with_true_flavour(
    packages: dict[str, Package], loaded: str | None, wanted: str | None, matrix: Matrix
) -> dict[str, Package]:
    """Rename a plain "onnxruntime", which people write for any flavour, after the provider that it had or wanted."""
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
    of_conda = conda_toolkits(packages, matrix)
    for kind in ("cuda", "cudnn", "rocm"):
        if version := of_conda.get(kind) or found.facts.get(kind):
            found.installations.append(Installation(kind, version, "conda" if kind in of_conda else "system"))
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
        cuda = toolkit[1] if toolkit else major(conda_toolkits(packages, matrix).get("cuda", "")) or None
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
    """A typed host file, with the GPU, driver and packages that it leaves out. One that `detect` wrote is whole."""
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
    """The host with its onnxruntime, where the libraries that it asked for show that it is not the default index's."""
    cuda, cudnn = found.facts.get("build_cuda"), found.facts.get("build_cudnn")
    for name in sorted(matrix.flavour_names & host.packages.keys()) if not host.onnxruntime and (cuda or cudnn) else ():
        rows = [row for row in matrix.builds_of(name, host.packages[name], host.platform) if row.cuda]
        rows = [row for row in rows if cuda in (None, major(row.cuda or "")) and cudnn in (None, row.cudnn)]
        if rows and all(row.index != DEFAULT_INDEX for row in rows):
            runtime = InstalledRuntime(name, host.packages[name], rows[0].providers, rows[0].cuda, rows[0].cudnn)
            return replace(host, onnxruntime=runtime)
    return host
