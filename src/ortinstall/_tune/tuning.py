"""The whole job: runs the command once, measures its models, and saves what they get."""

import shutil
import signal
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ortinstall._apply.signals import signals_interrupt
from ortinstall._base.errors import OperationError
from ortinstall._inside.sessions.choices import NOTES, SavedChoice
from ortinstall._launch.command import record_command
from ortinstall._model.plan import session_needs
from ortinstall._model.request import LocalContext
from ortinstall._rules.lookups import serves
from ortinstall._tune.candidates import candidates_for, reaches_a_gpu
from ortinstall._tune.contest import Rules, hold_contests
from ortinstall._tune.judging import Contest
from ortinstall._tune.recorded import read_workloads
from ortinstall._tune.saved import merged, own_cache, read_choices, save_choices
from ortinstall._tune.workload import Workload
from ortinstall._verify.trial import plan_trial


class Tuning:
    """One run of `tune`. `folder` is private, and lasts as long as this."""

    def __init__(self, context: LocalContext, folder: Path) -> None:
        self._context, self._folder = context, folder
        self._earlier = read_choices(context.target)
        self._trial = trial = plan_trial(context.target, context.matrix)
        self._setup = replace(trial.setup, sessions=session_needs(context.matrix, trial.setup.provider))
        matrix, target, gpus = context.matrix, context.target, context.hosts[0].gpus
        self._on_a_gpu = [row.name for row in matrix.providers if serves(matrix, row.name, gpus, target.os)]
        modules = {row.name: row.plugin_module for row in matrix.providers if row.plugin_module}
        self._plugins = [name for name in modules if any((at / modules[name]).is_dir() for at in target.import_path)]

    def record(self, arguments: Sequence[str], stdout_to_stderr: bool) -> list[Workload]:
        target = self._context.target
        with signals_interrupt():  # which brings our own handlers back afterwards
            ending = record_command(arguments, self._setup, target, self._folder, stdout_to_stderr)
        if ending.signals & {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
            raise KeyboardInterrupt
        if ending.code and signal.SIGINT not in ending.signals:
            how = f"exited with code {ending.code}" if ending.code > 0 else f"was ended by signal {-ending.code}"
            raise OperationError(f"The command {how}, so nothing was measured.", "Get it to run by itself first.")
        workloads = read_workloads(self._folder)
        if not any(workload.calls or workload.obstacle for workload in workloads):
            raise OperationError(
                f"The command ran no model with the onnxruntime package of {target.prefix}.",
                "Have it do some real work. If it uses another environment, name that with --python.",
            )
        return workloads

    def measure(self, workloads: Sequence[Workload], rules: Rules) -> list[Contest]:
        matrix, any_precision = self._context.matrix, rules.tolerance is not None
        fields = [
            (work, list(candidates_for(work, matrix, self._plugins, self._on_a_gpu, any_precision)))
            for work in workloads
        ]
        return hold_contests(fields, self._trial, self._folder, rules)

    def leaves_gpus_out(self, workload: Workload) -> bool:
        """Whether this machine has a GPU that some provider serves, and the build has none of those."""
        reaches = reaches_a_gpu(workload.facts, self._context.matrix, self._plugins, self._on_a_gpu)
        return bool(self._on_a_gpu) and not reaches

    def would_change_something(self, choices: Sequence[SavedChoice]) -> bool:
        """Whether a model moves, must be kept from the saved route, or has an earlier choice that this replaces."""
        replaces = len(merged(self._earlier, choices)) < len(self._earlier) + len(choices)
        return replaces or self._setup.route != "off" or any(choice.candidate for choice in choices)

    def save(self, choices: Sequence[SavedChoice]) -> None:
        target = self._context.target
        save_choices(target, self._context.matrix, self._setup, choices)
        for name in (NOTES, *(choice.cache_name for choice in choices)):
            with suppress(OSError):  # the first start makes what is missing
                shutil.copytree(self._folder / name, own_cache(target) / name, dirs_exist_ok=True)
