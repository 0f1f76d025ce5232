"""The steps work for the reporter as they stand: with their tools, their program and what the text leaves out."""

import re

import pytest

from support.replies import assumed, reply

NOT_AMONG = "UserWarning: Specified provider '{}ExecutionProvider' is not in available provider names."
ASKS_FOR_CUDA = NOT_AMONG.format("CUDA") + "Available providers: 'CPUExecutionProvider'\n"
ASKS_FOR_ROCM = NOT_AMONG.format("ROCM") + "Available providers: 'TensorrtExecutionProvider, CUDAExecutionProvider'\n"
NO_PRELOAD = "AttributeError: module 'onnxruntime' has no attribute 'preload_dlls'\n"
NO_WHEEL = "ERROR: No matching distribution found for {}\n"


def only_finding(text):
    (finding,) = reply(text).findings
    return finding


def test_a_uv_project_gets_pip_and_is_kept_from_syncing():
    text = "Ubuntu, Python 3.12, RTX 4070\n$ uv add rembg\n" + ASKS_FOR_CUDA
    commands = re.findall(r"^  (.*pip.*)", only_finding(text).fix, re.MULTILINE)
    assert commands[0] == "uv pip install pip"
    assert {command.partition(" -m pip ")[0] for command in commands[1:]} == {"uv run --no-sync python"}


@pytest.mark.parametrize(
    ("machine", "provider"),
    [("Ubuntu, Python 3.12, RX 7900 XT, ROCm 6.4", "ROCM"), ("Windows 11, RX 6600", "Dml"), ("Ubuntu, RTX 4070", None)],
)
def test_a_program_is_told_to_ask_for_the_plans_provider_unless_it_does(machine, provider):
    fix = only_finding(f"{machine}\n{ASKS_FOR_CUDA}").fix
    assert re.findall(r"ask for (\w+)ExecutionProvider", fix) == ([provider] if provider else [])
    assert fix.endswith("--route all") == bool(provider)


def test_pip_picks_amds_wheel_where_the_python_is_unknown():
    fix = reply("Ubuntu, RX 7900 XT, ROCm 6.4\n" + ASKS_FOR_ROCM).findings[0].fix
    assert "--no-index --find-links https://repo.radeon.com/rocm/manylinux/rocm-rel-6.4/ onnxruntime-rocm==" in fix
    assert ".whl" not in fix


@pytest.mark.parametrize(
    ("text", "ask"),
    [
        ("Fedora, Python 3.12\n" + ASKS_FOR_ROCM, "hipconfig"),
        ("Ubuntu, Python 3.12, RX 7900 XT\n" + ASKS_FOR_CUDA, "hipconfig"),
        ("Python 3.12, RX 7900 XT\n" + ASKS_FOR_CUDA, "platform.platform()"),
        ("Jetson Orin Nano, Python 3.10\n" + ASKS_FOR_CUDA, "nv_tegra_release"),
        ("Jetson Xavier NX, Python 3.8\n" + NO_WHEEL.format("onnxruntime-gpu"), "nv_tegra_release"),
        ("Windows 11, RTX 4070. torch 2.8.0+cu128 failed, and so did cu130.\n" + ASKS_FOR_CUDA, "pip list"),
        ("On my Jetson:\n" + ASKS_FOR_CUDA, "nv_tegra_release"),
        ("In the SD WebUI, on Windows 11 with an RTX 3060:\n" + ASKS_FOR_CUDA, "pip list"),
        ("D:\\app_torch21\\Lib\\site-packages\\x.py: " + ASKS_FOR_CUDA, "pip list"),
        ("ComfyUI: onnxruntime says cudaErrorNoKernelImageForDevice", "nvidia-smi"),
    ],
)
def test_the_one_fact_that_chooses_the_build_is_asked_for_and_no_steps_are_given(text, ask):
    answer = reply(text)
    assert (ask in answer.ask, len(answer.assumptions)) == (True, 1)
    assert (answer.suggestion, answer.next_step, "pip install" in answer.findings[0].fix) == (None, None, False)


