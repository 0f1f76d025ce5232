"""The transaction alone, on trees of files with no packages in them."""

import errno
import itertools
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ortinstall._apply.plan_moves import NewFile, lay_out
from ortinstall._apply.state import JOURNAL, KEPT, State
from ortinstall._apply.undo import undo
from ortinstall._base.errors import OperationError
from ortinstall._base.files import record_hash, tree
from ortinstall._base.progress import silent
from ortinstall._model.target import Target
from support import crashes
from support.crashes import at_step, in_child, needs_fork, snapshot

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and modes")

OLD = {"a/same.py": "old", "a/__pycache__/same.cpython-311.pyc": "x", "a/turns/file": "1", "gone/deep/f": "2", "b": "3"}
NEW = {"a/same.py": "new", "a/turns": "a file now", "b/inside": "a folder now", "fresh/deep/f": "4"}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def make_target(prefix, files=OLD):
    site = prefix / "site"
    site.mkdir(parents=True)
    write(site, files)
    write(prefix, {"bystander": "untouched"})
    scheme = dict.fromkeys(("purelib", "platlib", "scripts", "data", "include"), str(site))
    return Target(prefix / "python", prefix, "venv", "linux", "x86_64", "3.11", scheme, (site,), {})


def change(target, remove, add, commit=True):
    state = State(target, silent)
    with state.locked():
        folder = state.new_change()
        write(folder / "new", add)
        files = {
            str(target.site_packages / name): NewFile(str(folder / "new" / name), record_hash([text.encode()]))
            for name, text in add.items()
        }
        journal = lay_out(state.bounds, folder, KEPT, [str(target.site_packages / name) for name in remove], files)
        state.begin(folder / JOURNAL, journal)
        if commit:
            state.commit(folder)


def recover(target):
    State(target, silent).recover()


def texts(root):
    return {name: data.decode() for name, (_, data) in snapshot(root).items() if data is not None}


@pytest.fixture
def target(tmp_path):
    target = make_target(tmp_path / "env")
    (target.site_packages / "gone").chmod(0o750)
    (target.site_packages / "b").chmod(0o711)
    return target


def harms(*marks):
    """A kill and a fault. `marks` go on the two rarer kinds."""
    rarer = [pytest.param(*case, marks=marks) for case in ((crashes.terminate, 1), (crashes.kill, 2))]
    cases = [(crashes.kill, 1), (crashes.fill_disk, 1), *rarer]
    return pytest.mark.parametrize(("harm", "disks"), cases, indirect=["disks"])


@pytest.fixture
def disks(request, monkeypatch):
    """With two, the system refuses every rename between site-packages and the state folder."""
    replace = os.replace

    def refuse_to_cross(source, destination):
        if (".ortinstall" in Path(source).parts) != (".ortinstall" in Path(destination).parts):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(source, destination)

    if request.param == 2:
        monkeypatch.setattr(os, "replace", refuse_to_cross)


def assert_old_or_new(target, old):
    """Returns which, and leaves the old state."""
    if snapshot(target.prefix) == old:
        return "old"
    assert texts(target.site_packages) == NEW
    undo(target)
    assert snapshot(target.prefix) == old
    return "new"


@needs_fork
@harms()
def test_harm_at_every_step_of_a_change(target, disks, harm):
    old, ends = snapshot(target.prefix), []
    for step in itertools.count():
        code = in_child(lambda: change(target, OLD, NEW), at_step(step, harm))
        assert code != crashes.CRASHED
        if code == crashes.REFUSED:
            assert snapshot(target.prefix) == old, "a failure puts everything back by itself"
        recover(target)
        ends.append(assert_old_or_new(target, old))
        if code == crashes.UNHARMED:
            break
    assert ends.count("old") > 20 and ends.count("new") > 1


@needs_fork
@harms(pytest.mark.extended)
@pytest.mark.real
def test_harm_at_every_step_of_an_undo(target, disks, harm):
    old, ends = snapshot(target.prefix), []
    for step in itertools.count():
        change(target, OLD, NEW)
        code = in_child(lambda: undo(target), at_step(step, harm))
        assert code != crashes.CRASHED
        recover(target)
        ends.append(assert_old_or_new(target, old))
        if code == crashes.UNHARMED:
            break
    assert ends.count("new") > 20 and ends.count("old") > 1


