"""Environments that share the store, through the command line."""

import errno
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import pytest

import ortinstall
from ortinstall._fetch.storage import store
from support.crashes import damage_unseen, snapshot

LARGE = random.Random(0).randbytes(1_100_000)
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes")
as_root = pytest.mark.skipif(os.name != "nt" and os.geteuid() != 0, reason="needs a user who can write to any file")


@pytest.fixture
def world(world):
    world.index.add("app", requires=["numpy"], files={"app/small.py": "", "app/large.so": LARGE, "app/large.py": LARGE})
    return world


@pytest.fixture
def apply(world, monkeypatch):
    """In this process, through the API."""
    for name, value in world.variables.items():
        monkeypatch.setenv(name, value)
    toy = {"hosts": [world.host], "matrix": world.matrix}
    return lambda where, **options: ortinstall.apply(["app"], python=where.prefix, **toy, **options)


def links(world):
    return {path.name: path.stat().st_nlink for path in (world.site / "app").iterdir()}


@pytest.mark.parametrize("installer", [pytest.param("pip", marks=pytest.mark.extended), "uv"])
def test_a_second_environment_starts_nothing_asks_nobody_and_shares_the_large_files(world, installer):
    options = ("app", "--no-verify", "--installer", installer, "--link-mode", "hardlink")
    world.apply(*options)
    second = world.another("second")
    second.ortinstall("detect")  # the one start of its interpreter
    world.index.close()
    watch = """
import sys
seen = set()
sys.addaudithook(lambda event, _: event.startswith(("subprocess.", "socket.")) and seen.add(event))
from ortinstall._cli import main
try:
    main()
finally:
    print("Seen:", sorted(seen | {"requests", "rich", "filelock", "pip_api"} & sys.modules.keys()))
"""
    arguments = second.apply_arguments(*options, "--yes", "--python", second.prefix)
    assert "Seen: []" in second.run(sys.executable, "-c", watch, *arguments)
    assert second.packages() == world.packages()
    assert links(second) == {"small.py": 1, "large.py": 1, "large.so": 3}
    assert os.name == "nt" or not (second.site / "app/large.so").stat().st_mode & 0o222


def test_edits_in_one_environment_do_not_reach_the_next(world):
    world.apply("app", "--no-verify")
    right = snapshot(world.site / "app")
    time.sleep(0.02)  # the clock of file times ticks slowly
    (world.site / "app/small.py").write_text("mine")
    damage_unseen(world.site / "app/large.so")
    second = world.another("second")
    second.apply("app", "--no-verify")
    assert snapshot(second.site / "app") == right
    assert (world.site / "app/small.py").read_text() == "mine"


def write_in_place(path):
    path.chmod(0o644)
    with path.open("r+b") as stream:
        stream.write(b"patched")


def shared_findings(world):
    report = world.ortinstall("doctor", "--json", "--matrix", world.matrix, "--host", world.host, code=1).json
    return [finding for finding in report["findings"] if finding["kind"] == "shared-files"]


@as_root
@pytest.mark.parametrize("second_mode", ["auto", "hardlink"])
def test_no_write_reaches_another_environment_or_an_undo_record(world, second_mode):
    second = world.another("second")
    world.apply("app", "--no-verify")
    second.apply("app", "--no-verify", "--link-mode", second_mode)
    world.index.add("app", "2.0")
    world.apply("app==2.0", "--no-verify")
    world.apply("app==1.0", "--no-verify")
    write_in_place(world.site / "app/large.so")
    assert (second.site / "app/large.so").read_bytes() == LARGE
    write_in_place(second.site / "app/large.so")
    for _ in range(2):
        world.ortinstall("undo", "--yes", "--force")
    assert (world.site / "app/large.so").read_bytes() == LARGE


@as_root
def test_a_write_after_the_store_was_checked_does_not_reach_the_next_environment(world, apply):
    apply(world)
    assert shared_findings(world) == []
    notes = []

    def write_once(progress):
        notes.append(progress.message)
        if progress.step == "install" and (world.site / "app/large.so").read_bytes() == LARGE:
            damage_unseen(world.site / "app/large.so")

    apply(second := world.another("second"), progress=write_once)
    assert (second.site / "app/large.so").read_bytes() == LARGE != (world.site / "app/large.so").read_bytes()
    assert any("fetched again" in note for note in notes)


