import os
import pickle
import shutil
import subprocess
import sys
from datetime import date

import pytest

from ortinstall._base import cache
from ortinstall._base.errors import InputError
from ortinstall._cli.plan_view import age_hint
from ortinstall._matrix import load
from ortinstall._matrix.folders import shipped_folder
from ortinstall._matrix.load import load_matrix
from ortinstall._model.matrix import Companion, Matrix


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("ORTINSTALL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "matrices"


def test_rows_arrive_typed_and_with_their_defaults(small):
    matrix = load_matrix(small.path)
    assert matrix.updated == "2130-01-01"
    assert matrix.plugins[0].companions == (Companion("migraphx-libs", "2.17.0", "pypi"),)
    assert (matrix.index("amd").flat, matrix.index("feed").flat) == (True, False)
    assert type(matrix.builds[0].name) is str
    assert [file.size for file in matrix.files] == [12]
    assert [signature.phrases for signature in matrix.signatures] == [("CUDA failure 35",)]


def test_sections_are_joined_in_path_order_and_hidden_files_are_skipped(small):
    for name, version in (("z/a.yaml", "12.5"), ("a.yaml", "12.4"), (".#a.yaml", "oops"), (".git/b.yaml", "oops")):
        (small.path / name).parent.mkdir(exist_ok=True)
        row = f'{{version: "{version}", driver: {{}}, evidence: {{kind: docs, source: notes}}}}'
        (small.path / name).write_text(f"schema: 1\ntoolkits: [{row}]")
    assert [row.version for row in load_matrix(small.path).toolkits] == ["12.4", "12.2", "12.8", "12.5"]


def test_a_warm_load_imports_no_parser_and_no_validator(small):
    load_matrix(small.path)
    code = "import sys; from ortinstall._matrix.load import *; load_matrix(Path(sys.argv[1])); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, small.path], text=True).split()
    assert "ortinstall._model.matrix" in modules
    assert not {"yaml", "ortinstall._matrix.validate"} & set(modules)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no change time")
def test_an_edit_shows_even_with_the_same_size_and_date(small):
    file = small.path / "matrix.yaml"
    before = file.stat()
    load_matrix(small.path)
    while file.stat().st_ctime_ns == before.st_ctime_ns:
        file.write_text(file.read_text().replace("2130", "2131"))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load_matrix(small.path).updated == "2131-01-01"


def test_the_prebuilt_matrix_counts_until_its_yaml_is_edited(tmp_path, monkeypatch):
    folder = shutil.copytree(shipped_folder(), tmp_path / "matrix")
    monkeypatch.setattr(load, "shipped_folder", lambda: folder)
    built = load.prebuilt(file := tmp_path / "built/shipped.answer", write=True)
    assert built == load_matrix(folder)
    with monkeypatch.context() as patch:
        patch.delattr(load, "_validated")
        assert load.prebuilt(file) == built

    head, before = folder / "matrix.yaml", file.read_bytes()
    head.write_text(head.read_text().replace(built.updated, "2131-01-01"))
    assert load.prebuilt(file).updated == "2131-01-01"
    assert file.read_bytes() == before


def test_a_removed_file_shows(small):
    assert load_matrix(small.path).builds
    (small.path / "builds.yaml").unlink()
    assert not load_matrix(small.path).builds


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-9], lambda data: data.replace(b"12.8", b"12.9")])
def test_a_damaged_cache_is_rebuilt(small, entries, damage):
    expected = load_matrix(small.path)
    (entry,) = entries.iterdir()
    damaged = damage(entry.read_bytes())
    entry.write_bytes(damaged)
    assert load_matrix(small.path) == expected
    assert entry.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_done_without(small, entries):
    entries.parent.write_text("a file where the folder should be")
    assert load_matrix(small.path).updated == "2130-01-01"


def test_a_cache_entry_holds_only_rows(entries):
    assert cache.cached("matrices", "name", [], lambda: date(2130, 1, 1)) == date(2130, 1, 1)
    assert pickle.dumps(date(2130, 1, 1), 5) in next(entries.iterdir()).read_bytes()
    assert cache.cached("matrices", "name", [], lambda: Matrix("first")) == Matrix("first")
    assert cache.cached("matrices", "name", [], lambda: Matrix("second")) == Matrix("first")


def test_the_cache_is_bounded(entries):
    for number in range(cache.MAX_ENTRIES + 5):
        cache.cached("matrices", str(number), [], list)
    assert len(list(entries.iterdir())) == cache.MAX_ENTRIES


def test_only_an_old_matrix_earns_a_hint():
    matrix = Matrix("2130-01-01")
    assert age_hint(matrix, date(2129, 1, 1)) is None
    assert age_hint(matrix, date(2130, 4, 1)) is None
    assert age_hint(matrix, date(2130, 4, 2)) == (
        "The matrix is 91 days old. Upgrade ortinstall, or run `ortinstall matrix update`."
    )


@pytest.mark.parametrize("schema", [1, 2, 3])
def test_only_an_older_schema_may_call_provider_orders_routes(small, schema):
    row = "{vendor: intel, os: linux, providers: [%s], fallbacks: [], evidence: {kind: docs, source: notes}}"
    (small.path / "z.yaml").write_text(f"schema: {schema}\nroutes:\n- {row % 'cpu'}")
    if schema == 3:
        with pytest.raises(InputError, match=r"z\.yaml:2: Unknown key 'routes'"):
            load_matrix(small.path)
        return
    assert [order.vendor for order in load_matrix(small.path).provider_orders] == ["nvidia", "amd", "intel"]
    (small.path / "z.yaml").write_text(f"schema: {schema}\nroutes:\n- {row % 'absent'}")
    with pytest.raises(InputError, match=r"z\.yaml:3: No row of `providers`"):
        load_matrix(small.path)


def test_a_matrix_takes_the_ecosystem_facts_that_it_lacks_from_the_shipped_one(small):
    shipped = load_matrix(shipped_folder()).ecosystem
    assert all(vars(shipped).values())
    assert load_matrix(small.path).ecosystem == shipped
    row = '{usual_python: "3.13", evidence: {kind: docs, source: notes}}'
    (small.path / "z.yaml").write_text(f"schema: 3\necosystem_facts: [{row}]")
    own = load_matrix(small.path).ecosystem
    assert (own.usual_python, own.conda_packages) == ("3.13", shipped.conda_packages)


def test_torch_brings_a_wheel_whatever_its_cuda_suffix():
    brought = load_matrix(shipped_folder()).ecosystem.is_brought_by_torch
    assert all(map(brought, ["nvidia-nccl-cu12", "nvidia-cusolver", "pytorch-triton-rocm"]))
    assert not any(map(brought, ["nvidia-ml-py", "tritonclient"]))