@pytest.mark.parametrize(
    ("gpu", "cause"),
    [("RX 6800", "looks for an NVIDIA GPU"), ("RTX 3060", "older releases lack"), ("Iris Xe", "older releases lack")],
)
def test_cudas_errors_on_another_vendors_card_are_no_reason_to_mend_cuda(gpu, cause):
    assert cause in only_finding(f"Windows 11, {gpu}\n{NO_PRELOAD}").message


def test_an_error_alone_gets_steps_on_stated_assumptions_but_no_promise():
    answer = reply("C:\\env\\Lib\\site-packages\\onnxruntime\\x.py:69: " + ASKS_FOR_CUDA)
    (finding,) = answer.findings
    assert re.search(r"pip install onnxruntime-gpu==.* nvidia-cudnn.*\$env:PATH", finding.fix, re.DOTALL)
    assert "ortinstall apply" not in finding.fix
    assert (answer.plan, answer.context.hosts, answer.suggestion) == (None, (), None)
    assert "No GPU is named" in assumed(answer)[0]


@pytest.mark.parametrize(("torch", "is_warned"), [("", True), ("torch 2.5.1+cu124", False)])
def test_steps_that_would_break_an_unnamed_torch_say_so_first(torch, is_warned):
    fix = reply(f"Ubuntu, RTX 4070, {torch}\n{ASKS_FOR_CUDA}").findings[0].fix
    assert ("If torch is installed" in fix.partition("pip")[0]) == is_warned


@pytest.mark.parametrize(("origin", "count"), [("Released Package", 1), ("Built from Source", 0)])
def test_a_build_from_source_is_not_judged_as_the_release(origin, count):
    text = f"Linux, onnxruntime-gpu 1.19.0 with CUDA 11.8\n### ONNX Runtime Installation\n\n{origin}\n"
    assert len(reply(text).findings) == count


def test_an_index_for_musl_shows_why_there_is_no_wheel():
    text = "Python 3.12\nLooking in indexes: https://example.org/musllinux-index/\n" + NO_WHEEL.format("onnxruntime")
    fix = only_finding(text).fix
    assert ("musl" in fix, "pip install" in fix) == (True, False)


def test_the_cuda_wheel_goes_when_another_flavour_takes_over():
    error = "Relu node. Status Message: CUDA error cudaErrorNoKernelImageForDevice (onnxruntime)"
    assert re.search(r"uninstall .*onnxruntime-gpu.*\n.*windowsml", only_finding(f"Windows 10, GTX 750\n{error}").fix)


def test_a_missing_provider_that_is_told_in_words():
    text = "Windows 11, onnxruntime-directml==1.20.1. I only see CPUExecutionProvider."
    assert "uninstall -y onnxruntime onnxruntime-directml" in only_finding(text).fix


@pytest.mark.parametrize("flavour", ["onnxruntime-silicon", "onnxruntime-coreml", "onnxruntime-gpu"])
def test_a_mac_does_without_the_flavour_that_it_cannot_get(flavour):
    fix = only_finding("MacBook Pro, onnxruntime==1.22.0 is there\n" + NO_WHEEL.format(flavour)).fix
    assert f"Take {flavour} out of the program's requirements" in fix
    assert "CoreMLExecutionProvider" in fix


def test_a_missing_wheel_turns_on_the_python_so_that_is_asked_for():
    answer = reply("Ubuntu, GTX 1080\n" + NO_WHEEL.format("onnxruntime"))
    assert (answer.ask, "ortinstall apply" in answer.findings[0].fix) == ("python -VV", False)


@pytest.mark.parametrize("wanted", ["onnxruntime", "onnxruntime==1.19.2"])
def test_an_assumed_system_that_would_have_got_the_wheel_is_not_planned_for(wanted):
    answer = reply("Linux, Python 3.10\n" + NO_WHEEL.format(wanted))
    assert ("platform.platform()" in answer.ask, answer.plan) == (True, None)
    assert "This Python has such a wheel" in answer.findings[0].fix


def test_a_mac_that_got_no_wheel_is_planned_for_only_with_its_version():
    text = "Apple Silicon, Python 3.11\n" + NO_WHEEL.format("onnxruntime")
    assert "pip install" not in only_finding(text).fix
    assert reply(f"{text}### OS Version\n\n13.3.1").context.hosts[0].macos == "13.3"
    assert reply("Ubuntu, Python 3.11\n### OS Version\n\n22.04").context.hosts[0].macos is None


