"""Real wheels, conda environments and Wine for the second tier. What is fetched is kept between runs."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

HOME = Path(os.environ.get("TEST_DOWNLOADS") or user_cache_path("ortinstall-tests"))
_LINUX = [f"manylinux_2_{minor}_x86_64" for minor in range(36, 16, -1)] + ["manylinux2014_x86_64", "manylinux1_x86_64"]


def run(*command, env=None, check=True, timeout=900, cwd=None):
    """Run a program through pipes, which Wine insists on. `stdout` holds both streams."""
    done = subprocess.run(
        [str(part) for part in command],
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        cwd=cwd,
    )
    assert not check or done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout}"
    return done


def _once(name, build):
    """The folder `name`, built by `build(folder)` unless an earlier call finished it."""
    folder, finished = HOME / name, HOME / f"{name}.done"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)
            build(folder)
            finished.touch()
    return folder


def conda_env(folder, *packages, platform=None):
    """A fresh conda environment, by default with Python 3.11 and pip."""
    options = ["--platform", platform] if platform else []
    packages = packages or ("python=3.11", "pip")
    run("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", *options, *packages)
    return Path(folder)


def programs():
    """The prefix that holds conda, pwsh, actionlint and the lavapipe Vulkan driver."""
    return _once("programs", lambda folder: conda_env(folder, "conda", "powershell", "actionlint", "mesa-lavapipe"))


def oldest_python():
    """Of those that ortinstall runs on. Make a venv from it instead of changing it."""
    return _once("oldest-python", lambda folder: conda_env(folder, "python=3.10")) / "bin/python"


def software_vulkan():
    """The variables that give WebGPU a device."""
    return {"VK_ICD_FILENAMES": str(next((programs() / "share/vulkan/icd.d").glob("lvp*.json")))}


def driver_stub():
    """A folder with NVIDIA's stub as libcuda.so.1. CUDA calls then fail with 34."""

    def build(folder):
        conda_env(folder / "package", "cuda-driver-dev_linux-64")
        shutil.copy(next((folder / "package").rglob("stubs/libcuda.so")), folder / "libcuda.so.1")

    return _once("driver-stub", build)


def real_wheel(pin, windows=False):
    """The Python 3.11 wheel of `name==version` from the default index."""

    def build(folder):
        platforms = [f"--platform={tag}" for tag in (["win_amd64"] if windows else _LINUX)]
        options = ["--no-deps", "--only-binary=:all:", "--python-version=3.11", "--no-cache-dir", *platforms]
        run(sys.executable, "-m", "pip", "download", "-q", *options, "-d", folder, pin)

    return next(_once(f"wheels/{pin}{'-windows' * windows}", build).glob("*.whl"))


def link_wheel(pin, site_packages, windows=False):
    """Install a real wheel in no time, as hard links. Replace such a file; never write into it."""

    def unpack(folder):
        with zipfile.ZipFile(real_wheel(pin, windows)) as wheel:
            wheel.extractall(folder)

    def link(source, destination):
        Path(destination).unlink(missing_ok=True)
        try:
            os.link(source, destination)
        except OSError:
            shutil.copy(source, destination)

    unpacked = _once(f"unpacked/{pin}{'-windows' * windows}", unpack)
    shutil.copytree(unpacked, site_packages, copy_function=link, dirs_exist_ok=True)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def _start_wine(*command, variables):
    """Wine's daemons keep the streams of whoever starts them, so a reader of those would wait for every other user."""
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    (HOME / "wine").mkdir(exist_ok=True)
    subprocess.run(["wineserver", "--persistent=60"], env={**os.environ, **variables}, check=False, **nowhere)
    subprocess.run(["wine", *command], env={**os.environ, **variables}, check=True, timeout=600, **nowhere)


def wine_variables():
    """The variables for running `wine` as Windows 10, with the certificates that pip needs."""
    variables = {"WINEPREFIX": str(HOME / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    _once("wine", lambda _: _start_wine("winecfg", "-v", "win10", variables=variables))
    _start_wine("cmd", "/c", "exit", variables=variables)
    for name in ("PIP_CERT", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"):
        if name in os.environ:
            variables[name] = windows_path(os.environ[name])
    return {**variables, "PIP_FIND_LINKS": ""}


def wine(*command, env=None, **options):
    return run("wine", *command, env={**wine_variables(), **(env or {})}, **options)


def windows_python():
    """A real Windows python.exe. Make a venv from it instead of changing it."""
    return _once("windows-python", lambda folder: conda_env(folder, "python=3.11", platform="win-64")) / "python.exe"


def embedded_python(folder):
    """A Windows Python laid out as portable apps ship it: no venv, no pip, and a ._pth file."""
    base = windows_python().parent
    shutil.copytree(
        base / "Lib", folder / "stdlib", ignore=shutil.ignore_patterns("venv", "site-packages", "ensurepip")
    )
    for file in (*base.glob("*.exe"), *base.glob("*.dll"), *base.glob("DLLs/*.pyd"), *base.glob("Library/bin/*.dll")):
        shutil.copy(file, folder)
    (folder / "python311._pth").write_text("stdlib\n.\nimport site\n")
    return folder / "python.exe"


def windows_venv(folder, *requirements):
    """A venv of the Windows Python, with no pip."""
    wine(windows_python(), "-m", "venv", "--without-pip", windows_path(folder))
    if requirements:
        install_for_windows(folder, *requirements)
    return folder / "Scripts/python.exe"


def install_for_windows(environment, *requirements):
    """uv fills a Windows environment from Linux many times faster than pip does under Wine."""
    options = ["--python-platform=windows", "--python-version=3.11", "--target", environment / "Lib/site-packages"]
    options += ["--python", sys.executable, "--link-mode=copy", "--compile-bytecode"]
    run(sys.executable, "-m", "uv", "pip", "install", *options, *requirements)
