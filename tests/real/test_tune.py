"""`tune` on real builds. Where a verdict must be certain, the test slows or spoils a provider through a .pth file."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from ortinstall._base.files import delete
from ortinstall._verify.builtin_model import model_bytes
from support import real
from support.cli import ortinstall
from support.environments import saved_setup, write_setup
from support.real_environments import cuda_environment, environment
from support.simulated_cuda import build_simulation

pytestmark = pytest.mark.real
CPU, OPENVINO, WEBGPU, CUDA = (f"{name}ExecutionProvider" for name in ("CPU", "OpenVINO", "WebGpu", "CUDA"))
ONNX = ("onnx==1.17.0", "protobuf")
# Runs the expression ON_CPU or ON_OTHER before each call, or THEN after one that is not on the CPU.
MEDDLER = """
import importlib.machinery, os, sys, time
execute = importlib.machinery.ExtensionFileLoader.exec_module

def exec_module(loader, module):
    execute(loader, module)
    if module.__name__.endswith("onnxruntime_pybind11_state"):
        run = module.InferenceSession.run
        def meddling(self, *arguments):
            on_cpu = self.get_providers() == ["CPUExecutionProvider"]
            eval(os.environ.get("ON_CPU" if on_cpu else "ON_OTHER", "0"))
            outputs = run(self, *arguments)
            on_cpu or exec(os.environ.get("THEN", ""))
            return outputs
        module.InferenceSession.run = meddling

