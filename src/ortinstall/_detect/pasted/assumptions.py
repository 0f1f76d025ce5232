"""What a plan needs and a text does not give, and the value that stands in for it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from ortinstall._base.versions import major, numbers, too_old
from ortinstall._base.wording import listed
from ortinstall._detect.pasted.gpus import is_identified
from ortinstall._model.host import LIBRARY_NAMES, Gpu, Host, Installation, any_gpu_of
from ortinstall._model.matrix import Matrix
from ortinstall._rules import amd_rules, nvidia_rules

_NVIDIA_SMI, _PIP_LIST, _PYTHON = "nvidia-smi", "python -m pip list", "python -VV"
_PLATFORM = 'python -c "import platform; print(platform.platform())"'


class Assumption(NamedTuple):
    fact: str  # a key of the host file, or the name of a package
    note: str
    command: str  # whose output would give the fact
    is_doubtful: bool = False  # too doubtful to plan on, as when the text hints that it is false

    def as_question(self) -> "Assumption":
        """The same without its guess, for a reply in which nothing rests on that."""
        return self._replace(note=self.note.partition(" Assumed: ")[0])


def with_assumptions(
    host: Host, stated: Collection[str], provider: str | None, matrix: Matrix
) -> tuple[Host, list[Assumption]]:
    """The host with a value for each fact that is not among those `stated`. The weightiest comes first."""
    assumptions = []
    # The system decides the provider of every GPU but NVIDIA's. Whoever speaks of ROCm has Linux.
    if "os" not in stated and "some_rocm" not in stated and host.gpus and not _has(host, "nvidia"):
        assumptions.append(Assumption("os", "The operating system is unknown.", _PLATFORM, is_doubtful=True))
        stated = {*stated, "os"}
    if not host.gpus:
        vendor = "apple" if host.platform == "macos-aarch64" else matrix.vendor_of(provider or "")
        vendor = "amd" if "+rocm" in host.packages.get("torch", "") else vendor
        host = replace(host, gpus=(Gpu(vendor),) if vendor else ())
        assumed = f"{any_gpu_of(vendor) if vendor else 'one'} that the build supports" if vendor or provider else "none"
        note = f"No GPU is named. Assumed: {assumed}."
        assumptions.append(Assumption("gpus", note, _gpu_command(host, provider), "other_provider" in stated))
    elif not any(map(is_identified, host.gpus)):
        note = f"The model of the {host.gpus[0]} is not known. Assumed: one that the build supports."
        command = _gpu_command(host, provider) if host.gpus[0].vendor == "amd" else f"{_NVIDIA_SMI} -L"
        assumptions.append(Assumption("gpus", note, command))
    for fill in (_jetpack, _driver, _rocm):
        host, assumption = fill(host, matrix)
        assumptions += [assumption] if assumption else []
    if "python" not in stated:
        host = replace(host, python=_python(host, _likely_provider(host, provider, matrix), matrix))
    assumptions += _of_the_environment(host, stated, matrix)
    host, assumption = _jetpack_libraries(host, matrix)  # the safest guess of all
    return host, [*assumptions, assumption] if assumption else assumptions


def _gpu_command(host: Host, provider: str | None) -> str:
    if host.os == "macos":
        return "system_profiler SPDisplaysDataType"
    # Such a provider serves several vendors, and Windows has no rocminfo.
    if (provider and not host.gpus) or (host.os == "windows" and _has(host, "amd")):
        return 'powershell "(Get-CimInstance Win32_VideoController).Name"' if host.os == "windows" else "lspci"
    return "rocminfo" if _has(host, "amd") else _NVIDIA_SMI


def _has(host: Host, vendor: str) -> bool:
    return any(gpu.vendor == vendor for gpu in host.gpus)


def _usual_cuda(host: Host, matrix: Matrix) -> str:
    """The CUDA major before the newest, which most drivers run, unless the machine shows that it runs a newer one."""
    majors = sorted({major(row.cuda) for row in matrix.builds if row.cuda and row.platform == host.platform}, key=int)
    label = host.packages.get("torch", "").partition("+cu")[2]
    shown = [found.version for found in host.installations if found.kind == "cuda"]
    shown += [(host.torch.cuda if host.torch else None) or label[:2]]
    return max([*majors[-2:][:1], *map(major, shown)], key=numbers, default="")


def _driver(host: Host, matrix: Matrix) -> tuple[Host, Assumption | None]:
    if not _has(host, "nvidia") or host.nvidia_driver or host.nvidia_driver_cuda or _is_jetson(host):
        return host, None
    cuda = _usual_cuda(host, matrix)
    newest = max((row.version for row in matrix.toolkits if major(row.version) == cuda), key=numbers, default=None)
    note = "The NVIDIA driver is unknown." + (f" Assumed: one that runs CUDA {newest}." if newest else "")
    toolkit = host.installed("cuda")  # an old one goes with an old driver, unless the card is known to need a new one
    is_doubtful = bool(toolkit and too_old(toolkit.version, cuda)) and not any(map(is_identified, host.gpus))
    return replace(host, nvidia_driver_cuda=newest), Assumption("nvidia_driver", note, _NVIDIA_SMI, is_doubtful)


def _is_jetson(host: Host) -> bool:
    return bool(host.jetson) or any(gpu.vendor == "nvidia" and gpu.integrated for gpu in host.gpus)


def _jetpack(host: Host, matrix: Matrix) -> tuple[Host, Assumption | None]:
    if host.jetson or not _is_jetson(host):
        return host, None
    note, command, toolkit = "The JetPack release is unknown.", "cat /etc/nv_tegra_release", host.installed("cuda")
    release = next((row for row in matrix.jetpacks if toolkit and row.cuda == toolkit.version), None)
    if not release:
        return host, Assumption("jetson", note, command, is_doubtful=True)
    note += f" Assumed: {release.version}, which ships CUDA {release.cuda}."
    return replace(host, jetson=release.first_l4t), Assumption("jetson", note, command)


def _jetpack_libraries(host: Host, matrix: Matrix) -> tuple[Host, Assumption | None]:
    release = nvidia_rules.jetpack(matrix, host.jetson)
    shipped = [Installation("cuda", release.cuda)] if release else []
    shipped += [Installation("cudnn", release.cudnn)] if release and release.cudnn else []
    unnamed = [copy for copy in shipped if not host.installed(copy.kind)]
    if not unnamed:
        return host, None
    names = listed(f"{LIBRARY_NAMES[copy.kind]} {copy.version}" for copy in unnamed)
    assumption = Assumption(
        "installations", f"JetPack's libraries are not named. Assumed: its own {names}.", "dpkg -l '*cudnn*'"
    )
    return replace(host, installations=(*host.installations, *unnamed)), assumption


def _rocm(host: Host, matrix: Matrix) -> tuple[Host, Assumption | None]:
    if host.os != "linux" or not _has(host, "amd") or _has(host, "nvidia") or amd_rules.rocm(host):
        return host, None
    note = "The system's ROCm is unknown."
    version = ".".join(map(str, numbers(host.packages.get("torch", "").partition("+rocm")[2][:8])))
    if not 0 < len(major(version)) <= 2:  # each release of ROCm has a wheel of its own
        return host, Assumption(
            "rocm", note, "hipconfig", any(amd_rules.can_ever_serve(matrix, gpu) for gpu in host.gpus)
        )
    host = replace(host, installations=(*host.installations, Installation("rocm", version)))
    return host, Assumption("rocm", f"{note} Assumed: {version}, like torch's.", "hipconfig")


def _likely_provider(host: Host, wanted: str | None, matrix: Matrix) -> str | None:
    if _has(host, "amd") and not any(amd_rules.can_ever_serve(matrix, gpu) for gpu in host.gpus):
        order = matrix.provider_order("amd", host.os)
        return order.fallbacks[0] if order and order.fallbacks else None
    return "cuda" if _has(host, "nvidia") else wanted


def _python(host: Host, provider: str | None, matrix: Matrix) -> str:
    """The usual Python, or the nearest that the installed build, or else the provider, has a wheel for."""
    installed = matrix.flavour_names & host.packages.keys()
    rows = [row for name in installed for row in matrix.builds_of(name, host.packages[name], host.platform)]
    rows = rows or [row for row in matrix.builds if row.platform == host.platform and provider in row.providers]
    rows = [row for row in rows if row.jetpack and nvidia_rules.is_offered(matrix, row, host.jetson)] or rows
    pythons = sorted({python for row in rows for python in row.pythons}, key=lambda python: (numbers(python), python))
    usual = matrix.ecosystem.usual_python
    return next((python for python in pythons if not too_old(python, usual)), pythons[-1] if pythons else usual)


def _of_the_environment(host: Host, stated: Collection[str], matrix: Matrix) -> Iterator[Assumption]:
    if "packages" not in stated:
        if not matrix.flavour_names & host.packages.keys():
            yield Assumption("onnxruntime", "The installed onnxruntime is unknown.", _PIP_LIST)
        if "torch" not in host.packages:
            note = "The version of torch is unknown." if "some_torch" in stated else "No torch is named. Assumed: none."
            yield Assumption("torch", note, _PIP_LIST, is_doubtful="some_torch" in stated)
    if "python" not in stated:
        yield Assumption("python", f"The Python version is unknown. Assumed: {host.python}.", _PYTHON)
    if "os" not in stated:
        yield Assumption("os", f"The operating system is unknown. Assumed: {host.os}.", _PLATFORM)
    if "arch" not in stated:
        yield Assumption("arch", f"The architecture is unknown. Assumed: {host.arch}.", _PLATFORM)
    if host.os == "macos" and "macos" not in stated:
        yield Assumption("macos", "The version of macOS is unknown. Assumed: one that the build runs on.", _PLATFORM)
    if host.os == "linux" and not (host.glibc or host.musl or "glibc" in stated):
        yield Assumption("glibc", "The version of glibc is unknown. Assumed: one that the build runs on.", _PLATFORM)
