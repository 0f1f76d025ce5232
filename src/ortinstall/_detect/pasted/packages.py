"""The installed packages that a text lists or mentions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ortinstall._detect.pasted.clues import FLAGS, IS, WORDS
from ortinstall._model.host import STAND_IN_LABEL
from ortinstall._model.matrix import STOCK, Matrix
from ortinstall._packages.distributions import canonical

_OF_A_GPU_STACK = re.compile(r"onnxruntime|ort-|nvidia-|cuda-|tensorrt|rocm|migraphx|openvino")
_MOST = 2000
_NAME = r"(?P<name>[a-z][\w.-]{0,60})"
_VERSION = r"(?P<version>\d{1,4}(?:\.\d{1,12}){1,4}(?:\.?(?:a|b|rc|dev|post)\d{1,12}){0,2}(?:\+[a-z\d.]{0,30}[a-z\d])?)"
_HEADER = re.compile(r"(?:Package|#? ?Name) Version\b")
_OTHER_ROW = re.compile(r"[- ]+|\S+ \d\S*(?: \S+){0,2}")  # the rule, or a version of an odd form
# A line of pip list, pip freeze, conda list, uv's changes, collect_env or print_debug_info.
_ROW = re.compile(
    rf"(?:[-+] |\[\w{{3,5}}\] )?{_NAME}(?P<sign>==?| ){_VERSION}"
    r"(?:[ =](?P<build>[\w.]{0,60}_\w{1,20}|<pip>)(?: \S{1,80})?| (?:at )?(?:[a-z]:)?[\\/].*)?",
    FLAGS,
)
_OF_PIP = (
    rf"\bName: {_NAME}\sVersion: {_VERSION}",
    rf"Requirement already satisfied: {_NAME}[^\n]{{0,400}}\({_VERSION}\)$",
    rf"\b{_NAME} @ \S{{1,300}}?-{_VERSION}-(?:cp|py)\d",
    r"\bCollecting (?P<name>torch)==(?P<version>[\d.]{3,8}\+[a-z\d.]{2,12})",  # its label shows the GPU's vendor
)
# NuGet's, Maven's and the release archive's.
_NATIVE_GPU_PACKAGE = (
    r"(?:OnnxRuntime\.Gpu(?:\.Windows|\.Linux)?|[:>]onnxruntime_gpu|onnxruntime-(?:linux|win)-x64-gpu)"
    r"(?:</artifactId>\s<|[ :(=.-]{1,3})(?:version[ :=>]{1,2}|v)?(?P<version>1\.\d\d?\.\d)"
)
_MENTION = re.compile(
    r"(?<![\w/\\.-])(?P<name>(?:onnx[ -]?runtime|ort[-_]nightly)(?:[-_][a-z]{3,10}){0,2}|ORT"
    r"|(?:py)?torch(?:vision|audio)?|numpy|openvino|ctranslate2)"
    rf"(?: Version or Commit ID|(?: [a-z]{{1,4}}){{1,4}} is the| is at)?{IS}{_VERSION}",
    FLAGS,
)
# Such a line is about a version that is wanted, refused or gone.
_NOT_INSTALLED = re.compile(
    r"requir|distribution|depends on|uninstall|existing installation|collecting|downloading|cached|because|\.whl"
    r"|compiled|support",
    FLAGS,
)


class Package(NamedTuple):
    version: str
    source: str
    conda_build: str = ""  # only where conda installed it


def is_relevant(name: str, matrix: Matrix) -> bool:
    """Whether a package can play a part in a plan."""
    known = {"numpy", *matrix.decided_packages, *matrix.followed_packages, *(row.name for row in matrix.apps)}
    return name in known or bool(_OF_A_GPU_STACK.match(name))


def read_packages(text: str, matrix: Matrix) -> dict[str, Package]:
    """The packages in lists, then those in prose. Prose gives one flavour at most: it often tells of several tries."""
    if re.search(r"^Uninstalled \d", text, FLAGS):  # uv then marks what it removed with a dash
        text = re.sub(r"^- \S{1,60}==.*", "", text, flags=FLAGS)
    packages: dict[str, Package] = {}
    for name, package in _listed(text, matrix):
        if len(packages) < _MOST and STAND_IN_LABEL not in package.version:
            packages.setdefault(name, package)
    mentions = sorted(_mentioned(text), key=lambda mention: mention[0] == STOCK)  # people call any flavour that
    for name, version in mentions:
        if name in packages:
            if version.startswith(f"{packages[name].version}+"):  # torch knows a label that pip may not show
                packages[name] = packages[name]._replace(version=version)
        elif not (name in matrix.flavour_names and matrix.flavour_names & packages.keys()):
            packages[name] = Package(version, WORDS)
    # Prose that names torch for several CUDAs tells of several tries, and not of which one is installed.
    if "torch" in packages and packages["torch"].source == WORDS and len(set(re.findall(r"\bcu(1\d)\d\b", text))) > 1:
        del packages["torch"]
    return packages


def conda_toolkits(packages: dict[str, Package], matrix: Matrix) -> dict[str, str]:
    """The versions of conda's CUDA, cuDNN and TensorRT."""
    names = matrix.ecosystem.conda_packages
    rows = ((kind, packages.get(name)) for kind in names for name in reversed(names[kind]))  # so the first name wins
    return {kind: row.version for kind, row in rows if row and row.conda_build and re.match(r"\d\d?\.", row.version)}


