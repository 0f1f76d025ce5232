"""The rows of the matrix. A YAML row has exactly the keys of its class; a section is a field of `Matrix`.

Docstrings, and comments at the end of a field's line, become docs/matrix-keys.md.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ortinstall._base.errors import InputError
from ortinstall._base.versions import parse, satisfies
from ortinstall._model.finding import Kind
from ortinstall._model.host import TORCH_FAMILY, Os, Vendor

SCHEMA = 3
DEFAULT_INDEX = "pypi"  # whichever index the user's pip is configured with
INSTALLED = "installed"  # in place of an index, for what the environment holds and no index is known to have
STOCK = "onnxruntime"  # the CPU flavour, and the folder that every flavour owns
# MIGraphX's caches, which older releases set or offered. Their key ignores a model's weights and most of its shapes.
MODEL_CACHES = ("ORT_MIGRAPHX_CACHE_DIR", "ORT_MIGRAPHX_CACHE_PATH", "ORT_MIGRAPHX_MODEL_CACHE_PATH")

Platform = Literal[
    "linux-x86_64", "linux-aarch64", "windows-x86_64", "windows-aarch64", "macos-x86_64", "macos-aarch64"
]
NAME_MARK = "{name}"  # in a signature's phrases and message
PHRASE_REACH = 600  # characters on each side of a phrase that can be looked at

Mend = Literal["reinstall", "gpu-build", "other-build", "libraries", "torch"]


@dataclass(frozen=True)
class Evidence:
    """How a row is known."""

    kind: Literal["binary", "docs", "report"]  # `binary` (read from the wheel), `docs` (the vendor's) or `report`
    source: str  # where it was seen, and which fields are inferred


FROM_ENVIRONMENT = Evidence("binary", "the installed files")


@dataclass(frozen=True)
class Index:
    """A place to download from. The default index has no URL. A flat one is a folder of files, not a simple index."""

    name: str
    evidence: Evidence
    url: str | None = None
    flat: bool = False
    third_party: str | None = None  # who publishes there, if it is not the vendor


@dataclass(frozen=True)
class Flavour:
    """A distribution that owns the `onnxruntime` folder."""

    name: str
    evidence: Evidence
    third_party_on: tuple[str, ...] = ()  # indexes where someone other than the vendor publishes this name
    versions: str = ""  # specifier, where other releases of this name have a folder of their own


@dataclass(frozen=True)
class FullPrecision:
    """One way to keep a provider from computing an FP32 model in FP16 or TF32. Empty selectors match everything."""

    evidence: Evidence
    since: str | None = None  # the first onnxruntime that it works with
    plugin: bool | None = None  # only with, or only without, a plugin
    devices: tuple[Literal["GPU", "NPU", "CPU"], ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)  # of the provider
    variables: Mapping[str, str] = field(default_factory=dict)  # for the whole process, where no option does it


@dataclass(frozen=True)
class Tuning:
    """Settings that `tune` tries with a provider. Empty selectors match everything."""

    evidence: Evidence
    since: str | None = None  # the first onnxruntime that it works with
    plugin: bool | None = None  # only with, or only without, a plugin
    needs_gpu: bool = False  # only where the provider has a GPU
    lowers_precision: bool = False  # so it is tried only with --tolerance
    options: Mapping[str, str] = field(default_factory=dict)  # of the provider
    session: Mapping[str, str] = field(default_factory=dict)  # attributes and entries of SessionOptions
    cache_option: str | None = None  # the provider's option that takes the folder of its compile cache


@dataclass(frozen=True)
class Provider:
    """An execution provider. All that the code knows about one stands here."""

    name: str
    onnx_name: str
    evidence: Evidence
    vendor: Vendor | None = None  # set if it runs only on this vendor's GPUs
    stack: Literal["cuda", "rocm"] | None = None  # the toolkit that its builds link
    nvidia_libraries: tuple[Literal["cudnn", "tensorrt"], ...] = ()  # that it needs besides the toolkit
    compute_capabilities: tuple[str, ...] = ()  # specifiers, where it refuses GPUs that meet none of them
    drivers: Mapping[str, Mapping[Os, str]] = field(default_factory=dict)  # its own oldest ones, by CUDA major
    system_libraries: tuple[str, ...] = ()  # names of `system_libraries` rows that it needs on Linux
    late_libraries: tuple[str, ...] = ()  # those of them whose absence it only warns of
    followed_by: tuple[str, ...] = ()  # providers that run what it leaves; one that has any is used only when named
    session_options: Mapping[str, str] = field(default_factory=dict)  # attributes of SessionOptions that it needs
    device_option: Literal["device_type"] | None = None  # the provider option that chooses among OpenVINO's devices
    takes_device_id: bool = False  # the provider option `device_id` chooses a GPU by its number
    preferred_device: Literal["GPU", "NPU"] = "GPU"  # where its plugin offers both
    has_integer_devices: bool = False  # some take only quantized models, so `verify` tries one of those too
    safe_with: tuple[Literal["threads", "fork"], ...] = ()  # else a route has threads take turns, and a fork leave it
    full_precision: tuple[FullPrecision, ...] = ()  # the first that fits is used; if none does, a route moves nothing
    tuning: tuple[Tuning, ...] = ()  # each is a candidate of its own
    model_caches: tuple[str, ...] = ()  # variables that can make it run another model's program, and so stop a route
    plugin_module: str | None = None  # the module of its plugin, where it also comes as one
    built_in_text: str | None = None  # a text that only its code holds, where it has no library of its own
    note: str | None = None  # shown in every plan that uses it
    no_nodes_note: str | None = None  # shown when it takes none of a model


@dataclass(frozen=True)
class ProviderOrder:
    """The providers for one vendor's GPUs on one OS, best first."""

    vendor: Vendor
    os: Os
    providers: tuple[str, ...]
    fallbacks: tuple[str, ...]  # tried after those, before the CPU
    evidence: Evidence


