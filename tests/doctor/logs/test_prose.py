"""Reports as people write them: the advice is right, never contradicts the text, never ends dead, and is short."""

import re
from pathlib import Path

import pytest
import yaml

from ortinstall._cli.findings_view import show_reply
from ortinstall._model.host import Host, MachineFault
from support.replies import reply

FILE = Path(__file__).parents[2] / "cases" / "prose.yaml"
CASES = {case["id"]: case for case in yaml.safe_load(FILE.read_text(encoding="utf-8"))}
# The first finding's kind and words of its message and fix. Without a finding: None and words of the next step.
EXPECTED = {
    "facefusion-only-azure-and-cpu": ("package-conflict", "CPU wheel", "install only the one for the GPU"),
    "directml-parallel-mode": ("gpu-unsupported", "parallel", "ORT_SEQUENTIAL"),
    "tf32-changes-outputs": ("gpu-unsupported", "TF32", "use_tf32"),
    "provider-given-as-a-set": ("cpu-fallback", "such as a set", "a string"),
    "dwpose-bare-gpu-number": ("missing-library", "CUDA provider", "use its copies"),
    "prose-torch23-no-error": ("version-mismatch", "cuDNN 8", "cuda-12/pypi/simple/ onnxruntime-gpu==1.18.0"),
    "prose-torch23-cudnn9-error": ("missing-library", "torch 2.3.0", "cuda-12/pypi/simple/ onnxruntime-gpu==1.18.0"),
    "gfx1010-no-python": ("package-conflict", "lacks that provider", "install onnxruntime-webgpu=="),
    "mac-incompatible-architecture": ("abi", "x86_64", "arm64 Python"),
    "pip-log-rocm-torch": ("package-conflict", "lacks that provider", "rocm-rel-6.4/onnxruntime_rocm"),
    "absurd-allocation": ("gpu-unsupported", "impossible size", "shapes"),
    "rtx50-cuda118-cublas-alloc": ("gpu-unsupported", "CUDA 11.8 does not support", "nvidia-cublas-cu12==12.8"),
    "silicon-without-version": ("package-conflict", "lacks that provider", "uninstall -y onnxruntime-silicon"),
    "java-gets-python-advice": ("missing-library", "CUDA 11.8 and cuDNN 8", "library path"),
    "cpp-error-1114": ("missing-library", "1.20.1 is built for CUDA 12.2 and cuDNN 9", "library path"),
    "slow-no-error": (None, "", "ortinstall tune"),
    "pin-has-no-wheel-in-prose": ("no-wheel", "no wheel for Python 3.12", "install onnxruntime-gpu==1.2"),
    "imported-is-not-installed": ("package-conflict", "another copy of onnxruntime, 1.16.3", "__file__"),
    "fallback-mode": ("cpu-fallback", "cudnn_conv_algo_search", "HEURISTIC"),
    "repeated-fix": ("package-conflict", "overwrite each other", "uninstall -y onnxruntime onnxruntime-gpu"),
    "notes-on-unshown-plan": ("cpu-fallback", "some operators run on the CPU", "ortinstall verify --model"),
}
FOR_PYTHON = re.compile(r"\b(pip|conda|numpy|import|torch)\b")


@pytest.mark.parametrize("name", CASES)
def test_a_report_gets_its_cause_and_one_fix_on_a_screen(name, capsys):
    answer = reply(CASES[name]["log"])
    document, (kind, cause, fix) = answer.to_json(), EXPECTED[name]
    first = next(iter(document["findings"]), {"kind": None, "message": "", "fix": document["next"]})
    assert (first["kind"], cause in first["message"], fix in first["fix"]) == (kind, True, True), first
    show_reply(answer, show_all=False)
    shown = capsys.readouterr().out
    words = " ".join(shown.lower().split())
    assert [text for text in CASES[name]["must_say"] if text not in words] == []
    assert [text for text in CASES[name]["must_not_say"] if text in words] == []
    assert (shown.count("fix:") <= 1, len(shown.splitlines()) <= 24) == (True, True), shown


def test_no_fix_gives_a_native_program_advice_for_python(matrix):
    for signature in matrix.signatures:
        if not signature.about:
            for finding in reply(" ".join(["In our C# app:", signature.phrases[0], *signature.near])).findings:
                assert finding.fix, signature.name
                assert not FOR_PYTHON.search(finding.fix), signature.name