importlib.machinery.ExtensionFileLoader.exec_module = exec_module
"""
SLOW_CPU = {"ON_CPU": "time.sleep(0.5)"}
ONE_CALL = "session = on_the_cpu('net.onnx'); print(answer(session), session.get_providers()[0])"


class App:
    """A folder with net.onnx, and an environment to run programs in. They can use the helpers of support/programs."""

    def __init__(self, folder, target, matrix, settings=False, **variables):
        self.folder, self.target = folder, target
        (folder / "tmp").mkdir()
        shutil.copy(Path(real.__file__).with_name("programs.py"), folder)
        (target.site_packages / "meddler.py").write_text(MEDDLER)
        (target.site_packages / "meddler.pth").write_text("import meddler")
        self.variables = {"TMPDIR": folder / "tmp", **variables}
        self.matrix = shutil.copytree(matrix.folder, folder / "matrix")
        if not settings:  # each costs several processes
            rows = yaml.safe_load((self.matrix / "providers.yaml").read_text())
            for row in rows["providers"]:
                row.pop("tuning", None)
            (self.matrix / "providers.yaml").write_text(json.dumps(rows))
        self.plain("write_model()")

    def command(self, *arguments, **variables):
        line = [arguments[0], "--python", self.target.prefix, *arguments[1:]]
        return ortinstall(*line, env={**self.variables, **variables}, cwd=self.folder)

    def program(self, code):
        (self.folder / "app.py").write_text(f"from programs import *\n{code}")
        return ["--", "python", "app.py"]

    def tune(self, code, *options, **variables):
        result = self.command(
            "tune", "--json", "--yes", "--matrix", self.matrix, *options, *self.program(code), **variables
        )
        assert result.code == 0, result.output
        assert list((self.folder / "tmp").glob("ortinstall*")) == []
        return result

    def plain(self, code, **variables):
        self.program(code)
        return real.run(self.target.executable, "app.py", env={**self.variables, **variables}, cwd=self.folder).stdout

    def applies(self, **variables):
        return [choice["applies"] for choice in self.command("tune", "--show", "--json", **variables).json["choices"]]


def verdicts(model):
    return {one["provider"]: one["verdict"] for one in model["candidates"] if not one["options"]}


@pytest.fixture(scope="module")
def openvino(tmp_path_factory):
    return environment(tmp_path_factory.mktemp("openvino"), "onnxruntime-openvino==1.24.1", *ONNX)


@pytest.fixture
def app(tmp_path, openvino, matrix):
    yield App(tmp_path, openvino, matrix)
    for path in (openvino.state_folder, *openvino.site_packages.glob("*ortinstall*")):
        delete(path)


def test_a_choice_from_saving_to_lapsing_and_undo_with_no_apply(app):
    def files():
        return {path for path in app.target.prefix.rglob("*") if "tune" in str(path.relative_to(app.target.prefix))}

    tuned = app.tune(f"{ONE_CALL}; answer(session); answer(session)", **SLOW_CPU)
    [model] = tuned.json["models"]
    assert (tuned.json["saved"], model["reason"], model["asked"], model["provider"]) == (True, "faster", CPU, OPENVINO)
    assert (model["calls"], model["replayed"], model["caller"].partition(":")[0][-11:]) == (3, 3, "programs.py")
    assert model["candidates"][0]["total_s"] > 1.5
    assert model["candidates"][0]["peak_mb"] > 20
    assert f"13.2 {CPU}" in tuned.stderr
    assert app.plain(ONE_CALL) == f"13.2 {OPENVINO}\n"
    assert app.plain(ONE_CALL, ORTINSTALL_ROUTE="off") == f"13.2 {CPU}\n"
    assert app.plain("print(on_the_cpu(open('net.onnx', 'rb').read()).get_providers()[0])") == f"{OPENVINO}\n"
    app.command("run", "--report", "report.json", *app.program(ONE_CALL))
    [session] = json.loads((app.folder / "report.json").read_text())["sessions"]
    assert (session["provider"], session["tuned"], session["routed"], session["fix"]) == (OPENVINO, True, False, None)

    # It is as safe as a route, and falls back as one does.
    habits = "refilled_binding(); forked_worker()"
    assert app.plain(habits) == app.plain(habits, ORTINSTALL_ROUTE="off")
    assert app.plain("print(on_the_cpu('net.onnx', enable_profiling=True).get_providers())") == f"{[CPU]}\n"
    fallen = app.plain(ONE_CALL, ON_OTHER="1 / 0")
    assert (f"cannot run on {OPENVINO}" in fallen, fallen.endswith(f"13.2 {CPU}\n")) == (True, True)

    assert (app.applies(), app.applies(CUDA_VISIBLE_DEVICES="1")) == ([True], [False])
    model = (app.folder / "net.onnx").read_bytes()
    (app.folder / "net.onnx").write_bytes(model.replace(b"net", b"new"))
    assert (app.plain(ONE_CALL), app.applies()) == (f"13.2 {CPU}\n", [False])
    (app.folder / "net.onnx").write_bytes(model)
    (library := app.target.site_packages / "onnxruntime/capi/libnew.so").touch()
    assert "the build changed" in app.command("run", "--watch", *app.program(ONE_CALL)).stderr
    assert any("the build changed" in str(finding) for finding in app.command("doctor", "--json").json["findings"])
    library.unlink()

    assert app.command("tune", "--forget").code == 0
    assert (app.applies(), files()) == ([], set())
    assert app.command("undo", "--yes").code == 0
    assert app.plain(ONE_CALL) == f"13.2 {OPENVINO}\n"
    assert app.command("undo", "--yes").code == 0
    assert (app.plain(ONE_CALL), files()) == (f"13.2 {CPU}\n", set())


def test_a_wrong_provider_loses_and_the_saved_route_then_leaves_the_model(app):
    write_setup(saved_setup("openvino", route="all"), app.target)
    wrong = {"THEN": "outputs[0].flat[1000] += 0.05", **SLOW_CPU}
    [model] = app.tune(ONE_CALL, **wrong).json["models"]
    assert (model["reason"], model["provider"], verdicts(model)[OPENVINO]) == ("answers-differ", CPU, "answers-differ")
    assert 1e-3 < model["candidates"][1]["difference"] < 1e-2
    assert app.plain(ONE_CALL) == f"13.2 {CPU}\n"
    assert f"runs on {CPU}\n" in app.command("run", "--watch", *app.program(ONE_CALL)).stderr
    findings = app.command("doctor", "--json", "--provider", "openvino", CUDA_VISIBLE_DEVICES="1").json["findings"]
    [fix] = [finding["fix"] for finding in findings if "lapsed" in finding["message"]]
    assert f"`ortinstall tune --python {app.target.executable} --forget`" in fix
    assert app.plain("print(on_the_cpu(open('net.onnx', 'rb').read() + b'2\\0').get_providers()[0])") == f"{OPENVINO}\n"


@pytest.mark.parametrize(("fault", "words"), [("os.abort()", "SIGABRT"), ("time.sleep(600)", "was stopped")])
def test_a_crash_or_a_hang_is_a_verdict(app, fault, words):
    result = app.tune(ONE_CALL, "--budget", "25", ON_OTHER=fault)
    assert "OpenVINO failed: " in result.stderr
    tuned = result.json
    [model] = tuned["models"]
    assert (tuned["saved"], model["reason"], verdicts(model)[OPENVINO]) == (False, "not-faster", "failed")
    assert words in model["candidates"][1]["detail"]


EVERY_KIND = """
import subprocess