@dataclass(frozen=True)
class Companion:
    """A package that must be installed beside a build that does not ask for it."""

    name: str
    version: str
    index: str = DEFAULT_INDEX
    per_gfx: bool = False  # there is one for each GPU target, called NAME-gfx1100


@dataclass(frozen=True)
class Build:
    """The onnxruntime wheels of one name, version, index and platform (and ROCm release, in AMD's folders)."""

    name: str
    version: str
    index: str
    platform: Platform  # "linux-x86_64", "windows-aarch64"
    providers: tuple[str, ...]
    pythons: tuple[str, ...]  # "3.11", "3.13t"
    evidence: Evidence
    glibc: str | None = None  # oldest
    macos: str | None = None  # oldest
    msvc: str | None = None  # oldest MSVC runtime
    numpy: str = ""  # specifier: what it really works with
    cuda: str | None = None  # the toolkit that built it
    min_cuda: str | None = None  # oldest runtime that it links with, where newer than its major's `min_runtime`
    cudnn: str | None = None  # major
    tensorrt: str | None = None  # major
    min_tensorrt: str | None = None  # the release that built it; where unread, that of the next older build counts
    native: tuple[str, ...] = ()  # the GPUs that it has machine code for: "86", "90a", "100f"
    ptx: tuple[str, ...] = ()  # the targets of code that the driver compiles
    rocm: str | None = None  # "7.2.4" serves every 7.2; "7" serves every 7
    gfx: tuple[str, ...] = ()  # the AMD GPUs that it has code for; empty where kernels come from ROCm
    links: tuple[str, ...] = ()  # the GPU libraries in its import lists
    executable_stack: bool = False  # on a file that Python loads
    jetpack: str | None = None  # it runs only on a Jetson with this release, and on that release's libraries
    file: str | None = None  # the wheel's path below the index's URL, with {python} for cp312
    save_as: str | None = None  # the wheel's name, where its URL ends in another one, which pip rejects
    companions: tuple[Companion, ...] = ()
    folders: tuple[str, ...] = ()  # below site-packages, for the loader's path

    @property
    def may_be_unlisted(self) -> bool:
        """Whether the default index may lack this build, since it is known only from a report."""
        return (self.index, self.evidence.kind) == (DEFAULT_INDEX, "report")

    def __str__(self) -> str:
        stack = f" (CUDA {self.cuda}, cuDNN {self.cudnn})" if self.cuda else f" (ROCm {self.rocm})" if self.rocm else ""
        return f"{self.name} {self.version} from {self.index}{stack}"