@as_root
def test_a_link_with_a_store_that_is_out_of_sight_is_no_work(world):
    world.apply("app", "--no-verify")
    world.cache.rename(world.folder / "in a lower layer")
    assert not world.apply("app", "--no-verify", "--json").json["changed"]


def test_an_undo_record_keeps_no_link_that_another_installer_made(world):
    world.uv("install", "--link-mode", "hardlink", "--no-deps", "app")
    os.link(world.site / "app/small.py", other := world.folder / "in another environment")
    world.index.add("app", "2.0")
    world.apply("app==2.0", "--no-verify")
    write_in_place(other)
    world.ortinstall("undo", "--yes")
    assert (world.site / "app/small.py").read_text() == ""


@as_root
@pytest.mark.parametrize("mend", ["apply", "doctor --fix"])
def test_files_that_an_earlier_release_shared_are_found_separated_and_mended(world, mend):
    world.add_runtime("onnxruntime-webgpu", "WebGpu", more={"onnxruntime/large.so": LARGE})
    second, files = world.another("second"), ("app/large.so", "onnxruntime/large.so")
    for environment in (world, second):  # it linked as this option does, and remembered nothing
        environment.apply("app", "--no-verify", "--link-mode", "hardlink")
    assert shared_findings(second) == []
    (second.prefix / ".ortinstall/choices.json").unlink()
    for file in files:
        write_in_place(world.site / file)
    (finding,) = shared_findings(second)
    assert sorted(finding["evidence"]) == [str(second.site / file) for file in files]

    options, code = ("--yes", "--matrix", world.matrix, "--host", world.host), int(mend != "apply")
    said = second.ortinstall(*mend.split(), *options, code=code).output  # doctor always misses the toy's library
    assert "reinstall app" in said
    assert (second.site / "onnxruntime/large.so").read_bytes() == LARGE
    assert shared_findings(second) == [] and not second.apply("app", "--no-verify", "--json").json["changed"]
    before = second.snapshot()
    for file in files:
        (world.site / file).write_text("patched again")
    assert second.snapshot() == before
    second.ortinstall("undo", "--yes")


@as_root
@posix_only
def test_the_last_environment_with_a_patched_link_is_told_once_and_keeps_it(world):
    world.apply("app", "--no-verify", "--link-mode", "hardlink")
    (world.prefix / ".ortinstall/choices.json").unlink()
    (world.site / "app/large.so").write_text("patched")
    assert [finding["evidence"] for finding in shared_findings(world)] == [[str(world.site / "app/large.so")]]
    assert "reinstall app" in world.apply("--no-verify").stderr
    assert (shared_findings(world), (world.site / "app/large.so").read_text()) == ([], "patched")


@as_root
def test_apply_separates_what_an_earlier_release_left_in_an_undo_record(world):
    second = world.another("second")
    for environment in (world, second):
        environment.apply("app", "--no-verify", "--link-mode", "hardlink")
    world.index.add("app", "2.0")
    world.apply("app==2.0", "--no-verify")
    assert "share with copies (1)" in world.apply("--no-verify", "--link-mode", "auto").output
    write_in_place(second.site / "app/large.so")
    for _ in range(2):
        world.ortinstall("undo", "--yes")
    assert (world.site / "app/large.so").read_bytes() == LARGE


def test_undo_names_a_kept_file_that_another_environment_wrote_into(world):
    second = world.another("second")
    for environment in (world, second):
        environment.apply("app", "--no-verify", "--link-mode", "hardlink")
    world.index.add("app", "2.0")
    world.apply("app==2.0", "--no-verify")
    (second.site / "app/large.so").chmod(0o644)
    (second.site / "app/large.so").write_text("patched")
    assert "app/large.so was modified through a link" in world.ortinstall("undo", "--yes", code=1).stderr


@posix_only
def test_its_own_links_and_undo_do_not_make_it_read_the_store_again(world, apply, monkeypatch):
    apply(world)
    monkeypatch.setattr(store, "crc_of", lambda path: pytest.fail(f"{path} was read"))
    apply(world.another("second"))
    world.ortinstall("undo", "--yes")
    apply(world)