def variant(name, *nodes, **saving):
    model = onnx.load("net.onnx")
    model.graph.name = name
    model.graph.node[-1].output[0] = "r"
    model.graph.node.extend(nodes or [helper.make_node("Identity", ["r"], ["y"])])
    onnx.save(model, name + ".onnx", **saving)
    return name + ".onnx"

session = on_the_cpu(variant("gone", save_as_external_data=True, location="gone.bin", size_threshold=0))
os.remove("gone.onnx"), os.remove("gone.bin")
answer(session), in_a_worker(lambda: answer(session, 2))
answer(on_the_cpu(variant("random", helper.make_node("RandomUniformLike", ["r"], ["y"]))))
answer(on_the_cpu(variant("profiled"), enable_profiling=True))
on_the_cpu(variant("idle"))
code = "from programs import *; answer(on_the_cpu(open(sys.argv[1], 'rb').read()))"
subprocess.run([sys.executable, "-c", code, variant("bytes")])
refilled_binding(), buffers_bound_in_every_way(), values_and_the_native_session()
"""


def test_every_source_and_use_of_a_model_is_recorded_and_the_output_is_untouched(app):
    tuned = app.tune(EVERY_KIND, "--dry-run", ON_OTHER="time.sleep(0.3)")
    assert app.plain(EVERY_KIND) in tuned.stderr
    found = {
        one["model"].strip("<0123456789"): (one["reason"], one["calls"], one["replayed"])
        for one in tuned.json["models"]
    }
    assert found == {
        "gone.onnx": ("not-faster", 2, 0),  # after a fork, only the CPU's settings are left to try
        "random.onnx": ("not-repeatable", 1, 1),
        "profiled.onnx": ("not-movable", 1, 0),
        "idle.onnx": ("not-run", 0, 0),
        " bytes>": ("not-faster", 1, 1),
        "net.onnx": ("not-faster", 12, 12),
    }


def test_a_failed_or_idle_command_gives_1_and_a_spent_budget_0(app):
    for code, words in (("sys.exit(3)", "exited with code 3"), ("pass", "ran no model")):
        result = app.command("tune", "--yes", *app.program(code))
        assert (result.code, words in result.stderr) == (1, True)
    assert app.tune(ONE_CALL, "--budget", "0.01").json["models"][0]["reason"] == "out-of-time"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_ctrl_c_ends_a_server_and_measures_and_no_ending_leaves_its_inputs(app, number):
    server = app.program(f"{ONE_CALL}; open('ready', 'w'); signal.pause()")
    line = [sys.executable, "-m", "ortinstall", "tune", "--python", app.target.prefix, "--matrix", app.matrix, "--json"]
    variables = {**os.environ, **{name: str(value) for name, value in app.variables.items()}}
    with subprocess.Popen(
        [*line, *server],
        cwd=app.folder,
        env=variables,
        stdout=subprocess.PIPE,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
    ) as tune:
        while not (app.folder / "ready").exists() and tune.poll() is None:
            time.sleep(0.05)
        os.killpg(tune.pid, number)
        output = tune.stdout.read()
    assert tune.returncode == {signal.SIGINT: 0, signal.SIGTERM: 130, signal.SIGKILL: -9}[number]
    if number == signal.SIGINT:
        assert [model["replayed"] for model in json.loads(output)["models"]] == [1]
    if number == signal.SIGKILL:
        assert list((app.folder / "tmp").glob("*/*.samples"))
        app.command("tune", "--show")
    assert list((app.folder / "tmp").glob("ortinstall*")) == []


@pytest.mark.parametrize(
    "pins",
    [["onnxruntime-webgpu==1.27.0"], ["onnxruntime==1.32.0", "onnxruntime-ep-webgpu==0.4.0"]],
    ids=["built-in", "plugin"],
)
def test_an_app_on_software_vulkan_is_moved_to_the_cpu(tmp_path, matrix, pins):
    target = environment(tmp_path / "env", *pins, *ONNX)
    if len(pins) == 2:
        write_setup(saved_setup("webgpu", plugin="onnxruntime_ep_webgpu"), target)
    app = App(tmp_path, target, matrix, ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER="1", **real.software_vulkan())
    code = f"""
