"""pylock.toml, uv.lock and poetry.lock: the pins that their tool installs by default, each with its marker."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qs, urlsplit

from ortinstall._base.errors import InputError
from ortinstall._base.versions import parse, satisfies
from ortinstall._model.host import TORCH_FAMILY
from ortinstall._packages.distributions import canonical
from ortinstall._packages.markers import ALWAYS, NEVER
from ortinstall._packages.projects import poetry_syntax
from ortinstall._packages.projects.declared import Declared, all_of, any_of, git_url, marked, table, texts
from ortinstall._packages.projects.lock_graph import Edge, markers_by_package
from ortinstall._packages.requirements import name_of

_Table = Mapping[str, Any]
_EXTRA_TEST = re.compile(r"""\bextra\s*(==|!=)\s*["']([^"']*)["']""")
_MEMBER_TEST = re.compile(r"""["']([^"']*)["']\s*(not\s+)?in\s+(?:extras|dependency_groups)\b""")


def read_pylock(document: _Table, declared: Declared) -> None:
    _check_format(document["lock-version"], 1)
    default = set(map(canonical, texts(document.get("default-groups", []))))
    declared.offer([*document.get("extras", []), *document.get("dependency-groups", []), *default], default)
    declared.pythons = _pythons(document)
    packages = [one for one in document["packages"] if table(one, "directory").get("path") != "."]
    for package in packages:
        vcs, place = package.get("vcs"), package.get("archive") or package.get("directory")
        url = place and (place.get("url") or declared.path_url(place["path"], place.get("editable")))
        if vcs:
            url = git_url(vcs.get("url") or declared.path_url(vcs["path"]), vcs["commit-id"], vcs.get("subdirectory"))
        files = [*package.get("wheels", []), table(package, "sdist"), table(package, "archive")]
        hashes = [f"sha256:{file['hashes']['sha256']}" for file in files if "sha256" in table(file, "hashes")]
        _pin(declared, package, url, _answered(package.get("marker", ""), declared.chosen | default), hashes)
    _add_indexes(declared, [(package["name"], package.get("index")) for package in packages])


def read_uv_lock(document: _Table, declared: Declared) -> None:
    _check_format(document["version"], 1)
    declared.pythons = _pythons(document)
    packages, manifest = document.get("package", []), table(document, "manifest")
    places = _places(packages)

    def optional(package: _Table) -> dict[str, Any]:
        return table(package, "dev-dependencies") | table(package, "optional-dependencies")

    def is_member(package: _Table) -> bool:
        source = table(package, "source")
        return package["name"] in manifest.get("members", ()) or "." in (source.get("editable"), source.get("virtual"))

    members = [place for place, package in enumerate(packages) if is_member(package)]
    if not members and packages:
        raise InputError("It locks no project.", "Give the output of `uv export` instead.")
    groups = {name for place in members for name in table(packages[place], "dev-dependencies")}
    default = table(declared.project_beside(), "tool.uv").get("default-groups", ["dev"])
    default = groups if default == "all" else set(map(canonical, texts(default)))
    declared.offer((name for place in members for name in optional(packages[place])), default)
    chosen = tuple(sorted(declared.chosen | default))
    # Where extras conflict, uv's markers name them in this way.
    names = [packages[place]["name"] for place in members]
    encoded = {f"{kind}-{len(name)}-{name}-{one}" for kind in ("extra", "group") for name in names for one in chosen}

    def edges(place: int, extra: str) -> Iterator[Edge]:
        package = packages[place]
        for need in optional(package).get(extra, []) if extra else package.get("dependencies", []):
            keys = [key for key in ("version", "source") if key in need]
            (fork,) = (one for one in places[need["name"]] if all(packages[one].get(key) == need[key] for key in keys))
            yield Edge(fork, tuple(need.get("extra", ())), _answered(need.get("marker", ""), encoded))

    markers = markers_by_package((Edge(place, chosen) for place in members), edges)
    taken = {place: packages[place] for place in markers if place not in members}
    for place, package in taken.items():
        if "virtual" not in package["source"]:
            hashes = [file.get("hash") for file in (*package.get("wheels", []), table(package, "sdist"))]
            _pin(declared, package, _uv_location(package["source"], declared), markers[place], hashes)
    _add_indexes(declared, [(package["name"], package["source"].get("registry")) for package in taken.values()])
    # The lock was made with these, so its pins need not meet each other's requirements.
    for name in dict.fromkeys(override["name"] for override in manifest.get("overrides", [])):
        declared.overrides += [pin for pin in declared.requirements if name_of(pin) == name] or [marked(name, NEVER)]


def _uv_location(source: _Table, declared: Declared) -> str | None:
    if "git" in source:
        url = urlsplit(source["git"])
        subdirectory = parse_qs(url.query).get("subdirectory", [""])[0]
        return git_url(re.split("[?#]", source["git"])[0], url.fragment, subdirectory)
    path = source.get("path") or source.get("directory") or source.get("editable")
    return declared.path_url(path, "editable" in source) if path else source.get("url")


def read_poetry_lock(document: _Table, declared: Declared) -> None:
    _check_format(document["metadata"].get("lock-version", 1), 2)
    declared.pythons = poetry_syntax.pythons(document["metadata"].get("python-versions", "*"))
    packages, poetry = document.get("package", []), table(declared.project_beside(), "tool.poetry")
    groups = {canonical(name) for package in packages for name in package.get("groups", [])}
    default = groups - {canonical(name) for name, group in table(poetry, "group").items() if group.get("optional")}
    declared.offer([*table(document, "extras"), *groups], default)
    markers = {}
    for place, package in enumerate(packages):
        own = package.get("markers", {})
        taken = [name for name in package.get("groups", []) if canonical(name) in declared.chosen | default]
        if taken:
            markers[place] = any_of(sorted({own if isinstance(own, str) else own.get(name, "") for name in taken}))
    for place, marker in (markers if groups else _markers_before_poetry_2(document, poetry, declared)).items():
        package, source = packages[place], table(packages[place], "source")
        url = source["url"] if source.get("type") == "url" else None
        if source.get("type") == "git":
            url = git_url(source["url"], source.get("resolved_reference"), source.get("subdirectory"))
        elif source.get("type") in ("directory", "file"):
            url = declared.path_url(source["url"], package.get("develop"))
        hashes = [file["hash"] for file in package.get("files", [])]
        _pin(declared, package, url, _answered(marker, declared.chosen), hashes)
    sources = [(package["name"], table(package, "source")) for package in packages]
    _add_indexes(declared, [(name, one.get("url")) for name, one in sources if one.get("type", "legacy") == "legacy"])


def _markers_before_poetry_2(document: _Table, poetry: _Table, declared: Declared) -> dict[int, str]:
    packages = document.get("package", [])
    places = _places(packages)

    def edges_of(dependencies: _Table, wanted: Collection[str]) -> Iterator[Edge]:
        for name, value in dependencies.items():
            for entry in poetry_syntax.variants(value):
                if not entry.get("optional") or canonical(name) in wanted:
                    marker = _EXTRA_TEST.sub(ALWAYS, poetry_syntax.marker_of(entry))
                    for fork, python in _poetry_forks(packages, places[canonical(name)], entry.get("version", "*")):
                        yield Edge(fork, tuple(poetry_syntax.extras_of(entry)), all_of([marker, python]))

    def brought(holder: _Table, extras: Iterable[str]) -> set[str]:
        lines = (line for extra in extras for line in table(holder, "extras").get(extra, []))
        return {canonical(re.split(r"[^\w.-]", line)[0]) for line in lines}

    def edges(place: int, extra: str) -> Iterator[Edge]:
        return edges_of(table(packages[place], "dependencies"), brought(packages[place], [extra]))

    if "dependencies" not in poetry:
        raise InputError("A lock of Poetry 1 does not say what the project needs.", "Put its pyproject.toml beside it.")
    groups = (table(group, "dependencies") for group in table(poetry, "group").values() if not group.get("optional"))
    tables = (poetry["dependencies"], table(poetry, "dev-dependencies"), *groups)
    wanted = brought(document, declared.chosen)
    return markers_by_package((edge for one in tables for edge in edges_of(one, wanted)), edges)


def _poetry_forks(packages: Sequence[_Table], forks: list[int], constraint: str) -> Iterator[tuple[int, str]]:
    """Of several locked versions that a dependency allows, each Python gets the newest that supports it."""
    if len(forks) > 1:
        allowed = poetry_syntax.specifiers(constraint)
        forks = [fork for fork in forks if any(satisfies(packages[fork]["version"], one) for one in allowed)]
    below = ""
    for fork in sorted(forks, key=lambda fork: parse(packages[fork]["version"]), reverse=True):
        floor = re.search(r"(?:>=|\^)\s*([\d.]+)", packages[fork].get("python-versions", ""))
        since = f"python_full_version >= '{floor[1]}'" if floor and len(forks) > 1 else ""
        yield fork, all_of([since, below])
        below = all_of([below, since.replace(">=", "<") or NEVER])


def _check_format(version: object, newest: int) -> None:
    if int(str(version).partition(".")[0]) > newest:
        raise InputError(f"Its format, {version}, is too new.", "Update ortinstall, or export it as requirements.")


def _pythons(document: _Table) -> tuple[str, ...]:
    return (document.get("requires-python", "").replace(" ", ""),)


def _places(packages: Iterable[_Table]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, package in enumerate(packages):
        places[canonical(package["name"])].append(place)
    return places


def _answered(marker: str, chosen: Collection[str]) -> str:
    """The marker with its questions about extras and groups answered."""

    def answer(name: str, negated: bool) -> str:
        return ALWAYS if (canonical(name) in chosen) != negated else NEVER

    marker = _EXTRA_TEST.sub(lambda test: answer(test[2], test[1] == "!="), marker)
    return _MEMBER_TEST.sub(lambda test: answer(test[1], bool(test[2])), marker)


def _pin(declared: Declared, package: _Table, url: str | None, marker: str, hashes: Iterable[str | None]) -> None:
    name = canonical(package["name"])
    if marker != NEVER:
        declared.requirements.append(marked(f"{name} @ {url}" if url else f"{name}=={package['version']}", marker))
        if strong := [one for one in hashes if one and one.startswith("sha256:")]:
            declared.hashes[name] = (*declared.hashes.get(name, ()), *strong)


def _add_indexes(declared: Declared, origins: Iterable[tuple[str, str | None]]) -> None:
    """The index that most packages came from stands for the user's default. The plan chooses the index of torch."""
    used = Counter(url for name, url in origins if name not in TORCH_FAMILY and not name.startswith("onnxruntime"))
    for url, _ in used.most_common()[1:]:
        if url:
            declared.pip_lines.append(f"--extra-index-url {url}" if "://" in url else f'--find-links "{url}"')
