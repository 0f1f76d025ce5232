"""The ways in which one model could run: each provider of the build, by itself and with each of its settings."""

from collections.abc import Collection, Iterator

from packaging.version import Version

from ortinstall._inside.sessions.choices import Candidate
from ortinstall._inside.sessions.recording import Facts
from ortinstall._inside.sessions.request import CPU
from ortinstall._model.matrix import Matrix, Provider, Tuning
from ortinstall._tune.workload import Workload


def candidates_for(
    workload: Workload, matrix: Matrix, plugins: Collection[str], on_a_gpu: Collection[str], any_precision: bool
) -> Iterator[Candidate]:
    """`plugins` and `on_a_gpu` name the providers that are installed as a plugin, and those that have a GPU here."""
    facts = workload.facts
    for row in matrix.providers if workload.calls and not workload.obstacle else ():
        if not _is_present(row, facts, plugins) or (workload.is_forked and "fork" not in row.safe_with):
            continue
        if not _is_as_asked(row, facts):
            yield Candidate(row.onnx_name, {}, {})
        for way in row.tuning:
            fits = way.plugin in (None, row.name in plugins) and Version(facts.version) >= Version(way.since or "0")
            is_wanted = (any_precision or not way.lowers_precision) and (row.name in on_a_gpu or not way.needs_gpu)
            if fits and is_wanted and not _is_set_by_the_app(way, row, facts):
                yield Candidate(
                    row.onnx_name, dict(way.options), dict(way.session), way.cache_option, way.lowers_precision
                )


def reaches_a_gpu(facts: Facts, matrix: Matrix, plugins: Collection[str], on_a_gpu: Collection[str]) -> bool:
    """Whether the build or a plugin has a provider for one of this machine's GPUs."""
    return any(row.name in on_a_gpu and _is_present(row, facts, plugins) for row in matrix.providers)


def _is_present(row: Provider, facts: Facts, plugins: Collection[str]) -> bool:
    return row.name in plugins or row.onnx_name in facts.installed


def _is_as_asked(row: Provider, facts: Facts) -> bool:
    """Whether the provider with no settings is what the app has already."""
    if row.onnx_name == CPU:
        return not facts.is_accelerated
    lacks_device = row.device_option and row.device_option not in facts.asked.get(row.onnx_name, ())
    return row.onnx_name == facts.provider and not lacks_device


def _is_set_by_the_app(way: Tuning, row: Provider, facts: Facts) -> bool:
    own = {*facts.asked.get(row.onnx_name, ()), *facts.own_options}
    return not own.isdisjoint([*way.options, *way.session, way.cache_option])