session = ort.InferenceSession("net.onnx", providers=["{WEBGPU}"])
print(*{{answer(session) for _ in range(20)}}, session.get_providers()[0])
"""
    assert app.plain(code).split()[-2:] == ["13.2", WEBGPU]
    [model] = app.tune(code).json["models"]
    assert (model["asked"], model["provider"], model["reason"]) == (WEBGPU, CPU, "faster")
    assert app.plain(code).split()[-2:] == ["13.2", CPU]
    assert app.command("run", "--strict", *app.program(code)).code == 0
    assert app.plain(f"{code}\nsession.io_binding(); print(session.get_providers()[0])").split()[-1] == WEBGPU


def test_the_oldest_build_with_external_data_that_is_gone(tmp_path, matrix):
    app = App(tmp_path, environment(tmp_path / "env", "onnxruntime==1.15.1", *ONNX), matrix, settings=True)
    code = """
onnx.save(onnx.load("net.onnx"), "m.onnx", save_as_external_data=True, location="m.bin", size_threshold=0)
session = ort.InferenceSession("m.onnx", providers=CPU)
os.remove("m.onnx"), os.remove("m.bin")
print(answer(session), session.get_session_options().intra_op_num_threads)
"""
    [model] = app.tune(code, ON_CPU="self.session_options.intra_op_num_threads or time.sleep(0.2)").json["models"]
    assert (model["reason"], model["provider"], model["options"]) == ("faster", CPU, {"intra_op_num_threads": "1"})
    threads = "; print(session._sess.native.session_options.intra_op_num_threads)"
    assert app.plain(code.strip() + threads).split() == ["13.2", "0", "1"]
    own = code.replace('ort.InferenceSession("m.onnx", providers=CPU)', "on_the_cpu('m.onnx', intra_op_num_threads=2)")
    assert app.plain(own.strip() + threads).split() == ["13.2", "2", "2"]


def test_in_an_overlay_the_choice_goes_with_its_build(tmp_path, matrix):
    app = App(tmp_path, environment(tmp_path / "env", "onnxruntime==1.24.4", *ONNX), matrix)
    applied = app.command("apply", "--overlay", "--provider", "openvino", "--yes", ORTINSTALL_CACHE=real.HOME / "cache")
    assert applied.code == 0, applied.output
    assert app.tune(ONE_CALL, ON_CPU="time.sleep(2)").json["saved"]
    assert (app.plain(ONE_CALL), app.applies()) == (f"13.2 {OPENVINO}\n", [True])
    locked = app.target.site_packages / "onnxruntime-1.24.4.dist-info"
    locked.rename(locked.with_name("onnxruntime-1.25.0.dist-info"))  # which sets the overlay's build aside
    assert (app.plain(ONE_CALL).endswith(f"\n13.2 {CPU}\n"), app.applies()) == (True, [False])


def test_a_compile_cache_is_kept_under_the_key_of_its_choice(tmp_path, openvino, matrix):
    app = App(tmp_path, openvino, matrix, settings=True, ORTINSTALL_CACHE=tmp_path / "cache")
    no_cache = "__import__('glob').glob(__import__('json').load(open('job.json'))['cache'] + '/*/*') or time.sleep(1)"
    [model] = app.tune(ONE_CALL, ON_CPU="time.sleep(1)", ON_OTHER=no_cache).json["models"]
    assert (model["provider"], list(model["options"])) == (OPENVINO, ["cache_dir"])
    [blob] = (tmp_path / "cache").rglob("*.blob")
    assert app.plain(ONE_CALL) == f"13.2 {OPENVINO}\n"
    retrain = (
        "model = onnx.load('net.onnx'); model.graph.initializer[0].raw_data = bytes(864); onnx.save(model, 'net.onnx')"
    )
    assert app.plain(f"{retrain}; {ONE_CALL}") == f"0.0 {CPU}\n"
    app.command("tune", "--forget")
    assert not blob.exists()


def test_a_gpu_that_the_build_has_no_provider_for_is_named(app):
    (app.folder / "simulation").mkdir()
    with_a_gpu = build_simulation(app.folder / "simulation")("12")
    code = "print(answer(on_the_cpu('net.onnx')))"
    assert "was not tried" not in app.tune(code, "--budget", "0.01").output
    said = " ".join(app.tune(code, "--budget", "0.01", **with_a_gpu).output.split())
    assert "was not tried, as this onnxruntime has no provider for it" in said
    assert f"ortinstall doctor --python {app.target.executable}" in said


def test_cudas_settings_run_on_the_simulated_device_and_lapse_with_its_driver(tmp_path, matrix):
    """This shows that onnxruntime takes the settings. It shows nothing of their speed on a GPU."""
    (tmp_path / "simulation").mkdir()
    simulated = build_simulation(tmp_path / "simulation")
    target = cuda_environment(tmp_path / "env", matrix, "12.8", "1.26.0")
    real.link_wheel(ONNX[0], target.site_packages)
    app = App(tmp_path, target, matrix, settings=True, **simulated("12"))
    assert app.command("apply", "--yes").code == 0
    (tmp_path / "test.onnx").write_bytes(model_bytes())
    code = f"""