@dataclass(frozen=True)
class Plugin:
    """A provider that is registered at run time on top of the stock `onnxruntime`."""

    name: str
    version: str
    index: str
    platform: Platform
    provider: str
    module: str
    onnxruntime: str  # specifier
    evidence: Evidence
    pythons: tuple[str, ...] = ()
    requires_python: str = ""  # specifier, in place of `pythons` where one wheel serves them all
    glibc: str | None = None  # oldest
    macos: str | None = None  # oldest
    cuda: str | None = None  # the major of the runtime that it carries
    rocm: str | None = None
    gfx: tuple[str, ...] = ()
    companions: tuple[Companion, ...] = ()
    rocm_wheels: tuple[Companion, ...] = ()  # ROCm itself, where the system's copy will not do
    folders: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()  # to load first, from those folders or from ROCm's
    import_first: tuple[str, ...] = ()  # each counts only if the plan has a package of that name

    def has_wheel_for(self, python: str) -> bool:
        return python in self.pythons if self.pythons else satisfies(python.rstrip("t"), self.requires_python)


@dataclass(frozen=True)
class CudaUser:
    """One release of another package whose binaries load NVIDIA's libraries, though its metadata does not say so."""

    name: str
    version: str
    platform: Platform
    modules: tuple[str, ...]  # whose import leads to those binaries
    pythons: tuple[str, ...]
    evidence: Evidence
    glibc: str | None = None  # oldest
    onnxruntime: str = ""  # specifier, where it runs its models on the environment's onnxruntime
    cuda: str | None = None  # the toolkit that built it, or only its major. Unset where it opens nothing.
    cudnn: str | None = None  # major
    opens: tuple[str, ...] = ()  # the files of `libraries` rows that it links or opens by name, and does not carry
    native: tuple[str, ...] = ()
    ptx: tuple[str, ...] = ()
    executable_stack: bool = False

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


@dataclass(frozen=True)
class App:
    """What a plan must know of a package, whatever its release, and cannot see in the environment."""

    name: str
    evidence: Evidence
    brings: tuple[str, ...] = ()  # the `cuda_users` that it depends on, for a plan that is made offline
    cuda_extra: str | None = None  # the extra with its NVIDIA wheels, since no installer records that it was asked for
    own_runtime: bool = False  # it carries an onnxruntime, and ignores the environment's


@dataclass(frozen=True)
class Tie:
    """What some releases of these packages need beside them. Rows of torch limit the others without asking for them."""

    names: tuple[str, ...]
    evidence: Evidence
    versions: str = ""  # specifier
    cuda: str = ""  # specifier: in a row of torch, only its builds for such a CUDA. Else the one that they are for.
    requires: Mapping[str, str] = field(default_factory=dict)  # specifiers, by package
    compiled_for: Literal["torch", "cuda-torch", "cuda"] | None = None  # each build works only with its own of these


