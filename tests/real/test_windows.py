"""ortinstall on a real Windows Python under Wine, with real Windows wheels."""

import shutil

import pytest

from support.real import HOME, embedded_python, install_for_windows, windows_path, windows_venv, wine
from support.sessions import CUDA_SESSION, nvidia_host

pytestmark = pytest.mark.real
NUMPY = "numpy<2"  # numpy 2 calls a C function that Wine 8 lacks


def test_apply_turns_error_126_into_failure_35_and_undo_takes_it_back(windows_tool, tmp_path):
    env = tmp_path / "my env"
    windows_venv(env, "onnxruntime-gpu==1.26.0", NUMPY)
    (tmp_path / "session.py").write_text(CUDA_SESSION)

    def ortinstall(*arguments):
        variables = {
            "ORTINSTALL_CACHE": windows_path(HOME / "windows-cache"),
            "ORTINSTALL_DATA": windows_path(tmp_path),
        }
        command = ["-m", "ortinstall", *arguments, "--yes", "--python", windows_path(env)]
        return wine(windows_tool, *command, env=variables).stdout

    def session(*before, **variables):
        command = [*before, windows_path(env / "Scripts/python.exe"), windows_path(tmp_path / "session.py")]
        return wine(*command, env=variables, check=False).stdout.replace("\0", "").lower()

    def files():
        return {path: path.stat().st_size for path in env.rglob("*") if path.is_file() and path.suffix != ".pyc"}

    assert "error 126" in session()
    before = files()

    assert "no-device" in ortinstall("apply", "--host", windows_path(nvidia_host(tmp_path, "552.44", os="windows")))
    assert "cuda failure 35" in session()
    assert "error 126" in session(ORTINSTALL_HOOK="0")
    (tmp_path / "activated.bat").write_text(f'@call "{windows_path(env / ".ortinstall/activate.bat")}"\r\n@%*\r\n')
    assert "cuda failure 35" in session("cmd", "/c", windows_path(tmp_path / "activated.bat"), ORTINSTALL_HOOK="0")

    ortinstall("apply", "--host", windows_path(tmp_path / "host.json"), "--no-verify", "wheel==0.45.1")
    assert "wheel 0.45.1" in wine(env / "Scripts/wheel.exe", "version").stdout
    assert next(env.rglob("cublasLt64_12.dll")).stat().st_nlink > 1

    ortinstall("undo")
    ortinstall("undo")
    assert "error 126" in session()
    assert files() == before
    shutil.rmtree(env)


@pytest.mark.extended
def test_an_overlay_takes_cuda_to_the_driver(windows_tool, tmp_path):
    python = windows_venv(tmp_path / "env", "onnxruntime==1.26.0", NUMPY)
    (tmp_path / "session.py").write_text(CUDA_SESSION)
    variables = {"ORTINSTALL_CACHE": windows_path(HOME / "windows-cache"), "ORTINSTALL_DATA": windows_path(tmp_path)}
    host = windows_path(nvidia_host(tmp_path, "552.44", os="windows"))
    command = ["apply", "--yes", "--overlay", "--host", host, "--python", windows_path(python)]
    assert "no-device" in wine(windows_tool, "-m", "ortinstall", *command, env=variables).stdout
    assert not list((tmp_path / "env/Lib/site-packages").glob("nvidia*"))
    output = wine(python, windows_path(tmp_path / "session.py"), check=False).stdout
    assert "cuda failure 35" in output.replace("\0", "").lower()


def test_an_app_in_an_embedded_python_mends_itself_with_ensure(built_wheel, tmp_path):
    embedded = embedded_python(tmp_path / "python_embeded").parent
    install_for_windows(embedded, built_wheel)
    (tmp_path / "launcher.py").write_text(
        "import ortinstall\n"
        f"changed = ortinstall.ensure(['onnxruntime==1.26.0', {NUMPY!r}])\n"
        "import onnxruntime\n"
        "print(changed, onnxruntime.__version__)\n"
    )
    variables = {"ORTINSTALL_CACHE": windows_path(tmp_path / "cache"), "ORTINSTALL_DATA": windows_path(tmp_path)}
    for changed in ("True", "False"):
        output = wine(embedded / "python.exe", windows_path(tmp_path / "launcher.py"), env=variables).stdout
        assert output.split()[-2:] == [changed, "1.26.0"]
