"""Runs inside the user's program: registers the plan's plugin, and moves and watches each `InferenceSession`.

`apply` and `tune` each copy this package into the environment, and `run` loads it from ortinstall's own folder.

    interceptor   decides where each new session is opened, from `request` (what was asked) and `safe_uses`
    opener        has onnxruntime make it
    provider      gives the arguments that reach one provider, with the help of `devices`
    proxy         stands in for a moved session, and hands it back with the `model_files` and `options` as they were
    guard         protects a provider from threads and forks
    observer      reports each session's `history` to `run`
    recording     keeps each model's calls for `tune`
    choices       finds what `tune` chose for a model, by its `identity`
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # under `run`, every Python start imports this file
if TYPE_CHECKING:
    from typing import Any

NAME = "_ortinstall_sessions"
ROUTES = ("off", "missing", "all")
ROUTE_VARIABLE = "ORTINSTALL_ROUTE"
RUN_VARIABLE = "_ORTINSTALL_RUN"  # what `run` asks of the programs below it, as JSON


def install() -> None:
    """Start when onnxruntime is imported, with or without the start-up hook. That then uses this copy too."""
    sys.modules[NAME] = sys.modules[__name__]
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != "onnxruntime":
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in later if hasattr(finder, "find_spec"))
        spec = next((spec for spec in specs if spec is not None), None)
        if spec is not None and hasattr(spec.loader, "exec_module"):
            sys.modules[NAME].follow(spec, None)  # under `run`, that is its copy
        return spec


def follow(spec: Any, saved: dict[str, Any] | None) -> None:
    """Start once the onnxruntime of this spec has been imported. `saved` is what `apply` set up, if anything."""
    execute = spec.loader.exec_module

    def exec_module(module: Any) -> None:
        execute(module)
        if module.__name__ == spec.name:  # some loaders serve many modules
            spec.loader.exec_module = execute
            _start(module, saved)

    spec.loader.exec_module = exec_module


def say(text: str) -> None:
    """Print to stderr. A program's filters could hide a `warnings.warn`, or turn it into an error."""
    try:
        sys.stderr.write(f"ortinstall: {text}\n")
        sys.stderr.flush()
    except (AttributeError, OSError, ValueError):  # the program has no stderr, or has closed it
        return


def _start(ort: Any, saved: dict[str, Any] | None) -> None:
    writes_none = sys.dont_write_bytecode
    sys.dont_write_bytecode |= os.path.basename(__path__[0]) == NAME  # a rollback of `apply` would leave a .pyc
    try:
        _wrap(ort, saved)
    except Exception as error:
        say(f"warning: This onnxruntime's sessions cannot be moved or watched: {error}")
    finally:
        sys.dont_write_bytecode = writes_none


def _wrap(ort: Any, saved: dict[str, Any] | None) -> None:
    import json

    from .choices import Choices
    from .interceptor import Interceptor, is_wrapped
    from .observer import Observer
    from .provider import Provider, Settings
    from .request import CPU

    if is_wrapped(ort):
        return
    run = json.loads(os.environ.get(RUN_VARIABLE) or "{}")
    # A command may start the Python of another environment, which has a plan of its own.
    is_target = run and os.path.realpath(run["prefix"]) == os.path.realpath(sys.prefix)
    choices = None if os.environ.get(ROUTE_VARIABLE) == "off" else Choices.of_this_environment(ort)
    planned = run["settings"] if run and (is_target or not saved) else saved
    if not (planned := planned or (choices and choices.saved.providers[CPU])):
        return
    settings = Settings.from_json(planned)
    route = os.environ.get(ROUTE_VARIABLE) or settings.route
    if route not in ROUTES:
        say(f"warning: {ROUTE_VARIABLE}={route} is ignored. Set it to one of: {', '.join(ROUTES)}.")
        route = settings.route
    provider = Provider(ort, settings)
    if settings.plugin or route != "off":
        provider.offer_plugin()
    if os.environ.get("ORTINSTALL_HOOK") == "debug":
        say(f"route {route}, to {provider.name}. {provider.plugin_fault}")
    wishes, recording = run.get("observe"), None
    observer = Observer(provider, wishes["folder"], wishes["watch"], wishes["strict"]) if wishes else None
    if is_target and run.get("record"):
        from .recording import Recording

        recording = Recording(provider, run["record"], run["began_ns"])
    if provider.is_plugin or route != "off" or observer or choices or recording:
        Interceptor(provider, route, observer, choices, recording).install()