@dataclass(frozen=True)
class KnownFault:
    """A known fault of some builds, or of the plugins that it names. Other empty selectors match everything."""

    text: str  # completes "onnxruntime-gpu 1.22.0 ..."
    evidence: Evidence
    names: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()
    versions: str = ""  # specifier
    indexes: tuple[str, ...] = ()
    platforms: tuple[Platform, ...] = ()
    executable_stack: bool = False  # only builds that ask for one
    glibc: str = ""  # specifier: only on such hosts
    wsl: bool = False  # only under WSL
    blocks: bool = False  # else it is a note

    def describes(self, build: Build | Plugin) -> bool:
        """Whether the fault concerns this build or plugin on at least some hosts."""
        if isinstance(build, Plugin):
            selected = build.name in self.plugins
        else:
            named = build.name in self.names or not (self.names or self.plugins)
            selected = named and (build.executable_stack or not self.executable_stack)
        return (
            selected
            and (not self.indexes or build.index in self.indexes)
            and (not self.platforms or build.platform in self.platforms)
            and satisfies(build.version, self.versions)
        )


@dataclass(frozen=True)
class WheelFile:
    """What a download from this index must hash to."""

    index: str
    file: str
    sha256: str
    size: int = 0  # 0: not known


@dataclass(frozen=True)
class TorchRelease:
    """A torch version, with the torchvision and torchaudio that go with it."""

    version: str
    evidence: Evidence
    torchvision: str | None = None
    torchaudio: str | None = None
    torchaudio_for: Mapping[str, str] = field(default_factory=dict)  # by variant, where its index has another one
    unlabelled_on: tuple[Platform, ...] = ()  # there the companions' versions have no `+variant` on any index


@dataclass(frozen=True)
class TorchBuild:
    """One variant of some torch versions. Off the default index, versions end in `+variant`, unless `paths` differ."""

    versions: tuple[str, ...]
    variant: str  # cpu, cu121, rocm6.2, xpu
    index: str
    platforms: tuple[Platform, ...]
    pythons: tuple[str, ...]
    evidence: Evidence
    glibc: str | None = None
    macos: str | None = None
    numpy: str = ""
    cuda: str | None = None
    cudnn: str | None = None  # as exact as known
    native: tuple[str, ...] = ()  # empty: not known
    ptx: tuple[str, ...] = ()
    rocm: str | None = None
    gfx: tuple[str, ...] = ()
    pins: Mapping[str, str] = field(default_factory=dict)  # NVIDIA wheels at exact versions, where read
    jetpack: str | None = None  # as for a Build
    paths: Mapping[str, str] = field(default_factory=dict)  # on a flat index: torch's wheel and its companions'
    note: str | None = None  # shown in a plan that installs it


@dataclass(frozen=True)
class CudaMajor:
    """What every release of one CUDA major needs."""

    major: str
    driver: Mapping[Os, str]  # oldest that runs native code of any minor
    min_runtime: str  # oldest runtime that onnxruntime builds of this major link with
    evidence: Evidence


@dataclass(frozen=True)
class Toolkit:
    """One release of the CUDA toolkit."""

    version: str  # "12.8"
    driver: Mapping[Os, str]  # oldest that compiles its PTX
    evidence: Evidence


@dataclass(frozen=True)
class Architecture:
    """One NVIDIA compute capability, with specifiers for the library versions that serve it."""

    compute_capability: str
    cuda: str
    cudnn: str
    evidence: Evidence
    tensorrt: str = ""
    last_driver: str | None = None  # branch, such as "580"
    jetson: bool = False  # runs only code built for exactly this capability
    names: tuple[str, ...] = ()  # parts of product names, for drivers that do not report the capability


@dataclass(frozen=True)
class Library:
    """Where one NVIDIA library lives. Rows of one CUDA major stand in load order."""

    part: str  # cudart, nvjitlink, nvrtc, cublas, cufft, curand, cudnn, tensorrt
    cuda: str  # major
    package: str
    folder: Mapping[Os, str]  # below site-packages
    files: Mapping[Os, tuple[str, ...]]  # names or glob patterns in load order; the first is a name, always present
    evidence: Evidence
    major: str | None = None  # of cuDNN or TensorRT; None marks a part of the CUDA toolkit
    needs_parts: tuple[str, ...] = ()  # that must come with it where a plan supplies only some parts
    needs_dlls: Mapping[str, str] = field(default_factory=dict)  # that it opens and does not ship: in which versions