@pytest.mark.parametrize("error", ["CUDA failure 35", "CUDA failure 100", "Found no NVIDIA driver on your system"])
def test_a_driver_is_not_the_only_advice_for_a_machine_that_may_have_no_gpu(error):
    assert only_finding(error).fix.startswith("Without an NVIDIA GPU, make the program ask for the CPU")
    assert "Without" not in only_finding(f"RTX 3060: {error}").fix


def test_a_question_states_no_guess_that_nothing_rests_on():
    assert assumed(reply("ComfyUI: onnxruntime says CUDA failure 35")) == ["The NVIDIA driver is unknown."]


def test_a_release_that_the_python_lacks_gets_another():
    assert (
        "pip install onnxruntime==" in only_finding("Linux, Python 3.13\n" + NO_WHEEL.format("onnxruntime==1.19.2")).fix
    )


@pytest.mark.parametrize(("language", "is_warned"), [("", True), ("Python 3.11", False)])
def test_steps_for_a_program_of_no_known_language_say_first_that_they_are_for_python(language, is_warned):
    fix = only_finding(f"Ubuntu, RTX 4070, {language}\nFailed to create CUDAExecutionProvider").fix
    assert ("pip install" in fix, "not in Python" in fix.partition("pip")[0]) == (True, is_warned)


def test_the_c_apis_words_alone_keep_pip_away():
    assert "pip" not in only_finding("ROCM execution provider is not enabled in this build.").fix


def test_a_third_partys_build_comes_with_steps_that_download_before_they_remove():
    answer = reply("Jetson AGX Orin, JetPack 6.0, Python 3.10\n" + NO_WHEEL.format("onnxruntime-gpu"))
    steps = answer.findings[0].fix.partition("third party's build by hand:")[2]
    assert re.search(r"curl -L -o (\S+\.whl) https://.*\n.*uninstall.*\n.* \1\n", steps)
    assert answer.plan is None


@pytest.mark.parametrize(
    ("error", "cure"),
    [
        (r"providers\dml\DmlExecutionProvider\src\A.cpp(9) 80070057 The parameter is incorrect.", "newest release"),
        ("CUDNN error executing cudnnFindConvolutionForwardAlgorithmEx( s_.handle", "HEURISTIC"),
        ("Non-zero status code returned while running 7_CoreML_7_1 node. Error executing model", "verify --model"),
        ("With TensorrtExecutionProvider, each session needs a long time to start.", "keep the shapes fixed"),
        ("Error: Cannot find module './bin/linux/x64/onnxruntime_binding.node'", "out of the bundle"),
        (
            "C#: EntryPointNotFoundException, no entry point named 'OrtSessionOptionsAppendExecutionProvider_DML'",
            "only the ONNX Runtime package",
        ),
        ("On my MacBook: zsh: illegal hardware instruction", "Rosetta"),
    ],
)
def test_a_cure_that_needs_no_plan(error, cure):
    assert cure in only_finding(error).fix


def test_a_failed_node_is_no_finding_beside_its_cause():
    error = "Non-zero status code returned while running Relu node. CUDA failure 2: out of memory"
    assert only_finding(error).kind == "device-access"


def test_a_flavour_for_another_system_is_not_blamed_on_the_python():
    finding = only_finding("Ubuntu, Python 3.12, RX 6800\n" + NO_WHEEL.format("onnxruntime-directml"))
    assert ("windows-x86_64" in finding.message, "No Python gets it" in finding.fix) == (True, True)


def test_a_windows_error_code_alone_is_not_directmls():
    assert reply("Backup failed: 0x80070057 The parameter is incorrect.").findings == ()


@pytest.mark.parametrize(("gpu", "kinds"), [("Tesla T4", []), ("A100", ["gpu-unsupported"])])
def test_cuda_10_serves_turing_and_nothing_newer(gpu, kinds):
    text = f"Ubuntu, {gpu}, CUDA 10.2, cuDNN 7.6.5\nApplied providers: ['CUDAExecutionProvider']"
    assert list(dict.fromkeys(finding.kind for finding in reply(text).findings)) == kinds