@pytest.mark.parametrize(
    "error",
    ["CUDA failure 35", "Found no NVIDIA driver on your system", "libcudnn.so.9: cannot open shared object file"],
)
@pytest.mark.parametrize("program", ["Python 3.12", "a C++ program"])
def test_an_amd_card_is_never_told_to_mend_cuda(error, program):
    (finding,) = reply(f"Ubuntu, {program}, RX 7900 XT, ROCm 6.4\n{error}").findings
    assert ("NVIDIA GPU" in finding.message, error in finding.evidence[-1]) == (True, True)
    assert not re.search("nvidia|cuda", finding.fix, re.IGNORECASE)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("onnxruntime will not use my RTX 3060.", "run: ortinstall doctor"),
        ("The app is slow, as it doesn't use the GPU.", "run: ortinstall doctor"),
        ("My Jetson Xavier is slower than my laptop.", "run: ortinstall tune"),
        ("用 GPU 推理很慢", "run: ortinstall tune"),
        ("With DirectML the outputs are all wrong.", "run: ortinstall tune"),
        ("In C# the model is slow on the GPU.\n- Python version:\n", "run: ortinstall verify --model"),
        ("I have an RX 7900 XT and it fails.", "run: ortinstall doctor"),
        ("The app crashes at start.", "run: ortinstall doctor"),
        ("I am stuck, and cannot run the app on the GPU.", "run: ortinstall doctor"),
        ("With CUDA the values are not the same.", "run: ortinstall tune"),
        ("It is slow. Maybe some ops fall back to CPU.", "run: ortinstall tune"),
        ("Applied providers: ['DmlExecutionProvider'], and then it crashes.", "run --watch"),
        ("VRAM usage keeps growing with every run.", "ortinstall tune"),
        ("It is slow, since the model runs on the CPU.", "run: ortinstall doctor"),
        ("On my MacBook Air, coreml is on, and the GPU is at 0%", "run --watch"),
        ("Poor performance. The GPU is not recognized.", "run: ortinstall doctor"),
        ("It is slow. Not sure if it is processed on GPU.", "run: ortinstall doctor"),
        (
            "GPU device discovery failed, and onnxruntime fails to detect the GPU.",
            "To find out, run: ortinstall doctor",
        ),
        ("After a fresh install the pose node is gone.", "If something is wrong, run: ortinstall doctor"),
        ("The SlowFast model fails to load on CUDA.", "run: ortinstall doctor"),
        ("The plugin crashes OBS.", "not in Python, run: ortinstall doctor FOLDER"),
        ("The session hangs.", "run --watch"),
        ("It is too slow. How exactly should I use the GPU?", "run: ortinstall doctor"),
        ("It is slow. Inference was done on the CPU, can it go elsewhere?", "run: ortinstall doctor"),
        ("用 GPU 之后速度没有提升", "run: ortinstall tune"),
        ("The app fails at start with DirectML.", "not in Python, run: ortinstall doctor FOLDER"),
        ("Would it be faster on CUDA?\nTraceback (most recent call last):", "run: ortinstall doctor"),
        ("I want more speed from onnxruntime, but I get this error", "run: ortinstall doctor"),
        ("很慢, 没有调用 GPU", "run: ortinstall doctor"),
        ("I am unable to install and run the CUDA example.", "run: ortinstall doctor"),
        ("CUDA fails. My workaround: session.set_providers(['CPUExecutionProvider'])", "run: ortinstall doctor"),
        ("With TensorRT the inference results are abnormal.", "run: ortinstall tune"),
        ("The plugin hangs.", "not in Python, run: ortinstall verify --model"),
        ("With onnxruntime 1.20 the plugin crashes.", "not in Python, run: ortinstall doctor FOLDER"),
        ("The small model works fine on the GPU.\nThe large one fails on CUDA.", "run: ortinstall verify --model"),
        ("This one fails on CUDA. I had success with a different detection model.", "run: ortinstall verify --model"),
        ("torch works fine on the GPU.\nThe model fails to load on CUDA.", "run: ortinstall doctor"),
        ("It doesn't work well on the GPU, and fails with CUDA.", "run: ortinstall doctor"),
        ("Built by cargo build, with libraries from pip install. The GPU is idle.", "out, run: ortinstall doctor F"),
        ("On my MacBook the GPU is not really used.", "run --watch"),
        ("With --execution-provider openvino it keeps running on the CPU.", "run --watch"),
        ("On my MacBook it fails at start.", "run: ortinstall doctor"),
        ("The model fails to load on DirectML.", "run: ortinstall verify --model"),
        ("The model fails to load on CUDA.", "run: ortinstall doctor"),
        ("With CUDA: RUNTIME_EXCEPTION : Exception during initialization", "run: ortinstall verify --model"),
        ("Applied providers: ['CUDAExecutionProvider'], and the outputs are wrong.", "run: ortinstall tune"),
        ("Each onnx call takes about ten seconds.", "run: ortinstall tune"),
        ("The model does not work on the GPU under DirectML.", "run: ortinstall verify --model"),
        ("FAIL : Load model from m.onnx failed: something new", "run: ortinstall verify --model"),
        ("[ONNXRuntimeError] : 2 : INVALID_ARGUMENT : something new", "run: ortinstall verify --model"),
        ("[ErrorCode:InvalidGraph] something new", "out, run: ortinstall verify --model FILE --benchmark"),
        ("[ErrorCode:Fail] something new", "out, run: ortinstall doctor FOLDER"),
        ("ai.onnxruntime.OrtException: something new", "out, run: ortinstall verify --model FILE --benchmark"),
        ("terminate called after throwing 'onnxruntime::OnnxRuntimeException'", "out, run: ortinstall doctor\n"),
        ("The decoder is not giving correct results\nIt is fine if I run in CPU mode.", "run: ortinstall tune"),
        ("The face is all black\nApplied providers: ['CPUExecutionProvider']", "run: ortinstall tune"),
        ("After packing with pyinstaller, onnxruntime fails.", "out, run: ortinstall doctor FOLDER"),
        ("onnxruntime crashes on Android.", "cannot examine a phone"),
        ("### Platform\n\nWeb Browser\n\nThe GPU is not used.", "cannot examine a phone or a browser"),
        ("I watch it on Android, and app.py does not use the GPU.", "run: ortinstall doctor"),
        ("用 onnx 推理, 显存一直增长", "run: ortinstall tune"),
        ("Traceback (most recent call last):\n    return self._sess.run(names", "run: ortinstall verify --model"),
        ("I cannot install onnxruntime.", "run: ortinstall resolve"),
        ("onnxruntime does not install.", "run: ortinstall resolve"),
        ("onnxruntime is not installing", "run: ortinstall resolve"),
        ("GPU device discovery failed, and the app does not use my GPU.", "run: ortinstall doctor"),
        ("In Java it is slow, and then crashes.", "doctor FOLDER"),
        ("It is slow, and the GPU is not running.", "run: ortinstall doctor"),
        ("DEBUG onnxruntime not installed\nINFO going on", "run: ortinstall doctor"),
        (f"DEBUG using ONNX, as:\n{' ' * 20}libnpu.so: cannot open shared object file", "run: ortinstall doctor"),
        ("Our C# app on Windows 11 with onnxruntime-gpu 1.20.1 leaves the GPU idle.", "cuDNN 9. To find out, run: "),
    ],
)
def test_with_no_known_error_there_is_a_next_command_and_no_reinstall(text, command):
    answer = reply(text)
    assert (answer.findings, answer.suggestion, command in answer.next_step) == ((), None, True)


