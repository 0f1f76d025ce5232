"""pyproject.toml: the standard tables, poetry's, and uv's sources, constraints and overrides."""

from collections.abc import Iterator, Mapping
from typing import Any

from ortinstall._base.errors import InputError
from ortinstall._model.host import TORCH_FAMILY
from ortinstall._packages.distributions import canonical
from ortinstall._packages.projects import poetry_syntax
from ortinstall._packages.projects.declared import Declared, git_url, marked, table, texts
from ortinstall._packages.requirements import Requirement, name_of, parse_requirement


def read_pyproject(document: Mapping[str, Any], declared: Declared) -> None:
    project, poetry, uv = (table(document, path) for path in ("project", "tool.poetry", "tool.uv"))
    if "dependencies" in project or "dependencies" not in poetry:
        for line in _standard_lines(document, declared):
            declared.requirements += _from_uv_source(line, uv, declared)
    else:
        declared.requirements += _poetry_lines(poetry, declared)
    if "requires-python" in project:
        declared.pythons = (project["requires-python"].replace(" ", ""),)
    declared.constraints += texts(uv.get("constraint-dependencies", []))
    declared.overrides += texts(uv.get("override-dependencies", []))
    for index in uv.get("index", []):
        if not index.get("explicit"):
            declared.pip_lines.append(f"--{'' if index.get('default') else 'extra-'}index-url {index['url']}")
    for index in poetry.get("source", []):
        if "url" in index and index.get("priority") != "explicit":
            declared.pip_lines.append(f"--extra-index-url {index['url']}")


def _standard_lines(document: Mapping[str, Any], declared: Declared) -> Iterator[str]:
    project = table(document, "project")
    optional = {**table(document, "dependency-groups"), **table(project, "optional-dependencies")}
    optional = {canonical(name): lines for name, lines in optional.items()}
    declared.offer(optional)
    if "dependencies" in project.get("dynamic", []):
        files = table(document, "tool.setuptools.dynamic.dependencies").get("file")
        if not files:
            raise InputError("Its dependencies are dynamic.", "Give the file that lists them, or the project's folder.")
        declared.pip_lines += (f'-r "{file}"' for file in ([files] if isinstance(files, str) else texts(files)))
    lines, seen = [*texts(project.get("dependencies", []))], set(declared.chosen)

    def add(name: str, marker: str = "") -> None:
        seen.add(name)
        for item in optional[name] if isinstance(optional[name], list) else texts(optional[name]):
            if isinstance(item, str):
                own = parse_requirement(item).marker
                lines.append(marked(item.removesuffix(own).rstrip("; "), own, marker))
            elif (included := canonical(item["include-group"])) not in seen:
                add(included, marker)

    for name in sorted(declared.chosen):
        add(name)
    for line in lines:  # it grows where the project asks for its own extras
        need = parse_requirement(line)
        if not need.name or need.name != canonical(project.get("name", "")):
            yield line
            continue
        for extra in sorted(set(need.extras) - seen):
            add(extra, need.marker)


def _from_uv_source(line: str, uv: Mapping[str, Any], declared: Declared) -> Iterator[str]:
    need = parse_requirement(line)
    found = {canonical(name): one for name, one in table(uv, "sources").items()}.get(need.name, [])
    sources = [one for one in (found if isinstance(found, list) else [found]) if _is_chosen(one, declared)]
    if any(source.get("workspace") for source in sources):
        declared.notes.append(f"{need.name} is left out, as it is in the workspace. uv.lock has its dependencies.")
        return
    located = [(url, source.get("marker", "")) for source in sources if (url := _location(source, declared))]
    for source in sources:
        _add_index(need.name, source.get("index"), uv.get("index", []), declared)
    for url, marker in located:
        yield marked(str(need._replace(url=url)), need.marker, marker)
    if all(marker for _, marker in located):
        yield line


def _is_chosen(source: Mapping[str, Any], declared: Declared) -> bool:
    return all(canonical(source[key]) in declared.chosen for key in ("extra", "group") if key in source)


def _poetry_lines(poetry: Mapping[str, Any], declared: Declared) -> Iterator[str]:
    extras = {canonical(name): texts(names) for name, names in table(poetry, "extras").items()}
    groups = {canonical(name): table(group, "dependencies") for name, group in table(poetry, "group").items()}
    declared.offer([*extras, *groups])
    wanted = {name_of(name) for extra in declared.chosen for name in extras.get(extra, ())}
    for dependencies in (table(poetry, "dependencies"), *(groups.get(name, {}) for name in sorted(declared.chosen))):
        for name, value in dependencies.items():
            if name == "python":
                declared.pythons = poetry_syntax.pythons(value)
                continue
            for entry in poetry_syntax.variants(value):
                if not entry.get("optional") or canonical(name) in wanted:
                    _add_index(canonical(name), entry.get("source"), poetry.get("source", []), declared)
                    yield _poetry_line(name, entry, declared)


def _poetry_line(name: str, entry: Mapping[str, Any], declared: Declared) -> str:
    *others, specifier = poetry_syntax.specifiers(entry.get("version", "*"))
    if others:
        declared.notes.append(f"pip has no `||`, so {name} {entry['version']} is read as {name}{specifier}.")
    need = Requirement(name, specifier, tuple(poetry_syntax.extras_of(entry)), _location(entry, declared))
    return marked(str(need), poetry_syntax.marker_of(entry))


def _location(source: Mapping[str, Any], declared: Declared) -> str:
    """uv and poetry use the same keys."""
    if "git" in source:
        revision = source.get("rev") or source.get("tag") or source.get("branch")
        return git_url(source["git"], revision, source.get("subdirectory"))
    if "path" in source:
        return declared.path_url(source["path"], any(map(source.get, ("editable", "develop"))))
    return str(source.get("url", ""))


def _add_index(package: str, name: str | None, indexes: list[Mapping[str, Any]], declared: Declared) -> None:
    """The plan chooses the index of torch and of onnxruntime."""
    url = next((index.get("url") for index in indexes if name and index.get("name") == name), None)
    if url and package not in TORCH_FAMILY and not package.startswith("onnxruntime"):
        declared.pip_lines.append(f"--extra-index-url {url}")
        declared.notes.append(f"As in pip, {package} is looked for on the default index too, not only on {name}.")