@needs_fork
@harms(pytest.mark.extended)
@pytest.mark.real
def test_harm_at_every_step_of_a_recovery(target, disks, harm):
    def killed_before_the_commit():
        State.commit = lambda *_: crashes.kill()
        change(target, OLD, NEW)

    old = snapshot(target.prefix)
    for step in itertools.count():
        assert in_child(killed_before_the_commit) == crashes.KILLED
        assert texts(target.site_packages) == NEW
        code = in_child(lambda: recover(target), at_step(step, harm))
        assert code != crashes.CRASHED
        recover(target)
        assert snapshot(target.prefix) == old
        if code == crashes.UNHARMED:
            break
    assert step > 20


def consistent(files):
    return {name: text for name, text in files.items() if not any(name.startswith(f"{other}/") for other in files)}


names = st.lists(st.sampled_from(["a", "b", "c.py"]), min_size=1, max_size=3).map("/".join)
trees = st.dictionaries(names, st.sampled_from(["x", "y"]), max_size=6).map(consistent)


@settings(max_examples=80)
@given(trees, trees, st.booleans())
def test_any_tree_becomes_any_other_and_comes_back(before, after, commit):
    with tempfile.TemporaryDirectory() as folder:
        target = make_target(Path(folder), before)
        old = snapshot(target.prefix)
        change(target, before, after, commit)
        if commit:
            assert texts(target.site_packages) == after
            undo(target)
        assert snapshot(target.prefix) == old


def test_a_folder_of_foreign_files_is_not_replaced(target):
    old = snapshot(target.prefix)
    with pytest.raises(OperationError, match="turns is in the way"):
        change(target, [], {"a/turns": "a file"})
    with pytest.raises(OperationError, match="b is in the way"):
        change(target, [], {"b/inside": "below a file"})
    assert snapshot(target.prefix) == old


def test_what_python_compiled_meanwhile_goes_with_its_source(target):
    old = snapshot(target.prefix)
    change(target, [], {"fresh/module.py": "", "single.py": ""})
    write(target.site_packages, {"fresh/__pycache__/module.cpython-39.opt-1.pyc": "", "__pycache__/single.x-1.pyc": ""})
    undo(target)
    assert snapshot(target.prefix) == old


def test_an_empty_folder_that_was_there_stays(target):
    (target.site_packages / "empty").mkdir()
    old = snapshot(target.prefix)
    change(target, [], {"empty/sub/file": ""})
    undo(target)
    assert snapshot(target.prefix) == old


@posix_only
@pytest.mark.parametrize("commit", [True, False])
def test_a_link_is_replaced_and_what_it_leads_to_is_not(target, tmp_path, commit):
    write(tmp_path / "build", {"core.py": "mine", "__pycache__/core.cpython-311.pyc": "mine"})
    (target.site_packages / "linked").symlink_to(tmp_path / "build")
    old = snapshot(tmp_path)
    change(target, ["linked"], {"linked/core.py": "published"}, commit)
    if commit:
        assert texts(target.site_packages / "linked") == {"core.py": "published"}
        assert (tmp_path / "build/core.py").read_text() == "mine"
        undo(target)
    assert snapshot(tmp_path) == old


@posix_only
def test_nothing_is_written_through_a_link_that_leaves_the_environment(target, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (target.site_packages / "linked").symlink_to(tmp_path / "elsewhere")
    old = snapshot(tmp_path)
    with pytest.raises(OperationError, match="outside the environment"):
        change(target, [], {"linked/file": ""})
    assert snapshot(tmp_path) == old


@posix_only
def test_folders_of_another_owner_do_not_stop_a_rollback(target, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))

    def interrupt(path):
        monkeypatch.setattr(os, "rmdir", remove_folder)
        raise KeyboardInterrupt

    old, remove_folder = snapshot(target.prefix), os.rmdir
    monkeypatch.setattr(Path, "chmod", refuse)
    monkeypatch.setattr(os, "chown", refuse)
    monkeypatch.setattr(os, "rmdir", interrupt)
    with pytest.raises(KeyboardInterrupt):
        change(target, OLD, NEW)
    assert snapshot(target.prefix) == old


def test_only_the_last_five_changes_are_kept(target):
    for number in range(8):
        change(target, [], {"b": f"version {number}"})
        State(target, silent).forget_oldest()
    assert [undo(target).remaining for _ in range(5)] == [4, 3, 2, 1, 0]
    assert (target.site_packages / "b").read_text() == "version 2"
    assert not target.state_folder.exists()