def _canonical(name: str) -> str:
    name = re.sub(r"^(?:onnx[ -]runtime|ort$)", STOCK, canonical(name))
    return "torch" if name == "pytorch" else name


def _listed(text: str, matrix: Matrix) -> Iterator[tuple[str, Package]]:
    in_table = False
    for line in text.split("\n"):
        row = _ROW.fullmatch(line)
        in_table = bool(_HEADER.match(line)) or (in_table and bool(row or _OTHER_ROW.fullmatch(line)))
        if not row:
            continue
        name = _canonical(row["name"])
        build = "" if row["build"] in (None, "pypi_0", "<pip>") else row["build"]
        is_row = (in_table and row["name"].lower() not in ("python", "cuda")) or row["sign"] == "==" or build
        # Alone on a line, "ONNXRuntime 1.20" is a person's word for any flavour, and "ROCm 6.4" is no package.
        if is_row or (row["name"].islower() and is_relevant(name, matrix) and name != "rocm"):
            yield name, Package(row["version"], "conda list" if build else "the list of packages", build)
    for pattern in _OF_PIP:
        for found in re.finditer(pattern, text, FLAGS):
            yield _canonical(found["name"]), Package(found["version"], "pip's output")
    for found in re.finditer(_NATIVE_GPU_PACKAGE, text, FLAGS):  # it links the same CUDA as the wheel of that release
        yield f"{STOCK}-gpu", Package(found["version"], WORDS)
    for names in re.findall(r"Successfully installed (.*)", text):
        for found in re.finditer(rf"(?<!\S){_NAME}-{_VERSION}(?!\S)", names, FLAGS):
            yield _canonical(found["name"]), Package(found["version"], "pip's output")


def _mentioned(text: str) -> Iterator[tuple[str, str]]:
    refused = set(re.findall(r"(?:No matching distribution found for|satisfies the requirement) (\S+)", text))
    for found in _MENTION.finditer(text):
        before = text[max(found.start() - 80, 0) : found.start()].rpartition("\n")[2]
        after = text[found.end() : found.end() + 40].partition("\n")[0]
        is_one_of_several = re.match(r"(?:,|,? or|,? and) \d{1,2}\.\d", after)  # that were tried
        if found[0] not in refused and not is_one_of_several and not _NOT_INSTALLED.search(f"{before} {after}"):
            version = found["version"]
            yield _canonical(found["name"]), f"{version}.0" if re.fullmatch(r"\d+\.\d+", version) else version
