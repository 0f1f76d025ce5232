"""What a choice belongs to, and the recording's room and privacy."""

import itertools
import os
import pickle
import stat
import sys
import tempfile
import time
from types import SimpleNamespace

import numpy as np
import pytest

from ortinstall._inside.sessions import identity, recording
from ortinstall._inside.sessions.recording import Facts, Recording, RecordingProxy
from ortinstall._tune.recorded import delete_abandoned_folders, private_folder, read_workloads
from support.cli import ortinstall

FACTS = Facts(*[""] * len(Facts._fields))._replace(copy="m.onnx")


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


@pytest.fixture(autouse=True)
def _time_to_spare(monkeypatch):
    monkeypatch.setattr(recording, "_FREE_NS", 10**12)


def proxy_in(folder, unsafe_run=lambda feed, options: None):
    native = SimpleNamespace(run=lambda names, feed, options: [len(feed["x"])])
    return RecordingProxy(native, None, Recording(None, folder), FACTS, unsafe_run)


def record(track, *inputs):
    for value in inputs:
        track.end(track.begin(["y"], {"x": value}), time.time_ns(), lambda: [np.ones(1)])


@pytest.mark.parametrize("name", ["w.bin", "w" * 130], ids=["short", "long"])
def test_a_model_is_its_content_with_its_external_data_and_is_read_once(tmp_path, monkeypatch, name):
    monkeypatch.setattr(identity, "_SETTLED_NS", -(10**9))
    model, weights, notes = tmp_path / "m.onnx", tmp_path / name, tmp_path / "notes"
    length = bytes([len(name)] if len(name) < 128 else [len(name), 1])
    model.write_bytes(b"\n\x08location\x12" + length + name.encode())
    weights.write_bytes(b"old")
    first = identity.content_of(str(model), notes).digest
    monkeypatch.chdir(tmp_path)
    assert identity.content_of(model.read_bytes(), notes).digest == first
    with monkeypatch.context() as patch:
        patch.delattr(identity, "_read")
        assert identity.content_of(str(model), notes).digest == first
    before = weights.stat()
    time.sleep(0.02)
    weights.write_bytes(b"new")
    if sys.platform != "win32":
        os.utime(weights, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert identity.content_of(str(model), notes).digest != first


def test_each_part_of_the_machine_is_named_when_it_changes(tmp_path, monkeypatch):
    package = tmp_path / "onnxruntime"
    (package / "capi").mkdir(parents=True)

    def changed_by(change):
        before = identity.machine_key(str(package), str(tmp_path))
        change()
        return identity.changed_parts(before, identity.machine_key(str(package), str(tmp_path)))

    assert changed_by(lambda: (package / "__init__.py").write_text('__version__ = "1.2"')) == ["build"]
    assert changed_by(lambda: (package / "capi/libonnxruntime_providers_cuda.so").touch()) == ["build"]
    assert changed_by((tmp_path / "nvidia_cudnn_cu12-9.1.dist-info").mkdir) == ["build"]
    assert changed_by((tmp_path / "requests-2.0.dist-info").mkdir) == []
    assert changed_by(lambda: monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")) == ["CUDA_VISIBLE_DEVICES"]


def test_the_order_is_kept_and_a_late_new_shape_is_sampled(tmp_path):
    record(Recording(None, tmp_path).track(FACTS), *[np.ones(2)] * 3001, np.full(3, 7), np.ones(2))
    with next(tmp_path.glob("*.events")).open("ab") as events:
        events.write(b'{"sample": [30')  # as a kill leaves it
    [workload] = read_workloads(tmp_path)
    assert [step.size for step in workload.steps] == [16] * 3001 + [24, 16]
    assert 256 < sum(step.is_sampled for step in workload.steps) < 1000
    path, offset = workload.steps[3001].sample
    with open(path, "rb") as file:
        file.seek(offset)
        assert pickle.load(file)[1]["x"].tolist() == [7, 7, 7]


def test_nested_lists_have_a_shape_and_a_size_and_lose_the_programs_own_classes(tmp_path):
    class Row(list):
        pass

    record(Recording(None, tmp_path).track(FACTS), [Row([1, 2, 3])], [[1, 2, 3]] * 2, [[4, 5, 6]])
    one, two, again = read_workloads(tmp_path)[0].steps
    assert (one.size, two.size) == (24, 48)
    assert one.shape == again.shape != two.shape
    with open(one.sample[0], "rb") as file:
        assert pickle.load(file) == [["y"], {"x": [[1, 2, 3]]}]


def test_samples_stop_when_their_time_is_spent_and_calls_are_still_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "_FREE_NS", 0)
    monkeypatch.setattr(recording, "_SHARE_OF_TIME", 0)
    monkeypatch.setattr(time, "thread_time_ns", itertools.count().__next__)
    record(Recording(None, tmp_path).track(FACTS), *[np.ones(2)] * 3)
    assert [step.is_sampled for step in read_workloads(tmp_path)[0].steps] == [True, False, False]


def test_a_stream_is_sampled_to_its_end_within_its_share_of_the_time(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "_FREE_NS", 30_000_000)
    monkeypatch.setattr(time, "thread_time_ns", itertools.count(step=100_000).__next__)  # a sample takes 0.2 ms
    monkeypatch.setattr(time, "time_ns", itertools.count(step=100_000).__next__)  # and a call 0.1 ms
    proxy = proxy_in(tmp_path)
    for _ in range(10_000):
        assert proxy.run(["y"], {"x": np.ones(2)}, None) == [2]
    [workload] = read_workloads(tmp_path)
    sampled = [number for number, step in enumerate(workload.steps) if step.is_sampled]
    assert (workload.calls, workload.seconds) == (10_000, 1)
    assert sampled[:32] == [*range(32)] and sampled[-1] > 9_700
    assert len(sampled) == pytest.approx((5 + 10) / 0.2, abs=2)


def test_between_samples_a_new_shape_and_unsafe_options_are_still_noticed(tmp_path):
    proxy = proxy_in(tmp_path, unsafe_run=lambda feed, options: options)
    for _ in range(1001):
        proxy.run(["y"], {"x": np.ones(2)}, None)
    proxy.run(["y"], {"x": np.ones(3)}, None)
    proxy.run(["y"], {"x": np.ones(3)}, "It uses a LoRA adapter.")
    [workload] = read_workloads(tmp_path)
    assert [(step.size, step.is_sampled) for step in workload.steps[-2:]] == [(24, True), (24, False)]
    assert workload.obstacle == "It uses a LoRA adapter."


@pytest.mark.parametrize(
    ("size", "is_older", "is_copied"), [(1000, True, True), (17 << 20, False, True), (17 << 20, True, False)]
)
def test_a_model_is_copied_unless_it_is_large_and_was_there_before_the_run(tmp_path, size, is_older, is_copied):
    (model := tmp_path / "m.onnx").write_bytes(bytes(size))
    began = time.time_ns() + (10**9 if is_older else -(10**9))
    copy = Recording(None, tmp_path, began)._keep(str(model), identity.content_of(str(model), tmp_path / "notes"))
    assert (copy and os.path.getsize(copy)) == (size if is_copied else None)


def test_all_processes_share_the_room_and_a_late_model_still_gets_some(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_BYTES", 10_000_000)
    for digest in "aab":
        record(Recording(None, tmp_path).track(FACTS._replace(digest=digest)), *[np.ones(30_000)] * 50)
    assert 7_000_000 < sum(file.stat().st_size for file in tmp_path.iterdir()) < 10_000_000
    assert sorted((work.calls, work.obstacle) for work in read_workloads(tmp_path)) == [(50, ""), (100, "")]


def test_the_folder_is_private_and_only_an_abandoned_one_is_swept(temporary):
    abandoned = temporary / f"ortinstall-tune-{'0' * 16}"
    abandoned.mkdir()
    with private_folder() as folder:
        record(Recording(None, folder).track(FACTS), np.ones(1))
        delete_abandoned_folders()
        assert (abandoned.exists(), len(read_workloads(folder))) == (False, 1)
        if sys.platform != "win32":
            assert {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())} == {0o700, 0o600}
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "one of a command"),
        (["--show", "python"], "one of a command"),
        (["--budget", "nan", "python"], "--budget cannot be"),
        (["--tolerance", "-1", "python"], "--tolerance cannot be"),
    ],
)
def test_bad_options(arguments, words):
    result = ortinstall("tune", *arguments)
    assert (result.code, words in result.stderr) == (2, True)