session = ort.InferenceSession("test.onnx", providers=["{CUDA}"])
session.run(None, {{entry.name: np.ones(entry.shape, "float32") for entry in session.get_inputs()}})
print(session.get_provider_options()["{CUDA}"]["cudnn_conv_algo_search"])
"""
    slow = f"self.get_provider_options()['{CUDA}']['cudnn_conv_algo_search'] == 'HEURISTIC' or time.sleep(1)"
    result = app.tune(code, "--tolerance", "0.001", ON_CPU="1 / 0", ON_OTHER=slow)
    [model] = result.json["models"]
    assert "was not tried" not in result.output
    on_cuda = [one for one in model["candidates"] if one["provider"] == CUDA]
    assert {name for one in on_cuda for name in one["options"]} == {"cudnn_conv_algo_search", "prefer_nhwc", "use_tf32"}
    failures = {str(one["options"]): one["detail"] for one in on_cuda if one["verdict"] == "failed"}
    assert list(failures) == ["{'prefer_nhwc': '1'}"]
    assert "NoKernelImage" in str(failures)  # that setting adds a Transpose, which the simulated device lacks
    assert (model["provider"], model["options"]) == (CUDA, {"cudnn_conv_algo_search": "HEURISTIC"})
    assert app.plain(code).split()[-1] == "HEURISTIC"
    for change in ({"SIMULATED_DRIVER": "555.1"}, {"SIMULATED_GPUS": "ok,ok"}):
        assert (app.plain(code, **change).split()[-1], app.applies(**change)) == ("EXHAUSTIVE", [False])