@pytest.mark.parametrize(
    ("facts", "ask"),
    [
        ("ComfyUI on Windows 11, RTX 3060", "python -m pip list"),
        ("Ubuntu, Python 3.11, RTX 3060, driver 560.94. I use PyTorch too.", "python -m pip list"),
        ("Ubuntu, Python 3.11, CUDA 10.2", "nvidia-smi"),
        ("Windows 11, Python 3.11, onnxruntime-directml 1.20.1", "nvidia-smi"),
    ],
)
def test_a_fact_that_would_change_the_plan_is_asked_for_and_not_guessed(facts, ask):
    answer = reply(f"{facts}\nFailed to create CUDAExecutionProvider")
    assert (answer.ask, answer.plan, "pip install" in answer.findings[0].fix) == (ask, None, False)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("On my MacBook: Found no NVIDIA driver on your system", "is a Mac", "Install the NVIDIA"),
        ("MacBook, Python 3.11, torch 2.5.1\nTorch not compiled with CUDA enabled", "mps", "install"),
        ("Windows 11, RX 7800 XT\nno ROCm-capable device is detected", "DirectML", "/dev/"),
    ],
)
def test_the_advice_is_for_the_texts_system(text, right, wrong):
    (finding,) = reply(text).findings
    assert (right in finding.message + finding.fix, wrong in finding.fix) == (True, False), finding


