"""Real pip and uv choose the rest, around the pins and what is installed."""

import io
import json
import shutil
import tarfile
import tempfile
from dataclasses import replace

import pytest

from ortinstall._base.errors import OperationError
from ortinstall._fetch.gather import closure, gather
from ortinstall._model.options import Sources
from ortinstall._model.plan import Pin
from ortinstall._model.request import SourceRules
from ortinstall._packages.installed import missing_requirements
from support.crashes import fill_disk
from support.wheels import commit, sha256, source_tree

pytestmark = pytest.mark.real

GPU = "onnxruntime-gpu"


def test_every_flavour_that_an_app_names_is_the_planned_build(shop, installer):
    shop.default.add(GPU, "1.18.0", requires=["numpy", 'nvidia-cudnn-cu12; extra == "cudnn"'])
    shop.default.add("onnxruntime", "1.30.0")
    shop.default.add("app", "2.0", requires=["onnxruntime>=1.20"])
    shop.default.add(
        "app", "1.0", requires=["onnxruntime>=1.17", 'helper; extra == "More_Stuff"', "lint; extra=='dev'"]
    )
    shop.default.add("helper", requires=["onnxruntime-directml", "onnxruntime_gpu[cudnn] (>=1.0)"])
    for version in ("1.26.4", "2.1.0"):
        shop.default.add("numpy", version)

    found = shop.versions(
        shop.pin(version="1.18.0"), requirements=("app[more-stuff]",), constraints=("numpy<2",), installer=installer
    )

    assert found == {GPU: "1.18.0", "app": "1.0", "helper": "1.0", "numpy": "1.26.4"}
    assert {seen.path for seen in shop.default.requests if "simple" in seen.path} == {
        f"/simple/{name}/" for name in found
    }


def test_what_is_installed_stays_and_nothing_installed_is_broken(shop, installer):
    shop.default.add(GPU, requires=["numpy>=1.21", "protobuf>=4", "sympy"])
    for name, versions in {"numpy": "1.26 2.0", "protobuf": "4.0 4.25 5.0", "sympy": "1.0"}.items():
        for version in versions.split():
            shop.default.add(name, version)
    shop.install("numpy", "1.24")
    shop.install("protobuf", "3.20")
    shop.install("bystander", requires=["protobuf<5", "already-missing"])

    assert shop.versions(installer=installer) == {GPU: "1.0", "protobuf": "4.25", "sympy": "1.0"}


def test_an_installed_torch_and_its_libraries_never_change(shop, installer):
    shop.install("torch", "2.4.1+cu124", requires=["nvidia-cublas-cu12==12.4", "triton==3.0", "nvidia-nccl-cu12==2.20"])
    shop.install("nvidia-cublas-cu12", "12.4")
    shop.install("nvidia-nccl-cu12", "2.21")
    shop.default.add(GPU)
    shop.default.add("nvidia-cublas-cu12", "12.9")
    shop.default.add("torch", "2.9.0")
    shop.default.add("app", "3.0", requires=["torch>=2.5"])
    shop.default.add("app", "2.0", requires=["torch", "nvidia-cublas-cu12>=12.8"])
    shop.default.add("app", "1.0", requires=["torch==2.4.1"])

    assert shop.versions(requirements=("app",), installer=installer) == {GPU: "1.0", "app": "1.0"}
    assert shop.default.count("torch") == 0


def test_a_conflict_names_the_installed_package_behind_it(shop, installer):
    shop.default.add(GPU, requires=["protobuf>=5"])
    shop.default.add("protobuf", "5.0")
    shop.install("protobuf", "3.20")
    shop.install("bystander", requires=["protobuf<5"])

    with pytest.raises(OperationError, match="The installed bystander requires protobuf<5") as raised:
        shop.gather(installer=installer)
    assert "protobuf>=5" in raised.value.message and "127.0.0.1" not in raised.value.message


@pytest.mark.parametrize("as_json", [False, True])
def test_markers_and_pythons_are_those_of_the_described_host(shop, installer, as_json):
    shop.default.as_json = as_json
    shop.target, shop.host = None, replace(shop.host, os="windows", python="3.9")
    conditional = ['colorama; os_name == "nt"', 'uvloop; sys_platform == "linux"', 'tomli; python_version < "3.10"']
    shop.default.add(GPU, tag="cp39-cp39-win_amd64", requires=conditional)
    shop.default.add("colorama", "1.0", tag="py3-none-win32.win_amd64")
    shop.default.add("colorama", "2.0", python=">=3.10")
    shop.default.add("tomli", "1.0")
    shop.default.attributes[shop.default.add("tomli", "2.0").name] = 'data-requires-python="&gt;=3.10"'
    shop.default.attributes[shop.default.add("tomli", "1.5").name] = 'data-yanked=""'
    shop.default.add("tomli", "1.6rc1")
    (shop.default.folder / "tomli-1.7.tar.gz").touch()  # compiled here, it would be of no use there
    shop.default.add("tomli", "1.7", tag="py3-none-manylinux_2_17_x86_64")

    assert shop.versions(installer=installer) == {GPU: "1.0", "colorama": "1.0", "tomli": "1.0"}


