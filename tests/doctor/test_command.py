"""The command line: logs, --fix and --report."""

import json
import re
import socket
from dataclasses import replace

import pytest

from ortinstall._detect.host_file import read_host_file
from ortinstall._doctor.report import markdown
from ortinstall._model.finding import Finding
from ortinstall._resolve.resolver import resolve
from support.cli import ortinstall
from support.libraries import needs_compiler
from support.patients import RTX_3090
from support.small_matrix import plan_of

LOG = "Failed to load library with error: libcublasLt.so.11: cannot open shared object file"


def test_a_log_from_a_file_and_from_stdin(tmp_path):
    (tmp_path / "log").write_text(LOG, encoding="utf-16")
    from_file = ortinstall("doctor", "--log", tmp_path / "log", "--json")
    assert from_file.code == 1
    assert "libcublasLt.so.11" in from_file.json["findings"][0]["message"]
    pasted = ortinstall("doctor", "--log", "-", stdin=LOG)
    assert pasted.code == 1
    assert from_file.json["findings"][0]["fix"].splitlines()[0] in pasted.stdout


def test_a_log_with_no_match_says_so():
    result = ortinstall("doctor", "--log", "-", stdin="All is well.")
    assert result.code == 0
    assert result.stdout.splitlines() == [
        "No known error was found in this log.",
        "If something is wrong, run: ortinstall doctor",
        "If the program is not in Python, run: ortinstall doctor FOLDER (the folder with the program's onnxruntime)",
    ]


def test_a_report_is_answered_without_a_look_at_this_machine(tmp_path):
    text = f"Python 3.11, GPU: RTX 3090, onnxruntime-gpu 1.16.3, torch 2.5.1+cu124\n{LOG}"
    nowhere = {"VIRTUAL_ENV": tmp_path / "absent"}
    answer = ortinstall("doctor", "--log", "-", "--json", "--report", stdin=text, env=nowhere).json
    assert answer["host"]["packages"] == {"onnxruntime-gpu": "1.16.3", "torch": "2.5.1+cu124"}
    assert "name: RTX 3090" in answer["report"]
    (tmp_path / "host.json").write_text(json.dumps(answer["host"]))
    assert answer["plan"] == ortinstall("resolve", "--host", tmp_path / "host.json", "--json").json
    shown = ortinstall("doctor", "--log", "-", stdin=text, env=nowhere).stdout
    assert shown.startswith("Machine: linux, Python 3.11, RTX 3090")
    assert (shown.count("pip install"), shown.count("fix:")) == (1, 1)
    whole = ortinstall("doctor", "--log", "-", "--all", stdin=text, env=nowhere).stdout
    assert (whole.count("pip install"), whole.count("The same as for 1.")) == (1, 1)
    assert "The NVIDIA driver is unknown" in shown
    assert shown.endswith("add the output of: nvidia-smi\n")


def test_a_harmless_message_leaves_the_exit_code_0():
    result = ortinstall("doctor", "--log", "-", "--json", stdin="GPU device discovery failed: ReadFileContents")
    assert (result.code, result.json["findings"], len(result.json["harmless"])) == (0, [], 1)
    assert (result.json["host"], result.json["plan"]) == (None, None)


@pytest.mark.parametrize("arguments", [["--log", "no such file"], ["--log", "-", "--fix"]])
def test_bad_input(arguments):
    result = ortinstall("doctor", *arguments, "--json")
    assert (result.code, result.json["error"]["kind"]) == (2, "input")


@needs_compiler
def test_fix_asks_first_and_can_be_undone(empty):
    empty.install("onnxruntime-gpu==1.26.0", "onnxruntime==1.26.0")
    empty.stock(empty.diagnose().repair)
    before = sorted(empty.site.rglob("*"))
    fix = ["--fix", "--offline", "--wheelhouse", empty.supplies.wheelhouse, "--no-verify"]

    dry = empty.doctor(*fix, "--dry-run")
    assert dry.code == 1
    assert ("doctor --fix" in dry.stdout, len(dry.stdout.splitlines()) <= 24) == (False, True), dry.stdout
    assert re.search(r"`- libcudnn.so.9|\|- libcudnn.so.9", empty.doctor("--all").stdout)
    short = empty.doctor().stdout
    assert (short.count("doctor --fix"), len(short.splitlines()) <= 8) == (1, True), short
    assert "1. package-conflict:" in dry.stdout
    unconfirmed = empty.doctor(*fix, "--json")
    assert (unconfirmed.code, unconfirmed.json["findings"][0]["kind"]) == (2, "package-conflict")
    assert sorted(empty.site.rglob("*")) == before

    done = empty.doctor(*fix, "--yes", "--json")
    assert (done.code, done.json["findings"], done.json["fix"]["changed"]) == (0, [], True)
    provider = done.json["runtimes"][0]["libraries"][-1]
    assert {need["name"]: need["via"] for need in provider["needs"]}["libcublas.so.12"] == "start-up hook"
    assert ortinstall("undo", "--python", empty.prefix, "--yes").code == 0
    assert sorted(empty.site.rglob("*")) == before