@dataclass(frozen=True)
class Stack:
    """NVIDIA wheels of one toolkit release: every toolkit part, and the preferred cuDNN."""

    cuda: str
    platforms: tuple[Platform, ...]
    wheels: Mapping[str, str]
    evidence: Evidence
    glibc: str | None = None


@dataclass(frozen=True)
class LibraryWheel:
    """A cuDNN or TensorRT wheel that a plan may choose."""

    package: str
    version: str
    platforms: tuple[Platform, ...]
    evidence: Evidence
    index: str = DEFAULT_INDEX
    glibc: str | None = None
    clashes_with: str = ""  # specifier: the copies from which it would load a file that it names and lacks


@dataclass(frozen=True)
class JetPack:
    """One release of Jetson's system, and its CUDA."""

    version: str
    l4t: str  # specifier
    cuda: str
    evidence: Evidence
    cudnn: str | None = None
    community_index: str | None = None  # only ever named in a hint

    @property
    def first_l4t(self) -> str:
        return self.l4t.lstrip("=>~").split(",")[0].rstrip(".*")


@dataclass(frozen=True)
class Override:
    """An HSA_OVERRIDE_GFX_VERSION that is known to work."""

    value: str
    gfx: str  # the target that the GPU then passes for
    rocm: str  # specifier


@dataclass(frozen=True)
class GfxTarget:
    """One kind of AMD GPU."""

    gfx: str
    evidence: Evidence
    rocm: str | None = None  # specifier of the releases whose providers serve it natively; None: none does
    override: Override | None = None
    integrated: bool = False
    pci_ids: tuple[str, ...] = ()
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class RocmRelease:
    """One release of ROCm, its provider and its libraries."""

    version: str  # "7.2"
    provider: str  # the one to use on it
    evidence: Evidence
    hip: str | None = None  # where the HIP version differs
    files: tuple[str, ...] = ()  # sonames that it ships


@dataclass(frozen=True)
class SystemLibrary:
    """Something that only the system's package manager can supply."""

    name: str
    files: tuple[str, ...]
    packages: Mapping[str, tuple[str, ...]]  # by distribution family
    evidence: Evidence


@dataclass(frozen=True)
class Setting:
    """An environment variable that a plan sets, or only offers."""

    name: str
    value: str
    providers: tuple[str, ...]
    reason: str
    evidence: Evidence
    onnxruntime: str = ""  # specifier
    torch: str | None = None  # specifier; needs a torch
    plugin: bool | None = None  # only with, or only without, a plugin
    offer: bool = False


@dataclass(frozen=True)
class EcosystemFacts:
    """Names and versions of software that no plan chooses. For each key, the first row that gives it counts."""

    evidence: Evidence
    conda_packages: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # that hold cuda, cudnn or tensorrt
    conda_cuda_pin: str = ""  # conda's package that holds no files, and fixes the CUDA release
    conda_cpp_runtime: Mapping[Os, tuple[str, ...]] = field(default_factory=dict)  # the C++ library's package first
    rocm_core_wheel: str = ""  # the wheel whose version is that of a ROCm from pip
    jetpack_package: str = ""  # the apt package with a Jetson's CUDA libraries
    brought_by_torch: tuple[str, ...] = ()  # wheels that torch pins itself, without a suffix such as -cu12
    numpy_1_abi: str = ""  # specifier: the releases that can load a module built against numpy 1
    usual_python: str = ""  # assumed where a pasted text names none
    python_image: str = ""  # the variant of Docker's `python` image that an exported Dockerfile starts from

    def is_brought_by_torch(self, package: str) -> bool:
        return without_cuda_suffix(package) in self.brought_by_torch


def without_cuda_suffix(package: str) -> str:
    return re.sub(r"-cu\d+", "", package)