def test_a_vendors_torch_gets_its_own_dependencies_from_its_own_index(shop, installer):
    requires = ["pytorch-triton-rocm==3.0.0", "rocm[libraries]>=10", "filelock", "sympy==1.13.1"]
    shop.vendor.add("torch", "2.4.1+rocm6.1", requires=requires)
    shop.vendor.add("rocm", "10.0", requires=['rocm-sdk==10.0; extra == "libraries"'])
    from_vendor = [shop.vendor.add(*release) for release in (("pytorch-triton-rocm", "3.0.0"), ("rocm-sdk", "10.0"))]
    shop.vendor.add("filelock", "9.0")
    shop.vendor.fail("/simple/sympy", 403)
    for name, version in {GPU: "1.0", "filelock": "3.0", "sympy": "1.13.1", "rocm": "0.1"}.items():
        shop.default.add(name, version)
    shop.default.add("pytorch-triton-rocm", "3.0.0", files={"placeholder.py": ""})

    wheels = shop.gather(shop.pin(), shop.pin("torch", "2.4.1+rocm6.1", "vendor"), installer=installer)

    assert [wheels[name].sha256 for name in ("pytorch-triton-rocm", "rocm-sdk")] == list(map(sha256, from_vendor))
    assert [wheels[name].version for name in ("filelock", "sympy", "rocm")] == ["3.0", "1.13.1", "10.0"]


def test_a_vendors_outage_does_not_let_a_namesake_in(shop):
    shop.vendor.add("torch", "2.4.1+rocm6.1", requires=["pytorch-triton-rocm==3.0.0"])
    shop.default.add("pytorch-triton-rocm", "3.0.0")
    shop.vendor.fail("triton", 503)

    with pytest.raises(OperationError, match="503"):
        shop.gather(shop.pin("torch", "2.4.1+rocm6.1", "vendor"))


def test_an_outage_does_not_make_the_installer_settle_for_an_older_app(shop, installer):
    shop.default.add(GPU)
    shop.default.add("app", "1.0")
    shop.default.add("app", "2.0", requires=["helper"])
    shop.default.add("helper")
    shop.default.fail("/simple/helper", 503)

    with pytest.raises(OperationError, match="503"):
        shop.gather(requirements=("app",), installer=installer)


@pytest.mark.parametrize("ranges", [True, False])
def test_no_large_wheel_is_downloaded_twice(shop, installer, ranges):
    shop.default.ranges = ranges
    large = {"large.bin": bytes(3_000_000)}
    runtime, library = (
        shop.default.add(GPU, requires=["library"], files=large),
        shop.default.add("library", files=large),
    )

    assert shop.versions(installer=installer) == {GPU: "1.0", "library": "1.0"}
    assert [report.message for report in shop.reports if report.done == 0] == [f"{GPU} 1.0", "library 1.0"]
    whole = [seen.path for seen in shop.default.requests if seen.method == "GET" and not (ranges and seen.range)]
    assert whole.count(f"/files/{runtime.name}") == 1 + (not ranges)  # a server that ignores a range starts to send all
    assert not ranges or whole.count(f"/files/{library.name}") == 1


def test_the_closure_is_found_without_downloading(shop):
    large = {"large.bin": bytes(3_000_000)}
    paths = [shop.default.add(GPU, requires=["library"], files=large), shop.default.add("library", files=large)]
    shop.install("library")

    found = closure(shop.context, shop.plan(), Sources())

    assert [(file.url, file.sha256) for file in found] == [(shop.default.file_url(p), sha256(p)) for p in paths]
    assert all(seen.range for seen in shop.default.requests if seen.method == "GET" and seen.path.endswith(".whl"))


def test_a_source_archive_is_built_once(shop):
    shop.default.add(GPU)
    shop.default.add("helper")
    with tarfile.open(shop.default.folder / "app-1.0.tar.gz", "w:gz") as archive:
        archive.add(source_tree(shop.folder / "tree", "app", "1.0", ["helper", "onnxruntime"]), "app-1.0")

    for _ in range(2):
        assert shop.versions(requirements=("app",)) == {GPU: "1.0", "app": "1.0", "helper": "1.0"}
    assert [report.message for report in shop.reports].count("Building app 1.0") == 1


