"""The README's first command, uvx, pipx, the archive, and a copy among old packages: each as a user starts it."""

import os
import re
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from support.crashes import damage_unseen
from support.environments import make_venv
from support.real import HOME, embedded_python, oldest_python, run, windows_path, wine

pytestmark = [pytest.mark.real, pytest.mark.xdist_group("ways-to-start")]
ROOT = Path(__file__).parents[2]
CACHE = {"ORTINSTALL_CACHE": HOME / "ortinstall-cache"}
APPLY = ("apply", "--yes", "--provider", "cpu")


def packages(target):
    return {path.name.partition("-")[0].lower() for path in target.site_packages.glob("*.dist-info")}


def test_the_first_command_leaves_a_command_and_none_of_our_dependencies(tmp_path):
    target = make_venv(tmp_path / "my env")
    path = f"{target.executable.parent}:/usr/bin:/bin"
    shell = {**CACHE, "VIRTUAL_ENV": target.prefix, "PATH": path, "ORTINSTALL_DATA": tmp_path / "my data"}
    assert "verified" in run("python", "scripts/install.py", *APPLY, env=shell, cwd=ROOT).stdout
    assert "onnxruntime" in packages(target)
    assert not packages(target) & {"ortinstall", "typer", "rich", "requests", "pip"}
    assert f"Environment: {target.prefix}" in run("ortinstall", "doctor", env=shell).stdout
    run("ortinstall", "undo", "--yes", env=shell)
    assert packages(target) == set()

    other = make_venv(tmp_path / "not active")
    again = run(other.executable, ROOT / "scripts/install.py", "detect", env=shell).stdout
    assert "Installing" not in again
    assert re.search(f"Environment +{other.prefix}", again)
    nowhere = {"env": {**shell, "VIRTUAL_ENV": ""}, "cwd": tmp_path}
    assert run("ortinstall", "detect", check=False, **nowhere).returncode == 2
    assert "It would free" in run("ortinstall", "clean", "--cache", "--dry-run", **nowhere).stdout


@pytest.mark.parametrize("tool", ["uvx", "pipx run", pytest.param("uv run --with", marks=pytest.mark.extended)])
def test_a_tool_runner_takes_the_projects_venv_or_stops(tool, built_wheel, tmp_path):
    command = {
        "uvx": [find_uv_bin(), "tool", "run", "--python", sys.executable, "--from"],
        "uv run --with": [find_uv_bin(), "run", "--python", os.path.realpath(sys.executable), "--with"],
        "pipx run": [sys.executable, "-m", "pipx", "run", "--spec"],
    }[tool] + [built_wheel, "ortinstall", *APPLY]
    shell = {**CACHE, "PIPX_HOME": tmp_path / "pipx", "PATH": "/usr/bin:/bin"}
    refused = run(*command, env=shell, cwd=tmp_path, check=False)
    assert (refused.returncode, "No environment is active" in refused.stdout) == (2, True), refused.stdout
    target = make_venv(tmp_path / ".venv")
    assert "`ortinstall` is not on your PATH" in run(*command, env=shell, cwd=tmp_path).stdout
    assert "onnxruntime" in packages(target)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    file = tmp_path_factory.mktemp("my archive") / "ortinstall.pyz"
    run(sys.executable, ROOT / "scripts/build_pyz.py", file)
    return file


def test_a_first_run_on_another_python_takes_the_matrix_that_the_build_validated(archive, tmp_path):
    variables = {"ORTINSTALL_CACHE": tmp_path / "cache", "PYTHONPROFILEIMPORTTIME": "1"}
    said = run(oldest_python(), archive, "resolve", "--provider", "cpu", env=variables).stdout
    assert "CPUExecutionProvider" in said
    assert "ortinstall._matrix.load" in said
    assert "ortinstall._matrix.validate" not in said


def test_clean_deletes_the_archives_unpacked_copies_that_no_program_uses(archive, tmp_path):
    variables, copies = {"ORTINSTALL_CACHE": tmp_path / "cache"}, tmp_path / "cache/archives"
    (copies / "0123456789abcdef/package").mkdir(parents=True)
    clean = ("clean", "--python", make_venv(tmp_path / "env").prefix)
    run(sys.executable, archive, *clean, "--unused", "30", env=variables)
    assert len(os.listdir(copies)) == 2
    run(sys.executable, archive, *clean, env=variables)
    (running,) = copies.iterdir()
    assert (running / "build.txt").exists()
    run(sys.executable, "-m", "ortinstall", *clean, env=variables)
    assert os.listdir(copies) == []


