"""What a saved choice belongs to: a model's content, the build, the device and the driver."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import glob
import hashlib
import json
import mmap
import os
import re
import sys
import threading
import time
from pathlib import Path
from typing import Any, NamedTuple

from .model_files import external_data

DEVICE_VARIABLES = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "VK_ICD_FILENAMES")
_SETTLED_NS = 100_000_000  # a younger file could be written again without a new time stamp
_LIBRARY_WHEELS = re.compile(r"(onnxruntime_(ep|qnn)|nvidia_|tensorrt).*\.dist-info")
_PCI_DRIVERS = ("nvidia", "amdgpu", "i915", "xe", "intel_vpu")
_DRIVER_MANIFESTS = ("/usr/share/vulkan/icd.d/*", "/etc/OpenCL/vendors/*", "/opt/rocm/.info/version")
_WINDOWS_ADAPTERS = r"SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}"


class Content(NamedTuple):
    """A model with its external data."""

    digest: str
    files: dict[str, Any]  # the stamp of each, by its path

    def is_in_place(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self.files.items())


def digest_of(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()[:32]


def content_of(model: str | bytes, memory: Path) -> Content:
    """Hash a model's file or bytes. A note in the folder `memory` spares an unchanged file the next reading."""
    if isinstance(model, bytes):
        return _read(model, Path.cwd(), {})
    note = memory / digest_of(model)
    with contextlib.suppress(OSError, ValueError, TypeError):
        known = Content(*json.loads(note.read_bytes()))
        if known.is_in_place():
            return known
    start, stamps = time.time_ns(), {model: _stamp(model)}
    with open(model, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        content = _read(mapped, Path(model).parent, stamps)
    if all(start - changed > _SETTLED_NS for _, _, changed in content.files.values()):
        with contextlib.suppress(OSError):
            memory.mkdir(parents=True, exist_ok=True, mode=0o700)
            note.write_text(json.dumps(content))
    return content


def _read(main: Any, folder: Path, stamps: dict[str, Any]) -> Content:
    digest = hashlib.sha256()
    hashing = threading.Thread(target=digest.update, args=[main])  # on another core, while this one searches
    hashing.start()
    try:
        names = external_data(main, folder)
    finally:
        hashing.join()
    for name in names:
        stamps[str(folder / name)] = _stamp(folder / name)
        with open(folder / name, "rb") as file:
            while chunk := file.read(1 << 20):
                digest.update(chunk)
    return Content(digest.hexdigest(), stamps)


def _stamp(path: str | Path) -> list[int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def machine_key(package: str, prefix: str) -> dict[str, str]:
    """The rest of a choice's key, in named parts, so that a lapse can be explained. `package` is onnxruntime's."""
    gpus, drivers = _gpus_and_drivers()
    return {
        "build": _build(Path(package), prefix),
        "device": "; ".join([_processor(), f"{os.cpu_count()} cores", *gpus]),
        "driver": "; ".join(drivers),
        **{name: os.environ.get(name, "unset") for name in DEVICE_VARIABLES},
    }


def changed_parts(then: dict[str, str], now: dict[str, str]) -> list[str]:
    return [name for name, value in then.items() if now.get(name) != value]


def _build(package: Path, prefix: str) -> str:
    """Flavours share their versions, so the sizes of the binaries tell them apart."""
    version = re.search(r'__version__ = "(.*)"', _text(package / "__init__.py"))
    binaries = sorted((file.name, file.stat().st_size) for file in package.glob("capi/*") if _is_binary(file.name))
    sites = (package.parent, Path(prefix, ".ortinstall", "overlay", "lib"))
    wheels = {name for site in sites if site.is_dir() for name in os.listdir(site) if _LIBRARY_WHEELS.match(name)}
    return f"{version and version[1]} {digest_of(binaries, sorted(wheels))}"


def _is_binary(name: str) -> bool:
    return name.endswith((".pyd", ".dll", ".dylib")) or ".so" in name


def _processor() -> str:
    if sys.platform == "darwin":
        name, size = ctypes.create_string_buffer(256), ctypes.c_size_t(256)
        ctypes.CDLL(None).sysctlbyname(b"machdep.cpu.brand_string", name, ctypes.byref(size), None, ctypes.c_size_t())
        return name.value.decode(errors="replace")
    found = re.search(r"(?:model name|CPU part)\s*: (.*)", _text("/proc/cpuinfo"))
    return found[1] if found else os.environ.get("PROCESSOR_IDENTIFIER", "")


@functools.lru_cache(maxsize=None)
def _gpus_and_drivers() -> tuple[list[str], list[str]]:
    """Ask the system, and not a provider, which would be slow to start and might then be of no use."""
    if sys.platform == "darwin":
        return [], [os.uname().release]
    if sys.platform == "win32":
        return _windows_adapters("DriverDesc"), _windows_adapters("DriverVersion")
    cards = {name: sorted(glob.glob(f"/sys/bus/pci/drivers/{name}/*/device")) for name in _PCI_DRIVERS}
    gpus = [f"{name} {_text(file)}" for name, files in cards.items() for file in files]
    drivers = [os.uname().release] if any(files for name, files in cards.items() if name != "nvidia") else []
    for pattern in (*_DRIVER_MANIFESTS, *os.environ.get("VK_ICD_FILENAMES", "").split(":")):
        drivers += [f"{file} {stamp[1] // 10**9}" for file in sorted(glob.glob(pattern)) if (stamp := _stamp(file))]
    if version := _text("/proc/driver/nvidia/version"):
        return gpus, [*drivers, version.partition("\n")[0]]
    names, versions = _ask_nvml()  # as under WSL, which has no such files
    return [*gpus, *names], [*drivers, *versions]


def _windows_adapters(fact: str) -> list[str]:
    found: set[str] = set()
    if sys.platform == "win32":
        import winreg

        for number in range(32):
            name = rf"{_WINDOWS_ADAPTERS}\{number:04}"
            with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, name) as key:
                found.add(str(winreg.QueryValueEx(key, fact)[0]))
    return sorted(found)


def _ask_nvml() -> tuple[list[str], list[str]]:
    text, count, handle = ctypes.create_string_buffer(96), ctypes.c_uint(), ctypes.c_void_p()
    names, versions = [], []
    with contextlib.suppress(OSError, AttributeError):
        nvml = ctypes.CDLL("libnvidia-ml.so.1")
        if not (nvml.nvmlInit_v2() or nvml.nvmlSystemGetDriverVersion(text, len(text))):
            versions.append(text.value.decode(errors="replace"))
            nvml.nvmlDeviceGetCount_v2(ctypes.byref(count))
            for number in range(count.value):
                if not nvml.nvmlDeviceGetHandleByIndex_v2(number, ctypes.byref(handle)):
                    nvml.nvmlDeviceGetName(handle, text, len(text))
                    names.append(text.value.decode(errors="replace"))
            nvml.nvmlShutdown()
    return names, versions


def _text(path: str | Path) -> str:
    """The start of a file, or nothing."""
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read(4096).strip()
    except OSError:
        return ""