def test_a_failed_build_shows_its_output(shop):
    shop.default.add(GPU)
    with tarfile.open(shop.default.folder / "app-1.0.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("app-1.0/README"), io.BytesIO())

    with pytest.raises(OperationError, match=r"(?s)failed.*pyproject\.toml"):
        shop.gather(requirements=("app",))


def test_a_folder_and_a_url_replace_installed_copies_from_elsewhere(shop):
    shop.default.add(GPU)
    shop.default.add("helper", "9.0")
    url = shop.vendor.file_url(shop.vendor.add("helper", "1.0"))
    tree = source_tree(
        shop.folder / "my app", "app", "1.0", [f"helper @ {url}", "x @ http://127.0.0.1:1/x ; extra == 'a'"]
    )
    shop.install("app", "1.0")

    wheels = shop.gather(requirements=(f"app @ {tree.as_uri()}",))

    assert {name: (wheel.url, wheel.direct) for name, wheel in wheels.items() if name != GPU} == {
        "app": (tree.as_uri(), True),
        "helper": (url, True),
    }


def test_a_full_temporary_folder_is_named(shop, monkeypatch):
    shop.default.add(GPU, requires=["numpy"])
    monkeypatch.setattr(tempfile, "tempdir", str(shop.folder))
    monkeypatch.setattr("zipfile.ZipFile.writestr", lambda *_, **__: fill_disk())

    with pytest.raises(OperationError, match="TMPDIR") as raised:
        shop.gather()
    assert f"{shop.folder}: No space left" in raised.value.message


def test_an_unknown_package_is_named(shop, installer):
    shop.default.add(GPU)

    with pytest.raises(OperationError, match=f"There is no nosuch for Python .* at {shop.default.url}"):
        shop.gather(requirements=("nosuch",), installer=installer)


def test_a_torch_that_the_plan_lacks_is_not_fetched_blindly(shop):
    shop.default.add(GPU)
    shop.default.add("torch")
    shop.default.add("app", requires=["torch"])

    with pytest.raises(OperationError, match="The plan has no torch"):
        shop.gather(requirements=("app",))
    assert shop.default.count("torch") == 0


def test_missing_requirements_agree_with_what_gather_would_add(shop):
    shop.install(GPU, requires=["numpy", "flatbuffers", 'cudnn; extra == "cudnn"', 'win; sys_platform == "plan9"'])
    shop.install("numpy", "2.0")
    shop.install("unrelated", "5.0")
    shop.install("app", requires=["onnxruntime>=1", 'click; extra == "cli" and python_version > "3"'])
    fields = {"requirements": ("app[cli]",), "constraints": ("numpy<2", "unrelated<5")}
    plan = shop.plan(shop.pin(in_place=True), **fields)
    for name in ("numpy", "flatbuffers", "click", "unrelated"):
        shop.default.add(name)

    assert missing_requirements(plan, shop.target, shop.matrix) == ("flatbuffers", "click", "numpy<2")
    assert shop.versions(*plan.packages, **fields) == {"numpy": "1.0", "flatbuffers": "1.0", "click": "1.0"}


def test_a_satisfied_plan_starts_no_installer_and_asks_no_index(shop):
    url = "https://example.invalid/app-1.0-py3-none-any.whl"
    shop.install(GPU, requires=["numpy"])
    shop.install("numpy")
    shop.install("app", files={"app-1.0.dist-info/direct_url.json": json.dumps({"url": url})}, requires=["onnxruntime"])
    plan = shop.plan(shop.pin(in_place=True), requirements=(f"app @ {url}",))

    assert missing_requirements(plan, shop.target, shop.matrix) == ()
    assert shop.gather(*plan.packages, requirements=plan.requirements) == {}
    assert shop.reports == shop.default.requests == []


def test_a_self_built_runtime_is_left_out_of_everything_and_still_meets_the_app(shop):
    shop.default.add("app", requires=["onnxruntime>=1"])
    kept = Pin(GPU, "1.0", "installed", "installed", in_place=True)

    wheels = gather(shop.context, shop.plan(kept, requirements=("app",)), Sources(), everything=True)

    assert [wheel.name for wheel in wheels] == ["app"]


@pytest.mark.parametrize("option", [("--only-binary", ":all:"), ("--only-binary", "x,App"), ("--prefer-binary",)])
def test_a_newer_source_release_can_be_passed_over(shop, option):
    shop.default.add(GPU)
    shop.default.add("app", "1.0")
    (shop.default.folder / "app-2.0.tar.gz").touch()
    shop.request = replace(shop.request, rules=SourceRules(option))

    assert shop.versions(requirements=("app",))["app"] == "1.0"


def test_metadata_that_the_index_serves_spares_reading_a_rejected_wheel(shop):
    shop.default.add(GPU)
    shop.default.add("app", "1.0")
    newest = shop.default.add("app", "2.0")
    newest.with_suffix(".whl.metadata").write_text("Name: app\nVersion: 2.0\nRequires-Dist: onnxruntime>=9\n")
    shop.default.attributes[newest.name] = 'data-core-metadata="true"'

    assert shop.versions(requirements=("app",))["app"] == "1.0"
    assert [seen.path for seen in shop.default.requests if "app-2.0" in seen.path] == [f"/files/{newest.name}.metadata"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_repository_is_built(shop):
    shop.default.add(GPU)
    tree = source_tree(shop.folder / "app", "app", "1.0", ["onnxruntime"])
    commit(tree)

    assert shop.versions(requirements=(f"app @ git+{tree.as_uri()}",)) == {GPU: "1.0", "app": "1.0"}