def test_the_archive_sets_up_the_bare_python_that_runs_it(archive, tmp_path):
    run(oldest_python(), "-m", "venv", "--without-pip", tmp_path / "bare")
    start, active = (tmp_path / "bare/bin/python", archive), make_venv(tmp_path / "active").prefix
    assert re.search(f"Environment +{active}", run(*start, "detect", env={"VIRTUAL_ENV": active}).stdout)
    said = run(*start, *APPLY, "--installer", "pip", "--no-cache", env=CACHE, cwd=tmp_path).stdout
    assert f"in a command, type: {tmp_path}/bare/bin/python '{archive}'" in said
    run(tmp_path / "bare/bin/python", "-c", "import onnxruntime")


def test_a_launcher_in_an_embedded_python_imports_ensure_from_the_archive(archive, tmp_path):
    python = embedded_python(tmp_path / "python_embeded")
    (tmp_path / "yaml.py").write_text("OWNER = 'app'")
    (tmp_path / "launcher.py").write_text(
        f"import sys; sys.path[:0] = [{windows_path(archive)!r}, {windows_path(tmp_path)!r}]\n"
        "import yaml, ortinstall\n"
        "changed = ortinstall.ensure(['onnxruntime==1.26.0', 'numpy<2'])\n"  # numpy 2 fails under Wine 8
        "import importlib.util, onnxruntime, yaml\n"
        "print(changed, onnxruntime.__version__, yaml.OWNER, importlib.util.find_spec('requests'))\n"
    )
    variables = {"ORTINSTALL_CACHE": windows_path(tmp_path / "cache"), "ORTINSTALL_DATA": windows_path(tmp_path)}
    for changed in ("True", "False"):
        output = wine(python, windows_path(tmp_path / "launcher.py"), env=variables).stdout
        assert output.split()[-4:] == [changed, "1.26.0", "app", "None"]


@pytest.mark.extended
def test_on_windows_a_write_into_a_dll_stays_in_its_environment(archive, tmp_path):
    variables = {"ORTINSTALL_CACHE": windows_path(tmp_path / "cache"), "ORTINSTALL_DATA": windows_path(tmp_path)}

    def install(name):
        python = embedded_python(tmp_path / name)
        wine(python, windows_path(archive), *APPLY, "--no-verify", "onnxruntime==1.26.0", env=variables, cwd=tmp_path)
        return python.parent / "Lib/site-packages/onnxruntime/capi/onnxruntime.dll"

    first, second = install("first"), install("second")
    assert [dll.stat().st_nlink for dll in (first, second)] == [2, 1]
    right = first.read_bytes()
    damage_unseen(first)
    assert second.read_bytes() == install("third").read_bytes() == right


@pytest.fixture
def resident(built_wheel, tmp_path):
    """Installs ortinstall and other packages in a venv of the oldest Python. Gives the venv's bin folder."""

    def install(*others):
        run(oldest_python(), "-m", "venv", "--without-pip", tmp_path / "env")
        run(find_uv_bin(), "pip", "install", "--python", tmp_path / "env", built_wheel, *others)
        return tmp_path / "env/bin"

    return install


def test_it_works_with_the_lowest_version_of_each_dependency(resident, tmp_path):
    programs = resident("--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml")
    target = make_venv(tmp_path / "target")
    shell = {"ORTINSTALL_CACHE": tmp_path / "cache", "VIRTUAL_ENV": target.prefix}

    def ortinstall(*arguments, check=True):
        return run(programs / "ortinstall", *arguments, env=shell, check=check).stdout

    assert "verified" in ortinstall(*APPLY, "--installer", "pip")
    assert "No faults found" in ortinstall("doctor")
    assert "sha256" in ortinstall("export", "--format", "pylock", "--provider", "cpu")
    assert "--dry-run" in ortinstall("apply", "--help")
    assert "See `ortinstall resolve --help`" in ortinstall("resolve", "--libs", "nope", check=False)
    ortinstall("undo", "--yes")
    assert packages(target) == set()


def test_an_app_may_pin_our_dependencies_to_older_versions(resident, tmp_path, monkeypatch):
    programs = resident()
    monkeypatch.chdir(tmp_path)  # away from the checkout's .venv
    run(programs / "ortinstall", *APPLY, "rich==13.7.1", env=CACHE)
    assert "verified" in run(programs / "ortinstall", *APPLY, "typer==0.12.5", env=CACHE).stdout

    refusal = run(programs / "ortinstall", "doctor", check=False)
    assert (refusal.returncode, "Traceback" in refusal.stdout) == (1, False), refusal.stdout
    assert re.search(r"typer [\d.]+ or newer, and 0.12.5 is installed.*scripts/install.py", refusal.stdout, re.DOTALL)
    assert "verified" in run(programs / "python", "-c", "import ortinstall; print(ortinstall.verify().status)").stdout

    run(programs / "python", "-c", "import ortinstall; assert ortinstall.ensure(['packaging==24.1'])", env=CACHE)
    for call in ("verify()", "ensure(['six'])"):
        refusal = run(programs / "python", "-c", f"import ortinstall; ortinstall.{call}", check=False)
        assert re.search(r"OperationError: .*packaging [\d.]+ or newer, and 24.1 is installed", refusal.stdout)
