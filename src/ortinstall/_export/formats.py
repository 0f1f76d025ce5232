"""Renders a plan as a list of packages. Pure: the files that it must name are looked up beforehand."""

import tomli_w
import yaml

from ortinstall._base.errors import InputError
from ortinstall._export.contents import FORMAT_VERSION, Export, header, requirement_lines
from ortinstall._fetch.wheel import RemoteFile


def requirements_file(export: Export) -> str:
    how = f"Install into a fresh environment: pip install{' --no-deps' * export.locked} -r FILE"
    why = "\nThe list is complete. --no-deps keeps an app from pulling in another onnxruntime." * export.locked
    return header(export, how + why) + "".join(f"{line}\n" for line in requirement_lines(export))


def conda_file(export: Export) -> str:
    python = f"python{'-freethreading' * export.host.python.endswith('t')}={export.python}"
    pins, for_pip = export.from_conda.values(), list(requirement_lines(export))
    document: dict[str, object] = {
        "name": "onnxruntime",
        "channels": list(dict.fromkeys([*(pin.channel for pin in pins), "conda-forge"])),
        "dependencies": [python, *(pin.spec for pin in pins), "pip", *([{"pip": for_pip}] if for_pip else [])],
    }
    if variables := {name: value for name, value in export.plan.env.items() if not value.startswith("~")}:
        document["variables"] = variables
    how = "Create it with: conda env create -f FILE"
    why = "\nSet PIP_NO_DEPS=1 for that command, or an app pulls in another onnxruntime." * export.locked
    return header(export, how + why) + yaml.safe_dump(document, sort_keys=False, width=10_000)


def pylock_file(export: Export) -> str:
    def package(file: RemoteFile) -> dict[str, object]:
        where = {"url": file.url, **({"size": file.size} if file.size else {}), "hashes": {"sha256": file.sha256}}
        if not file.sha256:
            raise InputError(
                f"{file.name} comes from a folder or a repository, which has no hash.", "Build a wheel of it."
            )
        kind = {"wheels": [where]} if file.url.endswith(".whl") else {"sdist": where}
        return {"name": file.name, "version": file.version, **kind}

    setup = export.plan.setup
    document = {
        "lock-version": "1.0",
        "created-by": "ortinstall",
        "requires-python": f"=={export.python}.*",
        "environments": [export.marker],
        "packages": [package(file) for file in sorted(export.files, key=lambda file: file.name)],
        "tool": {
            "ortinstall": {"schema": FORMAT_VERSION, "library-folders": list(setup.folders), "env": export.plan.env}
        },
    }
    how = "Save it as pylock.toml, and run: pip install --no-deps -r pylock.toml (or the same with uv pip)"
    return header(export, how) + tomli_w.dumps(document)