@dataclass(frozen=True)
class Signature:
    """One kind of error in a log. Rows stand likeliest cause first, and of rows that share a phrase the first fit wins.

    Phrases are plain text, never regular expressions, and neither case nor spaces count. A phrase may start or end
    with {name}, which stands for the library, package or gfx target there.
    """

    name: str
    kind: Kind
    phrases: tuple[str, ...]  # any one of them
    message: str  # {name} becomes the names that were found
    fix: str  # what to do by hand, where no plan is known to mend it
    evidence: Evidence
    about: tuple[str, ...] = ()  # only if {name} matches one of these glob patterns
    near: tuple[str, ...] = ()  # only with one of these close by
    within: int = PHRASE_REACH  # how close: the most characters before or after the phrase, not counting white space
    unless: tuple[str, ...] = ()  # never with one of these on the same line
    unless_near: tuple[str, ...] = ()  # never with one of these close by
    explained_by: tuple[Kind, ...] = ()  # a symptom: left out when a cause of such a kind was found
    fix_on: Mapping[Os, str] = field(default_factory=dict)  # in place of `fix`, on these systems
    provider: str | None = None  # the one that it is about. Another provider's error does not explain it.
    mended_by: Mend | None = None  # what in a plan mends it: reinstall, gpu-build, other-build, libraries or torch
    harmless: bool = False  # it needs no action
    harmless_with: tuple[str, ...] = ()  # harmless if one of these is anywhere in the log


@dataclass(frozen=True)
class RunGpu:
    vendor: Vendor
    product: str | None = None
    compute_capability: str | None = None
    gfx: str | None = None


@dataclass(frozen=True)
class RunHost:
    platform: Platform
    python: str
    gpus: tuple[RunGpu, ...] = ()  # those that the verdict is about
    glibc: str | None = None
    macos: str | None = None
    driver: str | None = None  # NVIDIA's
    jetson: str | None = None  # the L4T release
    rocm: str | None = None
    preloaded: bool = False  # LD_PRELOAD was set, so something may have stood in for the GPU


@dataclass(frozen=True)
class RunPlan:
    provider: str
    name: str
    version: str
    cuda: str | None = None
    cudnn: str | None = None
    self_built: bool = False
    pins: Mapping[str, str] = field(default_factory=dict)  # torch, plugins and NVIDIA's wheels, as installed


@dataclass(frozen=True)
class RunRecord:
    """One run of the test model on a real GPU, as `verify --report` prints it."""

    date: str
    host: RunHost
    plan: RunPlan
    verdict: Literal["verified", "no-device", "failed"]


