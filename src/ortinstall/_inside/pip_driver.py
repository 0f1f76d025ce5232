"""Runs pip in this process with what its command line lacks: overrides, ranked indexes and another machine's markers.

It is started as a script, with a job as JSON on stdin.
pip has no API, and each function here names the one part of it that it wraps.
"""

from __future__ import annotations

import fnmatch
import gc
import importlib.machinery
import importlib.util
import json
import sys
from functools import lru_cache
from importlib import import_module
from typing import Any

_LONGEST_WAIT = 60  # seconds, for a server that answers with Retry-After


def _pip(name: str) -> Any:
    return import_module(f"pip._internal.{name}")


@lru_cache(maxsize=None)
def _canonical(name: str) -> str:
    return str(import_module("pip._vendor.packaging.utils").canonicalize_name(name))


def _load_pip(folder: str) -> None:
    """Import ortinstall's pip, and none of the packages beside it."""
    spec = importlib.machinery.PathFinder.find_spec("pip", [folder])
    assert spec and spec.loader
    sys.modules["pip"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["pip"])


def _see_as_installed(folder: str) -> None:
    _pip("resolution.resolvelib.factory").get_default_environment = lambda: _pip("metadata").get_environment([folder])


def _resolve_for(markers: dict[str, str]) -> None:
    import_module("pip._vendor.packaging.markers").default_environment = lambda: dict(markers)  # type: ignore[attr-defined]
    _pip("cli.cmdoptions").check_dist_restriction = lambda *_, **__: None  # source code may be pure Python


def _override(overrides: dict[str, str | None], given: list[str]) -> None:
    """Replace or drop each dependency on an overridden package. Where we give the package, drop its URL."""
    factory = _pip("resolution.resolvelib.factory").Factory
    original = factory.make_requirements_from_spec
    parse = import_module("pip._vendor.packaging.requirements").Requirement

    made: list[Any] = []  # the first resolves the request, and any others a build's own requirements
    initialise = factory.__init__

    def initialised(self: Any, *arguments: Any, **options: Any) -> None:
        made.append(self)
        initialise(self, *arguments, **options)

    def overridden(self: Any, text: str, *arguments: Any, **options: Any) -> Any:
        need = parse(text)
        name = _canonical(need.name)
        if self is made[0] and (name in overrides or (need.url and name in given)):
            if (replacement := overrides.get(name, "")) is None:
                return iter(())
            extras = f"[{','.join(need.extras)}]" if need.extras else ""
            text = name + extras + replacement + (f" ; {need.marker}" if need.marker else "")
        return original(self, text, *arguments, **options)

    factory.__init__, factory.make_requirements_from_spec = initialised, overridden


