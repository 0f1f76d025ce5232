"""environment.yml: its pip section, and those of conda's packages that a plan depends on."""

import re
from typing import Any

from ortinstall._base.wording import some
from ortinstall._model.host import TORCH_FAMILY
from ortinstall._packages.projects.declared import Declared, texts

# Any other name may be someone else's package on a Python index.
_NAMES = {
    **{name: name for name in (*TORCH_FAMILY[1:], "onnxruntime", "numpy")},
    **dict.fromkeys(("pytorch", "pytorch-gpu", "pytorch-cpu"), "torch"),
}
_SPEC = re.compile(r"(?:\S*::)?([\w.-]+)\s*(.*)")


def read_environment(document: Any, declared: Declared) -> None:
    declared.offer(())
    if not isinstance(document["dependencies"], list):
        raise TypeError("a list of dependencies was expected")
    left = []
    for entry in document["dependencies"]:
        if isinstance(entry, dict):
            declared.pip_lines += texts(entry["pip"] or [])
        elif not (found := _SPEC.fullmatch(entry.strip())):
            raise ValueError(f"{entry[:60]!r} names no package")
        elif (name := found[1].lower()) in _NAMES:
            declared.requirements.append(_NAMES[name] + _specifier(found[2]))
        elif name != "pip":
            left.append(entry if name == "python" else name)
    if left:
        declared.notes.append(f"Left to conda, from {declared.file.name}: {some(left)}.")


def _specifier(text: str) -> str:
    """conda's `=1.26` and `1.26.*` mean a series, and a build's name may follow."""
    version = re.split(r"(?<=[\w*])[\s=]", re.sub(r"\s*([,<>=!~]+)\s*", r"\1", text))[0]
    if version.strip("=*") == "":
        return ""
    if series := re.fullmatch(r"=?(\d[\w.]*?)\.?\*?|==(\d[\w.]*?)\.?\*", version):
        return f"=={series[1] or series[2]}.*"
    return re.sub(r"([<>]=?[\d.]*\d)\.?\*", r"\1", version)