@needs_compiler
def test_finding_no_fault_is_no_dead_end(healthy):
    def commands(*arguments):
        result = healthy.doctor(*arguments)
        assert (result.code, result.stdout.count("No faults found")) == (0, 1), result.output
        return re.findall(r"  ortinstall (\w+)", result.stdout)

    assert commands() == ["verify", "run", "tune"]
    assert commands(healthy.site / "onnxruntime/capi") == ["verify"]


@needs_compiler
def test_a_report_names_nobody_and_replays(empty, tmp_path):
    empty.prefix = empty.prefix.rename(tmp_path / "jdoe77-env")
    empty.site = next(empty.prefix.glob("lib/python*/site-packages"))
    empty.install("onnxruntime-gpu==1.26.0")
    empty.add("secret-project")
    empty.on({**RTX_3090, "name": "node17", "notes": ["Ask on node17."], "sources": {"gpus": "ssh node17"}})
    mirror = "onnxruntime-cuda-12=https://me:hunter2@mirror.corp.invalid/t/abc123/simple?key=k9"
    result = empty.doctor("--report", "--mirror", mirror, env={"LOGNAME": "jdoe77"})
    assert result.code == 1
    assert result.stdout.startswith("## ortinstall doctor")
    assert "libcudnn.so.9" in result.stdout
    for private in ("jdoe77", "node17", "hunter2", "corp", "abc123", "k9", "secret-project", socket.gethostname()):
        assert not re.search(rf"\b{re.escape(private)}\b", result.output)
    (tmp_path / "replay.yaml").write_text(re.search(r"```yaml\n(.*?)```", result.stdout, re.DOTALL)[1])
    context = empty.context()
    replayed = resolve(context.matrix, [read_host_file(tmp_path / "replay.yaml")], context.request)
    assert replayed.packages == plan_of(context).packages


@needs_compiler
def test_a_report_scrubs_other_peoples_logs_but_not_the_hosts_facts(empty, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ubuntu")
    context = empty.context()
    context = replace(context, hosts=(replace(context.hosts[0], distro="ubuntu"),))
    lines = {
        "Ann Other": r"C:\Users\Ann Other\AppData\cudnn64_9.dll",
        "bob": "/home/bob/.local/lib/libcudnn.so.9",
        "gpu-box": "carol@gpu-box:~$ python run.py",
        "fileserver": r"\\fileserver\share\x.dll",
        "nexus": "HTTPSConnectionPool(host='nexus.invalid', port=443) https://u:p@nexus.invalid/simple",
        "MAIN-PC": "CUDA failure 100: no CUDA-capable device is detected ; GPU=-1 ; hostname=MAIN-PC ; line=238",
        "artifacts": "Connection to artifacts.invalid timed out. Failed to resolve 'artifacts.invalid'",
        "boxname": "Sep 13 15:50:22 boxname python[801]: libnvinfer.so.10.5.0.18: undefined symbol",
        "192.0.2.7": "Cannot connect to proxy 192.0.2.7:3128",
        "hunter2": 'app --password hunter2 --hf-token hunter2 {"api_key": "hunter2"} Authorization: Bearer hunter2',
        "s3cr3t": "HF_TOKEN=s3cr3t ``` python",
    }
    report = markdown(context, [Finding("index", "It failed.", "Try again.", tuple(lines.values()))], ())
    assert [private for private in lines if private in report] == []
    assert all(kept in report for kept in ("cudnn64_9.dll", "libcudnn.so.9", "10.5.0.18", "distro: ubuntu", "````text"))