def test_a_host_files_faults_count_without_any_onnxruntime():
    host = Host("linux", "x86_64", "3.12", problems=(MachineFault("driver", "It is not loaded.", "Reboot.", "nvidia"),))
    assert [finding.fix for finding in reply("", hosts=[host]).findings] == ["Reboot."]


@pytest.mark.parametrize(
    "sign",
    ["A Unity game.", "OnnxRuntimeException:", "I use Rust.", "With the C API:", "On .NET 8:", "options.device = 1;\n"],
)
def test_any_sign_of_another_language_keeps_pip_away_unless_python_shows_too(sign):
    text = f"{sign} CUDA execution provider is not enabled in this build"
    answer = reply(text)
    assert "only the ONNX Runtime package for that provider" in answer.findings[0].fix
    assert "doctor FOLDER" in answer.next_step
    assert "pip" in reply(f"{text}\nFile app.py, line 3").findings[0].fix


@pytest.mark.parametrize(
    "package",
    [
        "Microsoft.ML.OnnxRuntime.Gpu (1.17.1)",
        "com.microsoft.onnxruntime:onnxruntime_gpu:1.17.1",
        "Maven: <artifactId>onnxruntime_gpu</artifactId>\n  <version>1.17.1</version>",
    ],
)
def test_a_native_package_names_the_libraries_of_its_release(package):
    (finding,) = reply(f"{package} on Windows 11\nFailed to create CUDAExecutionProvider").findings
    assert "CUDA 11.8 and cuDNN 8" in finding.message


@pytest.mark.parametrize("versions", ["1.17, 1.19 and 1.23", "1.17 or 1.23"])
def test_several_versions_that_were_tried_are_not_the_installed_one(versions):
    answer = reply(f"Python 3.11, RTX 3060, CUDA 12.9. I use onnxruntime-gpu {versions}.")
    assert (answer.context.hosts[0].packages, answer.findings) == ({}, ())


def test_torch_is_replaced_only_on_a_system_that_the_text_names():
    text = "CUDA: 12.1\ntorch: 2.4.1+cu118\nonnxruntime-gpu: 1.20.1"
    unknown, on_linux = reply(text), reply(f"Ubuntu\n{text}")
    assert ("platform.platform()" in unknown.ask, "pip install" in unknown.findings[0].fix) == (True, False)
    assert "pip install torch==2.4.1" in on_linux.findings[0].fix


def test_a_package_with_its_own_runtime_is_not_given_another_wheel():
    text = (
        'File "/opt/lib/python3.10/site-packages/{}/model.py", line 3\n'
        "Failed to load library libonnxruntime_providers_cuda.so with error: libcublasLt.so.11: cannot open shared "
        "object file"
    )
    assert "pip install onnxruntime-gpu" in reply(text.format("rembg")).findings[0].fix
    (finding,) = reply(text.format("sherpa_onnx")).findings
    assert ("pip install" in finding.fix, "`ortinstall doctor`" in finding.fix) == (False, True)
    listing = "Please compile with -DSHERPA_ONNX_ENABLE_GPU=ON. Available providers: AzureExecutionProvider, CPU"
    assert "its own onnxruntime" in reply(f"{listing}ExecutionProvider").findings[0].message


def test_a_loss_of_speed_is_not_taken_for_other_answers():
    assert (
        reply("Inference drops to 2 fps\nApplied providers: ['CPUExecutionProvider']").findings[0].kind
        == "cpu-fallback"
    )