def test_older_records_are_bounded_in_size(target, monkeypatch):
    monkeypatch.setattr("ortinstall._apply.state._MOST_OLDER_BYTES", 250)
    for number in range(5):
        change(target, [], {"b": str(number) * 100})
    State(target, silent).forget_oldest()
    assert len(State(target, silent).records()) == 3


def test_undo_survives_a_copy_that_changes_every_time_stamp(target, tmp_path):
    old = texts(target.prefix)
    change(target, OLD, NEW)
    moved = make_target(tmp_path / "moved", {})
    shutil.copytree(target.prefix, moved.prefix, copy_function=shutil.copy, dirs_exist_ok=True)
    for path in tree(moved.site_packages):
        os.utime(path, (0, 0))
    assert undo(moved).later_changes == ()
    assert texts(moved.prefix) == old


def test_undo_names_later_edits_and_needs_force(target):
    old = snapshot(target.prefix)
    change(target, OLD, NEW)
    write(target.site_packages, {"a/same.py": "NEW", "gone/deep/f": "mine"})
    os.utime(target.site_packages / "a/same.py", (1, 1))
    edited = snapshot(target.prefix)
    with pytest.raises(OperationError, match="--force") as refusal:
        undo(target)
    assert refusal.value.details["later_changes"] == ("site/a/same.py was modified", "site/gone/deep/f was created")
    assert snapshot(target.prefix) == edited
    undo(target, force=True)
    assert snapshot(target.prefix) == old


def spoil(key, column, value):
    def edit(document):
        document[key][0][column] = value

    return edit


@pytest.mark.parametrize("name", ["record.json", "journal.json"])
@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (spoil("taken", 0, "../precious"), "outside the environment"),
        (spoil("placed", 0, "site/../../precious"), "outside the environment"),
        (spoil("made_folders", 0, "/"), "outside the environment"),
        (spoil("taken", 1, "../../../../precious"), "outside its folder"),
        (spoil("taken", 0, 7), "is damaged"),
        (lambda document: document.pop("placed"), "is damaged"),
        (lambda document: document.update(schema=2), "A newer ortinstall"),
    ],
)
def test_a_spoilt_list_is_refused_and_kept(target, tmp_path, name, edit, message):
    (tmp_path / "precious").write_text("mine")
    change(target, OLD, NEW)
    [record] = target.state_folder.glob("undo/*/record.json")
    document = json.loads(record.read_text())
    edit(document)
    record.unlink()
    record.with_name(name).write_text(json.dumps(document))
    before = snapshot(tmp_path)
    with pytest.raises(OperationError, match=message):
        undo(target, force=True)
    assert snapshot(tmp_path) == before


@posix_only
@pytest.mark.parametrize("name", ["record.json", "journal.json"])
def test_a_folder_that_became_a_link_leads_no_write_outside(target, tmp_path, name):
    change(target, OLD, NEW)
    [record] = target.state_folder.glob("undo/*/record.json")
    record.rename(record.with_name(name))
    (target.site_packages / "a").rename(tmp_path / "elsewhere")
    (target.site_packages / "a").symlink_to(tmp_path / "elsewhere")
    before = snapshot(tmp_path / "elsewhere")
    with pytest.raises(OperationError, match="outside the environment"):
        undo(target, force=True)
    assert snapshot(tmp_path / "elsewhere") == before


def test_undo_with_a_kept_file_missing_changes_nothing(target):
    change(target, OLD, NEW)
    next(target.state_folder.glob("undo/*/old/0")).unlink()
    before = snapshot(target.prefix)
    with pytest.raises(OperationError, match="is gone"):
        undo(target)
    assert snapshot(target.prefix) == before


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows holds loaded libraries")
def test_a_loaded_dll_stops_the_change(target):
    import _ctypes
    import ctypes

    held = shutil.copy(Path(sys.base_prefix, "vcruntime140.dll"), target.site_packages / "held.dll")
    old = snapshot(target.prefix)
    library = ctypes.WinDLL(str(held))
    with pytest.raises(OperationError, match=r"held\.dll is in use by a running program"):
        change(target, ["held.dll", *OLD], NEW)
    _ctypes.FreeLibrary(library._handle)
    assert snapshot(target.prefix) == old
    change(target, ["held.dll", *OLD], NEW)
    assert texts(target.site_packages) == NEW
