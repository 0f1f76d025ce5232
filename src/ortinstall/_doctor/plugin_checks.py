"""Faults of a provider that comes as a plugin."""

from collections.abc import Iterator
from pathlib import Path

from ortinstall._base.versions import parse, satisfies
from ortinstall._base.wording import listed
from ortinstall._binary.cuda_use import LIBRARY_FILE
from ortinstall._doctor.case import Case, Fault
from ortinstall._doctor.runtimes import Runtime
from ortinstall._model.matrix import Plugin
from ortinstall._packages.distributions import by_name
from ortinstall._rules import nvidia_rules, platform_rules
from ortinstall._rules.nearest_row import nearest_row


def installed_plugins(case: Case, runtime: Runtime) -> list[Plugin]:
    """The row by which to judge each. Only the onnxruntime that Python imports takes them."""
    rows: dict[str, list[Plugin]] = {}
    for row in case.matrix.plugins if runtime.is_main else ():
        version = case.host.packages.get(row.name)
        if version and row.platform == case.host.platform and not case.matrix.is_flavour(row.name, version):
            rows.setdefault(row.name, []).append(row)
    return [nearest_row(own, case.host.packages[name]) for name, own in rows.items()]


def plugins_in_use(case: Case, runtime: Runtime, provider: str) -> list[Plugin]:
    """A build's own provider comes before a plugin, unless that was set up."""
    set_up = case.setup and case.setup.plugin
    rows = [row for row in installed_plugins(case, runtime) if row.provider == provider]
    return [row for row in rows if provider not in runtime.facts.providers or row.module == set_up]


def plugin_files(case: Case, plugin: Plugin) -> list[Path]:
    """The libraries that its module loads by itself, then the provider's."""
    folders, suffix = case.target.library_paths([plugin.module]), "dll" if case.target.os == "windows" else "so"
    folder = next(filter(Path.is_dir, folders), folders[0])
    own = [*folder.glob(f"*onnxruntime_providers_*.{suffix}")] or [*folder.glob(f"*{plugin.provider}*.{suffix}")]
    start = folder / "__init__.py"
    code = start.read_text(errors="replace") if start.is_file() else ""
    preloaded = [file for file in folder.glob("*.so.*") if f'"{file.name.partition(".so.")[0]}.so.' in code]
    return [*sorted(preloaded), *sorted(own)]


def absent_plugin_faults(case: Case, runtime: Runtime) -> Iterator[Fault]:
    module = case.setup.plugin if case.setup and runtime.is_main else None
    if case.setup and module and not any((site / module / "__init__.py").is_file() for site in case.target.import_path):
        message = f"The {case.setup.provider} provider was set up as a plugin, and its package is gone."
        names = tuple(row.name for row in installed_plugins(case, runtime) if row.module == module)
        yield Fault("missing-library", message, (f"there is no module {module}",), mendable=True, reinstall=names)


def plugin_faults(case: Case, runtime: Runtime, provider: str) -> Iterator[Fault]:
    plugins = plugins_in_use(case, runtime, provider)
    labels = [f"{row.name} {case.host.packages[row.name]}" for row in plugins]
    names = tuple(row.name for row in plugins)
    if len(plugins) > 1:
        message = f"{listed(labels)} are installed into one folder, and overwrite each other."
        yield Fault("package-conflict", message, (f"both hold {plugins[0].module}",), mendable=True, reinstall=names)
    elif plugins:
        yield from _fit_faults(case, plugins[0], labels[0])


def _fit_faults(case: Case, plugin: Plugin, label: str) -> Iterator[Fault]:
    build = case.host.onnxruntime
    if parse(case.host.packages[plugin.name]) < parse(plugin.version):
        message = f"{label} is older than the releases that ortinstall can register, which start at {plugin.version}."
        yield Fault("version-mismatch", message, (), mendable=True)
    elif build and not satisfies(build.version, plugin.onnxruntime):
        message = f"{label} needs onnxruntime{plugin.onnxruntime}, not {build.version}."
        yield Fault("version-mismatch", message, (), mendable=True, needs_other_build=True)
    package = by_name(case.distributions)[plugin.name]
    libraries = (entry.path for entry in package.record() if LIBRARY_FILE.fullmatch(entry.path))
    if lost := [path for path in libraries if not (package.folder / path).exists()]:
        message = f"{label} is listed as installed, but some of its libraries are gone."
        evidence = f"missing from {package.folder}: {listed(lost)}"
        yield Fault("missing-library", message, (evidence,), mendable=True, reinstall=(plugin.name,))
    for host in case.context.hosts:
        for known in platform_rules.faults(case.matrix, host, plugin, blocking=True):
            way_out = f"To see the ways out: {case.reading('resolve')}"
            yield Fault("gpu-unsupported", f"{label} {known.text}.", (known.evidence.source,), way_out)
        for obstacle in nvidia_rules.on_best_card(
            host, lambda one: nvidia_rules.plugin_obstacles(case.matrix, one, plugin)
        ):
            if obstacle.cause == "driver":
                by_hand = "Update the NVIDIA driver, and check with: nvidia-smi"
                yield Fault("driver", f"{label} does not fit: {obstacle.text}.", (), by_hand, mendable=True)
            else:
                by_hand = f"Take the GPU's usual provider: {case.ortinstall('apply')}"
                yield Fault("gpu-unsupported", f"{label} does not fit: {obstacle.text}.", (), by_hand)