class _Search:
    """Wraps pip's search for the files of one package, and notes what the report leaves out."""

    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.failures: list[dict[str, Any]] = []
        self.yanked: dict[str, str] = {}
        finder = _pip("index.package_finder").PackageFinder
        self._find_all = finder.find_all_candidates
        finder.find_all_candidates = lambda finder, name: self._candidates(finder, name)
        self._compiled: set[str] = set()
        evaluator = _pip("index.package_finder").LinkEvaluator
        self._evaluate_link = evaluator.evaluate_link
        evaluator.evaluate_link = lambda evaluator, link: self._evaluate(evaluator, link)
        self._platforms: set[str] = set()
        link = _pip("models.link").Link
        self._from_json, link.from_json = link.from_json, self._link_for_this_platform
        collector = _pip("index.collector")
        self._skip_page = collector._handle_get_simple_fail
        collector._handle_get_simple_fail = self._page_failed
        retry = import_module("pip._vendor.urllib3.util.retry").Retry
        wait = retry.parse_retry_after
        retry.parse_retry_after = lambda retry, header: min(wait(retry, header), _LONGEST_WAIT)

    def _candidates(self, finder: Any, name: str) -> list[Any]:
        name, pooled, failed_before = _canonical(name), finder.search_scope, len(self.failures)
        finder.search_scope = self._scope(finder, pooled, name)
        self._platforms = {tag.platform for tag in finder.target_python.get_unsorted_tags()}
        try:
            found = list(self._find_all(finder, name))
        finally:
            finder.search_scope = pooled
        if not found and len(self.failures) > failed_before and not self.failures[-1]["refused"]:
            self._stop()  # else an outage would make pip settle for an older release of the app
        allowed = self.job.get("hashes", {}).get(name, ())
        found = [one for one in found if f"{one.link.hash_name}:{one.link.hash}" in allowed] or found
        # Its source holds code for this machine's compiler.
        if name in self._compiled and not self.job.get("compiles", True):
            found = [one for one in found if one.link.is_wheel]
        self.yanked.update((one.link.filename, one.link.yanked_reason) for one in found if one.link.is_yanked)
        return found

    def _link_for_this_platform(self, file: dict[str, Any], *arguments: Any, **options: Any) -> Any:
        """Pass over other platforms' wheels unread. They are most of a page, and would take a third of pip's time."""
        name = file.get("filename", "")
        if name.endswith(".whl") and self._platforms.isdisjoint(name[:-4].rpartition("-")[2].lower().split(".")):
            self._note_if_compiled(name)
            return None
        return self._from_json(file, *arguments, **options)

    def _evaluate(self, evaluator: Any, link: Any) -> Any:
        self._note_if_compiled(link.filename)
        return self._evaluate_link(evaluator, link)

    def _note_if_compiled(self, file: str) -> None:
        if file.endswith(".whl") and not file.endswith("-any.whl"):
            self._compiled.add(_canonical(file.partition("-")[0]))

    def _scope(self, finder: Any, pooled: Any, name: str) -> Any:
        """The places to search: the package's origin, else the first rank that has it."""

        def only(indexes: list[str], find_links: list[str]) -> Any:
            return _pip("models.search_scope").SearchScope(find_links, indexes, no_index=False)

        def has_project(index: str) -> bool:
            page = _pip("models.link").Link(f"{index.rstrip('/')}/{name}/")
            return finder._link_collector.fetch_response(page) is not None

        origins = [index for pattern, index in self.job["origins"] if fnmatch.fnmatchcase(name, pattern)]
        if any(origins):
            return only(list(filter(None, origins)), self.job["offered"])
        down = [failure["url"] for failure in self.failures if not failure["refused"]]
        pool = [url for url in pooled.index_urls if url == pooled.index_urls[0] or not _is_below(down, url)]
        first, last = ([], []) if origins else (self.job["first"], self.job["last"])
        ranked = next(filter(has_project, first), None)
        if not ranked and last and not any(map(has_project, pool)):
            ranked = next(filter(has_project, last), None)
        return only([ranked] if ranked else pool, pooled.find_links)

    def _page_failed(self, link: Any, reason: Any, *arguments: Any, **options: Any) -> None:
        """pip skips a page that it cannot get. That would let a public package stand in for a private one."""
        status = getattr(getattr(reason, "response", None), "status_code", None)
        if status != 404:
            url, refused = _pip("utils.misc").remove_auth_from_url(link.url), status in (401, 403)
            self.failures.append({"url": url, "status": status, "reason": str(reason), "refused": refused})
            if not any(_is_below([url], index) for index in self.job["may_refuse" if refused else "may_be_down"]):
                self._stop()
        self._skip_page(link, reason, *arguments, **options)

    def _stop(self) -> None:
        self.failures[-1]["fatal"] = True
        sys.exit(1)


def _is_below(pages: list[str], index: str) -> bool:
    return any(page.startswith(_pip("utils.misc").remove_auth_from_url(index).rstrip("/")) for page in pages)


def _run(job: dict[str, Any]) -> int:
    if "installed" in job:
        _see_as_installed(job["installed"])
        _override(job["overrides"], job["given"])
    if job.get("markers"):
        _resolve_for(job["markers"])
    search = _Search(job)
    try:
        return int(_pip("cli.main").main(job["arguments"]))
    finally:
        with open(job["notes"], "w", encoding="utf-8") as notes:
            json.dump({"failures": search.failures, "yanked": search.yanked}, notes)


def _print_login(url: str) -> int:
    """Print the user and password that pip's keyring has for a URL."""
    command = _pip("commands").create_command("download")
    options, _ = command.parse_args([])
    print(json.dumps(command._build_session(options).auth._get_new_credentials(url, allow_keyring=True)))
    return 0


def _print_configuration() -> int:
    """Print the files that pip would read, the settings that they amount to, and the index that it has built in."""
    configuration = _pip("configuration").Configuration(isolated=False)
    configuration.load()
    files = [file for _, some in configuration.iter_config_files() for file in some]
    keys = [key for _, values in configuration.items() for key in values]
    values = {key: configuration.get_value(key) for key in keys}
    print(json.dumps({"files": files, "values": values, "public_index": _pip("models.index").PyPI.simple_url}))
    return 0


def main() -> int:
    gc.set_threshold(100_000)  # an index page makes thousands of objects, and few of them are garbage
    job = json.load(sys.stdin)
    sys.prefix = job["prefix"] or sys.prefix  # where pip looks for the environment's own pip.conf
    _load_pip(job["pip"])
    if "login" in job:
        return _print_login(job["login"])
    if "configuration" in job:
        return _print_configuration()
    return _run(job)


if __name__ == "__main__":
    sys.exit(main())