@dataclass(frozen=True)
class Matrix:
    """All sections, with the lookups that several packages share."""

    updated: str  # ISO date
    indexes: tuple[Index, ...] = ()
    flavours: tuple[Flavour, ...] = ()
    providers: tuple[Provider, ...] = ()
    provider_orders: tuple[ProviderOrder, ...] = ()
    builds: tuple[Build, ...] = ()
    plugins: tuple[Plugin, ...] = ()
    cuda_users: tuple[CudaUser, ...] = ()
    apps: tuple[App, ...] = ()
    ties: tuple[Tie, ...] = ()
    faults: tuple[KnownFault, ...] = ()
    torch_releases: tuple[TorchRelease, ...] = ()
    torch_builds: tuple[TorchBuild, ...] = ()
    cuda_majors: tuple[CudaMajor, ...] = ()
    toolkits: tuple[Toolkit, ...] = ()
    architectures: tuple[Architecture, ...] = ()
    libraries: tuple[Library, ...] = ()
    stacks: tuple[Stack, ...] = ()
    library_wheels: tuple[LibraryWheel, ...] = ()
    jetpacks: tuple[JetPack, ...] = ()
    gfx_targets: tuple[GfxTarget, ...] = ()
    rocm_releases: tuple[RocmRelease, ...] = ()
    system_libraries: tuple[SystemLibrary, ...] = ()
    settings: tuple[Setting, ...] = ()
    ecosystem_facts: tuple[EcosystemFacts, ...] = ()
    files: tuple[WheelFile, ...] = ()
    signatures: tuple[Signature, ...] = ()
    runs: tuple[RunRecord, ...] = ()
    folder: str = ""  # that it was loaded from

    @cached_property
    def ecosystem(self) -> EcosystemFacts:
        """All rows of `ecosystem_facts`, merged into one."""
        given = {key: value for row in reversed(self.ecosystem_facts) for key, value in vars(row).items() if value}
        return replace(EcosystemFacts(FROM_ENVIRONMENT), **given)

    @cached_property
    def flavour_names(self) -> frozenset[str]:
        """The packages whose every release is a flavour."""
        return frozenset(flavour.name for flavour in self.flavours if not flavour.versions)

    def is_flavour(self, name: str, version: str) -> bool:
        return name in self.flavour_names or any(
            row.name == name and satisfies(version, row.versions) for row in self.flavours
        )

    def counted_as(self, name: str) -> str:
        """The name under which a package's limits count. Every flavour counts as onnxruntime."""
        return STOCK if name in self.flavour_names else name

    @cached_property
    def decided_packages(self) -> frozenset[str]:
        """The packages whose version a plan chooses. All others are left to pip or uv."""
        return self.flavour_names | {*TORCH_FAMILY, *(library.package for library in self.libraries)}

    @cached_property
    def followed_packages(self) -> frozenset[str]:
        """The packages whose limits matter to a plan, though it may leave them to the installer."""
        return frozenset(row.name for rows in (self.plugins, self.cuda_users) for row in rows)

    @cached_property
    def compiled_packages(self) -> Mapping[str, Tie]:
        """The packages that are compiled for one torch or CUDA, each with its row."""
        return {name: row for row in self.ties if row.compiled_for for name in row.names}

    @cached_property
    def tied_to_torch(self) -> frozenset[str]:
        """The packages whose version depends on torch or its CUDA, though the installer chooses it."""
        return frozenset(self.compiled_packages).union(*(row.requires for row in self.ties if "torch" in row.names))

    @cached_property
    def wheel_users(self) -> Mapping[str, str]:
        """The packages that run on NVIDIA's wheels through an extra, each with that extra."""
        return {row.name: row.cuda_extra for row in self.apps if row.cuda_extra}

    def index(self, name: str) -> Index | None:
        return next((row for row in self.indexes if row.name == name), None)

    def provider(self, name: str) -> Provider | None:
        return next((row for row in self.providers if name in (row.name, row.onnx_name)), None)

    def chosen_provider(self, name: str | None) -> Provider | None:
        """The row for a name that a user typed. None stands for auto."""
        if name is None or name == "auto":
            return None
        if row := self.provider(name) or self.provider(name.lower()):
            return row
        known = ", ".join(row.name for row in self.providers)
        raise InputError(f"There is no provider {name!r}.", f"Choose auto or one of: {known}.")

    def provider_order(self, vendor: Vendor, os: str) -> ProviderOrder | None:
        return next((row for row in self.provider_orders if (row.vendor, row.os) == (vendor, os)), None)

    def vendor_of(self, provider: str) -> Vendor | None:
        return row.vendor if (row := self.provider(provider)) else None

    def stack_of(self, provider: str) -> str | None:
        return row.stack if (row := self.provider(provider)) else None

    def builds_of(self, name: str, version: str, platform: str) -> list[Build]:
        """The builds of one name, version and platform. Several indexes can each hold one."""
        rows = (row for row in self.builds if (row.name, row.platform) == (name, platform))
        return [row for row in rows if parse(row.version) == parse(version)]

    def is_third_party(self, build: Build | Plugin | TorchBuild) -> bool:
        if any(row.third_party for row in self.indexes if row.name == build.index):
            return True
        name = "torch" if isinstance(build, TorchBuild) else build.name
        return any(row.name == name and build.index in row.third_party_on for row in self.flavours)