@pytest.mark.parametrize("reason", ["asked", "another file system", pytest.param("another umask", marks=posix_only)])
def test_it_copies_where_it_must(world, apply, monkeypatch, reason):
    def cross(*_):
        raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))

    if reason == "another file system":
        monkeypatch.setattr(os, "link", cross)
    if reason == "another umask":
        usual = os.umask(0o077)
        try:
            apply(world.another("private"))
        finally:
            os.umask(usual)
    apply(world, link_mode="copy" if reason == "asked" else "auto")
    large, small = world.site / "app/large.so", world.site / "app/small.py"
    assert (large.read_bytes(), large.stat().st_nlink, large.stat().st_mode) == (LARGE, 1, small.stat().st_mode)


def test_no_cache_leaves_nothing_behind(world, apply, monkeypatch):
    (scratch := world.folder / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    before = set(os.listdir(world.folder))
    apply(world, no_cache=True)
    assert (set(os.listdir(world.folder)), os.listdir(scratch)) == (before, [])
    assert [path.name for path in world.prefix.glob(".ortinstall/undo/*/*")] == ["record.json"]
    large, small = world.site / "app/large.so", world.site / "app/small.py"
    assert (large.read_bytes(), large.stat().st_nlink, large.stat().st_mode) == (LARGE, 1, small.stat().st_mode)


def test_a_cache_that_cannot_be_written_costs_a_note(world):
    (world.folder / "file").touch()
    options = ("--offline", "--wheelhouse", world.index.folder, "--no-verify")
    assert "does without it" in world.apply(*options, ORTINSTALL_CACHE=world.folder / "file").stderr
    assert "numpy-1.26.0" in world.packages()


def test_a_hash_sign_in_the_paths_does_no_harm(world):
    (odd := world.folder / "a#b?c".replace("?", "" if os.name == "nt" else "?")).mkdir()
    world.apply("app", "--installer", "uv", "--no-verify", ORTINSTALL_CACHE=odd, TMPDIR=odd)
    second = world.another("second")
    second.apply("app", "--installer", "uv", "--offline", "--no-verify", ORTINSTALL_CACHE=odd, TMPDIR=odd)
    assert second.packages() == world.packages()


def test_cleaning_the_cache_shows_sizes_and_breaks_no_environment_or_record(world):
    world.apply("app", "--no-verify")
    first = world.snapshot()
    shown = world.ortinstall("clean", "--unused", "30", "--json")
    assert "3 unpacked wheels: 2.2 MB, 1.1 MB of which environments share" in shown.stderr
    assert (shown.json["freed_bytes"], world.snapshot()) == (0, first)
    world.index.add("app", "2.0")
    world.apply("app==2.0", "--no-verify")

    assert 1_100_000 < world.another("other").ortinstall("clean", "--cache", "--json").json["freed_bytes"] < 1_200_000
    assert not list(world.cache.glob("store/*"))
    world.ortinstall("undo", "--yes")
    assert world.snapshot() == first


@pytest.mark.parametrize("is_stored", [False, True])
def test_cleaning_the_cache_lets_a_running_apply_finish(world, apply, is_stored):
    other, messages = world.another("other"), []
    other.apply(*["app"] * is_stored, "--provider", "auto" if is_stored else "cpu", "--no-verify")
    world.index.add("idle")
    other.apply("idle", "--no-verify")
    time.sleep(0.02)

    def clean(progress):
        if progress.step == "install":
            messages.append(other.ortinstall("clean", "--cache", "--yes").stdout)

    assert apply(world, progress=clean).verification.status == "verified"
    assert "a running ortinstall is using" in messages[0]
    assert not [path for path in Path(world.cache).glob("store/*/manifest.json") if "idle" in path.read_text()]


def test_wheels_that_arrive_early_are_staged_early_with_the_same_result(scene, monkeypatch):
    scene.learn_the_new_state()

    def all_early(pending, meanwhile):
        wheels = [future.result() for future in pending]
        for wheel in wheels:
            meanwhile(wheel)
        (staged,) = scene.world.prefix.glob(".ortinstall/undo/*/new")
        assert len(os.listdir(staged)) >= sum(len(wheel.unpacked.members) for wheel in wheels) > 0
        return wheels

    monkeypatch.setattr("ortinstall._fetch.gather.results", all_early)
    scene.carry_out()
    assert scene.visible() == scene.new
    assert not list(scene.world.prefix.glob(".ortinstall/undo/*/new"))