def test_a_finding_past_loading_is_followed_by_the_model_and_not_by_the_setup():
    answer = reply("Exception during initialization: providers\\dml\\A.cpp(9) 80004005, in app.py")
    assert ("last that worked" in answer.findings[0].fix, "verify --model" in answer.next_step) == (True, True)


def test_zluda_means_a_radeon_and_windows_is_not_asked_for_rocminfo():
    answer = reply("Windows 11, Python 3.11, with ZLUDA: CUDNN failure 4: CUDNN_STATUS_INTERNAL_ERROR")
    assert (answer.findings[0].kind, answer.plan.provider) == ("gpu-unsupported", "DmlExecutionProvider")
    assert "Win32_VideoController" in answer.ask


def test_the_examples_in_a_forms_heading_are_not_the_machine():
    assert reply("## Hardware (x64, arm64, etc)\n\nRTX 3070").context.hosts[0].arch == "x86_64"


def test_a_link_to_a_line_names_no_card():
    assert reply("Python 3.11. See https://example.org/app.py#L40").context.hosts[0].gpus == ()


def test_an_error_after_a_debug_entry_still_counts():
    assert "libnpu.so" in reply("DEBUG start\nlibnpu.so: cannot open shared object file").findings[0].message


def test_a_jetson_is_not_refused_for_a_python_that_was_only_assumed():
    answer = reply("Jetson Xavier NX, JetPack 5.1\nFailed to create CUDAExecutionProvider", allow_third_party=True)
    assert (answer.context.hosts[0].python, answer.plan.provider) == ("3.8", "CUDAExecutionProvider")


def test_a_phrase_inside_a_longer_word_names_no_library():
    assert "System.Dll" not in reply("System.DllNotFoundException: no luck").findings[0].message


def test_a_native_program_is_examined_by_its_folder():
    (finding,) = reply("Our Java service: UnsatisfiedLinkError").findings
    assert "ortinstall doctor FOLDER" in finding.fix


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("INVALID_PROTOBUF : Load model from m.onnx failed:Protobuf parsing failed.", "no whole ONNX model"),
        ("Unexpected input data type. Actual: (tensor(double)) , expected: (tensor(float))", "another type or shape"),
        ("Attempt to use DefaultLogger but none has been registered.", "environment existed"),
        ("Under gunicorn I get: CUDA error executing cudaSetDevice(GetDeviceId())", "forked"),
        ("CUDA failure 700: an illegal memory access was encountered", "touched memory"),
        ("DmlExecutionProvider dies as soon as multiple threads use it.", "several threads"),
        ("TensorRT input: /Concat_output_0 has no shape specified.", "cannot build this model"),
        ("argument --execution-provider: invalid choice: 'dml' (choose from 'cuda', 'cpu')", "build for another"),
        (">>> ort.get_available_providers()\n['CPUExecutionProvider']", "CPU wheel"),
        ("Since ORT 1.9, you are required to explicitly set the providers parameter", "without naming its providers"),
        (
            "This ORT build has ['AzureExecutionProvider', 'CPUExecutionProvider'] enabled. Since ORT 1.9, you are "
            "required to explicitly set the providers parameter",
            "without naming its providers",
        ),
        ("Non-zero status code returned while running Gather: CUDA error cudaErrorInvalidConfiguration", "one node"),
        ("NOT_IMPLEMENTED : Could not find an implementation for MemcpyToHost(1) node", "optimised for a GPU"),
        ("NOT_IMPLEMENTED : Could not find an implementation for Trilu(14) node", "has that operator"),
        ("Non-zero status code returned while running Conv node. Status Message: bad allocation", "main memory"),
        ("INVALID_ARGUMENT : no such device-id in the memory arena shrink list: gpu:0", "runs on the CPU"),
        ("After quantize_dynamic it is three times slower on GPU.", "int8"),
    ],
)
def test_a_fault_of_the_model_or_the_call_is_named_for_what_it_is(text, cause):
    assert cause in reply(text).findings[0].message


def test_a_jetpack_that_is_only_named_has_the_libraries_of_its_wheels():
    suggestion = reply("Jetson Orin NX, JetPack 5.1.1, Python 3.8. onnxruntime does not use the GPU.").suggestion
    assert "To take the third party's build by hand" in suggestion
