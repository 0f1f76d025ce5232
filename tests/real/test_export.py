import re
import shutil
import sys

import pytest
from uv import find_uv_bin

from ortinstall._base.quoting import quoted
from support.cli import ortinstall
from support.real import programs, run
from support.sessions import nvidia_host

pytestmark = pytest.mark.real
WITH_CUDA = {"CONDA_OVERRIDE_CUDA": "12.9"}


def created(tmp_path, text, variables=None):
    (tmp_path / "environment.yml").write_text(text)
    run("micromamba", "create", "-qy", "-p", tmp_path / "env", "-f", tmp_path / "environment.yml", env=variables)
    return tmp_path / "env"


def test_micromamba_installs_an_app_with_one_flavour(from_wheel, tmp_path):
    (tmp_path / "host.yaml").write_text(
        "{os: linux, arch: x86_64, glibc: '2.35', python: '3.11', gpus: [{vendor: intel}]}"
    )
    text = from_wheel("export", "--format", "conda", "--host", tmp_path / "host.yaml", "magika").stdout
    env = created(tmp_path, text[text.index("# ortinstall export") :], {"PIP_NO_DEPS": "1"})
    assert [path.name.partition("-")[0] for path in env.glob("lib/python3.11/*/onnxruntime*-info")] == [
        "onnxruntime_openvino"
    ]
    run(env / "bin/python", "-c", "import magika; magika.Magika()")
    assert "OpenVINOExecutionProvider" in from_wheel("verify", "--python", env).stdout


def test_a_uv_export_in_a_fastembed_project_takes_a_version_that_it_allows(tmp_path):
    (tmp_path / "host.yaml").write_text("{os: linux, arch: x86_64, glibc: '2.35', python: '3.11'}")
    command = ["export", "--format", "uv", "--provider", "openvino", "--host", "host.yaml"]
    assert "onnxruntime-openvino==1.24.1" in ortinstall(*command, cwd=tmp_path).stdout
    project = '[project]\nname = "a"\nversion = "1"\ndependencies = ["fastembed<=0.10"]'
    (tmp_path / "pyproject.toml").write_text(project)
    run(find_uv_bin(), "lock", "--python", sys.executable, cwd=tmp_path)
    assert "onnxruntime-openvino==1.23.0" in ortinstall(*command, cwd=tmp_path).stdout


def test_a_folder_stays_editable_for_pip_and_uv_and_out_of_an_image(tmp_path):
    (tmp_path / "my lib").mkdir()
    (tmp_path / "my lib/pyproject.toml").write_text('[project]\nname = "mine"\nversion = "1"\ndependencies = ["six"]')
    (tmp_path / "host.yaml").write_text("{os: linux, arch: x86_64, glibc: '2.35', python: '3.11'}")
    (tmp_path / "app.txt").write_text('-e "./my lib"')

    def printed(*command):
        return ortinstall(*command, "--host", "host.yaml", "-r", "app.txt", cwd=tmp_path).stdout

    assert f" -e '{tmp_path}/my lib'" in printed("resolve")
    image = printed("export", "--format", "dockerfile")
    assert ("six==" in image, "file:" in image, "# COPY mine in" in image) == (True, False, True)
    (tmp_path / "pyproject.toml").write_text(printed("export", "--format", "uv"))
    run(find_uv_bin(), "lock", "--python", sys.executable, cwd=tmp_path)
    assert "editable = " in (tmp_path / "uv.lock").read_text()


def test_an_override_holds_in_a_uv_lock(tmp_path):
    (tmp_path / "host.yaml").write_text("{os: linux, arch: x86_64, glibc: '2.35', python: '3.11'}")
    command = ["export", "--format", "uv", "--host", "host.yaml", "requests==2.32.3", "--override", "idna==2.4"]
    (tmp_path / "pyproject.toml").write_text(ortinstall(*command, cwd=tmp_path).stdout)
    assert "idna==2.4" in run(find_uv_bin(), "export", "--python", sys.executable, cwd=tmp_path).stdout


@pytest.mark.extended
def test_condas_cuda_build_stays_in_both_exports(tmp_path):
    packages = ["python=3.12", "onnxruntime=1.22.0=*cuda*"]
    run("micromamba", "create", "-qy", "-p", tmp_path / "own", "-c", "conda-forge", *packages, env=WITH_CUDA)
    options = ["--python", tmp_path / "own", "--host", nvidia_host(tmp_path, "575.57.08")]
    assert ortinstall("apply", "--yes", "--no-verify", *options, "magika").code == 0
    condas = run(programs() / "bin/conda", "env", "export", "-p", tmp_path / "own").stdout
    assert re.search(r"- onnxruntime=1.22.0=\w+_cuda", condas)
    env = created(tmp_path, ortinstall("export", "--format", "conda", *options).stdout, WITH_CUDA)
    assert list(env.glob("conda-meta/onnxruntime-1.22.0-*_cuda.json"))


@pytest.mark.extended
def test_the_stated_library_path_reaches_the_driver(from_wheel, tmp_path):
    text = from_wheel("export", "--format", "conda", "--host", nvidia_host(tmp_path, "550.144.03")).stdout
    env = created(tmp_path, text)
    folders = [env / "lib/python3.11/site-packages" / line[4:] for line in text.splitlines() if line.startswith("#   ")]
    variables = {"LD_LIBRARY_PATH": ":".join(map(str, folders))}
    assert "no-device" in from_wheel("verify", "--python", env, env=variables, check=False).stdout
    shutil.rmtree(env)


@pytest.mark.parametrize("text", ["two words", "numpy<2", "$HOME %PATH% `n", "it's \u2019 $(exit 3)", "a;b & c"])
def test_a_command_shown_for_windows_keeps_its_text_in_powershell(text):
    command = quoted(["/bin/echo", text], "windows")
    assert run(programs() / "bin/pwsh", "-NoProfile", "-Command", command).stdout == f"{text}\n"
