"""What is known about one machine and the Python environment on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Os = Literal["linux", "windows", "macos"]
Arch = Literal["x86_64", "aarch64"]
Vendor = Literal["nvidia", "amd", "intel", "apple", "qualcomm"]

VENDOR_NAMES: Mapping[Vendor, str] = {
    "nvidia": "NVIDIA",
    "amd": "AMD",
    "apple": "Apple",
    "intel": "Intel",
    "qualcomm": "Qualcomm",
}  # best first
LIBRARY_NAMES = {"cuda": "CUDA", "cudnn": "cuDNN", "tensorrt": "TensorRT", "rocm": "ROCm"}
TORCH_FAMILY = ("torch", "torchvision", "torchaudio")

# The local version label of the metadata-only distributions that keep pip from installing another flavour.
STAND_IN_LABEL = "ortinstall"


def stand_in_version(version: str) -> str:
    """An equal version with our label, after a fourth number: some apps read each of the first three as an integer."""
    public = version.partition("+")[0]
    padding = ".0" * (3 - public.count(".")) if public.replace(".", "").isdecimal() else ""
    return f"{public}{padding}+{STAND_IN_LABEL}"


def any_gpu_of(vendor: Vendor) -> str:
    return f"{'a' if vendor == 'qualcomm' else 'an'} {VENDOR_NAMES[vendor]} GPU"


@dataclass(frozen=True)
class Gpu:
    vendor: Vendor
    name: str | None = None
    compute_capability: str | None = None
    gfx: str | None = None
    integrated: bool = False
    hidden: bool = False  # masked by CUDA_VISIBLE_DEVICES or its kin

    def __str__(self) -> str:
        target = f"compute capability {self.compute_capability}" if self.compute_capability else self.gfx
        name = self.name or f"{VENDOR_NAMES[self.vendor]} GPU"
        return f"{name} ({target})" if target else name


@dataclass(frozen=True)
class Installation:
    """One copy of a GPU library set."""

    kind: Literal["cuda", "cudnn", "tensorrt", "rocm"]
    version: str
    origin: Literal["system", "conda", "torch", "pip"] = "system"  # torch: bundled in torch/lib
    folders: tuple[str, ...] = ()  # absolute, or relative to site-packages for torch and pip
    missing: tuple[str, ...] = ()  # parts that it lacks, such as cublas or migraphx
    cuda: str | None = None  # the CUDA major that a cuDNN or TensorRT was built for, if known


@dataclass(frozen=True)
class InstalledRuntime:
    """The build whose files are in the `onnxruntime` folder, whatever the package list claims."""

    name: str
    version: str
    providers: tuple[str, ...] = ()  # matrix names: cuda, tensorrt, cpu
    cuda: str | None = None  # "12.8", or only "12"
    cudnn: str | None = None  # major
    platform_tag: str | None = None  # tells AMD's wheel from PyPI's of the same name and version
    intact: bool = True  # false when files are gone, or another flavour overwrote some
    self_built: bool = False  # not from a wheel index: built locally, or by conda
    native: tuple[str, ...] = ()  # GPU code, read only for builds that the matrix lacks
    ptx: tuple[str, ...] = ()


@dataclass(frozen=True)
class InstalledTorch:
    """What an installed torch says about itself. All empty means a CPU build."""

    cuda: str | None = None
    cudnn: str | None = None
    rocm: str | None = None  # the ROCm release, not the HIP version


@dataclass(frozen=True)
class MachineFault:
    """Something outside the environment that keeps a GPU from working."""

    kind: Literal["driver", "device-access", "msvc-runtime"]
    message: str
    fix: str
    vendor: Vendor | None = None


@dataclass(frozen=True)
class Host:
    """A machine and its Python environment, as detected or as a host file describes them."""

    os: Os
    arch: Arch
    python: str  # "3.11"; free-threaded is "3.13t"
    name: str | None = None  # how a plan for several machines calls this one
    glibc: str | None = None
    musl: str | None = None
    macos: str | None = None
    distro: str | None = None  # the family: debian, ubuntu, fedora, rhel, suse, arch or alpine
    wsl: bool = False
    container: bool = False
    jetson: str | None = None  # the L4T release
    msvc: str | None = None  # the MSVC runtime that the target's Python loads
    gpus: tuple[Gpu, ...] = ()
    nvidia_driver: str | None = None
    nvidia_driver_cuda: str | None = None  # the newest CUDA that the driver says it runs
    installations: tuple[Installation, ...] = ()  # in the loader's order
    missing_libraries: tuple[str, ...] = ()  # of the matrix's system libraries, those looked for in vain
    problems: tuple[MachineFault, ...] = ()  # named as host files name it
    variables: Mapping[str, str] = field(default_factory=dict)  # the user's own GPU settings
    packages: Mapping[str, str] = field(default_factory=dict)  # by canonical name, without stand-ins
    conda_packages: tuple[str, ...] = ()  # those of `packages` that conda installed
    # Per installed package, its requirements on what the matrix has rows for and on numpy, with markers applied.
    requires: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    onnxruntime: InstalledRuntime | None = None  # None: absent, or not examined
    torch: InstalledTorch | None = None  # likewise
    sources: Mapping[str, str] = field(default_factory=dict)  # where each fact came from, by host file key
    notes: tuple[str, ...] = ()

    @property
    def platform(self) -> str:
        return f"{self.os}-{self.arch}"

    def installed(self, kind: str, origin: str = "system") -> Installation | None:
        """The copy that the loader meets first."""
        return next((found for found in self.installations if (found.kind, found.origin) == (kind, origin)), None)
