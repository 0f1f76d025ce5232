"""One `apply` under the lock: gather, stage, check, swap, check again, commit."""

import shutil
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ortinstall._apply import checks
from ortinstall._apply.journal import PackageChange, bystanders
from ortinstall._apply.later_changes import CHOICES_FILE
from ortinstall._apply.outcome import Outcome
from ortinstall._apply.ownership import conda_files, files_to_remove, in_the_way_of_runtime, name_losses
from ortinstall._apply.pending_work import Work, is_condas_build, runtime_pin, stand_in_changes
from ortinstall._apply.plan_moves import lay_out
from ortinstall._apply.shared_files import SharedFile, unsafely_shared
from ortinstall._apply.staging import Stage, separate
from ortinstall._apply.state import JOURNAL, KEPT, STARTED, State
from ortinstall._apply.verification import remember, verify_plan
from ortinstall._apply.wheel_layout import install_scheme
from ortinstall._base.errors import OperationError, OrtinstallError, VerificationError
from ortinstall._base.progress import Progress, Reporter
from ortinstall._base.tools import find_uv
from ortinstall._base.user_folders import cache_folder, cache_in
from ortinstall._base.wording import counted
from ortinstall._fetch.gather import gather
from ortinstall._fetch.storage.placing import ChangedInStoreError
from ortinstall._fetch.storage.stamps import changing_links
from ortinstall._fetch.storage.store import Unpacked
from ortinstall._fetch.storage.usage import DOWNLOADS, is_cache_writable, running
from ortinstall._fetch.wheel import Wheel
from ortinstall._model.matrix import STOCK
from ortinstall._model.options import ApplyOptions
from ortinstall._model.plan import Plan
from ortinstall._model.request import Context
from ortinstall._model.target import Target
from ortinstall._packages.distributions import Distribution, is_own, read_outdated
from ortinstall._packages.requirements import name_of
from ortinstall._setup.other_tools import other_tools_files
from ortinstall._setup.overlay import overlay_files
from ortinstall._verify.last_verdict import NOT_VERIFIED, memory_file


@dataclass(frozen=True)
class Transaction:
    context: Context
    target: Target
    plan: Plan
    work: Work
    options: ApplyOptions
    state: State
    report: Reporter
    choices: bytes  # what the environment remembers afterwards
    named: Collection[str]  # the packages whose lost edits were named before the question

    def run(self, unchanged: Outcome, refuse_if_changed: Callable[[], None]) -> Outcome:
        checks.check_writable(self.target)
        checks.check_foreign_copies(self.target, self.context.matrix, self.plan, self.work.installed, self.report)
        folder = self.state.new_change()
        (folder / STARTED).touch()
        is_shared = self._can_share()
        with nullcontext() if is_shared else self._own_cache(folder / "cache"), running():
            try:
                wheels, stage = self._gather_and_stage(folder, is_shared)
            except ChangedInStoreError as error:  # another environment wrote to the file that it has on loan
                self.report(Progress("note", f"{error.message} Its wheel is fetched again."))
                wheels, stage = self._gather_and_stage(folder, is_shared)
            with changing_links():
                self._separate_shared_files(folder, stage)
                packages = self._swap(folder, stage, refuse_if_changed)
        files = (*self.work.files, *self.work.stale_files)
        outcome = replace(unchanged, changed=True, packages=packages, files=files)
        return self._conclude(folder, outcome, [wheel.unpacked for wheel in wheels if wheel.unpacked])

    def _swap(self, folder: Path, stage: Stage, refuse_if_changed: Callable[[], None]) -> tuple[PackageChange, ...]:
        leaving = self._stage_stand_ins(stage)
        result = [*stage.distributions, *(found for found in self.work.installed if found not in leaving)]
        overlay = overlay_files(self.target, self.context.matrix, self.plan, result)
        checks_of_build = other_tools_files(self.target, self.plan, result, self.options, stage.locate)
        notes = {memory_file(self.target): NOT_VERIFIED, self.target.state_folder / CHOICES_FILE: self.choices}
        for path, data in {**self.work.files, **overlay, **checks_of_build, **notes}.items():
            stage.add_file(path, data)
        name_losses(self.work.installed, {found.name for found in leaving} - {*self.named}, self.target, self.report)
        refuse_if_changed()  # pip does not know our lock, and a download takes minutes

        remove = {*self._files_of(leaving, stage.distributions), *map(str, self.work.stale_files)}
        journal = lay_out(self.state.bounds, folder, KEPT, remove, stage.files)
        packages = package_changes(leaving, stage.distributions)
        staying = bystanders(found for found in self.work.installed if found not in leaving)
        self.state.begin(folder / JOURNAL, replace(journal, packages=packages, bystanders=staying))
        return packages

    def _can_share(self) -> bool:
        """Whether to use the user's cache, and not one that goes away with the staged files."""
        if self.options.no_cache:
            return False
        is_only_source = self.options.offline and not self.options.wheelhouse
        if is_only_source or not self.work.install or is_cache_writable():
            return True
        self.report(Progress("note", f"The cache {cache_folder()} cannot be written, so this run does without it."))
        return False

    def _own_cache(self, folder: Path) -> AbstractContextManager[None]:
        """Use a cache on the environment's disk, so that files are written once, and that goes with the change."""
        if self.options.no_cache and (learned := cache_folder() / DOWNLOADS).exists():  # fetched while planning
            shutil.move(learned, folder / DOWNLOADS)
        return cache_in(folder)

    def _gather_and_stage(self, folder: Path, is_shared: bool) -> tuple[Sequence[Wheel], Stage]:
        stage = Stage(folder, self.target, self.options.link_mode, is_shared)
        wheels: Sequence[Wheel] = ()
        if self.work.install:
            wheels = gather(self.context, self.plan, self.options, self.report, meanwhile=stage.copy_small_files)
        if wheels:
            self.report(Progress("install", f"Installing {counted(len(wheels), 'package')}"))
        with changing_links():
            stage.add_wheels((one, install_scheme(self.target, one.name, self._is_new_app(one))) for one in wheels)
            pin = runtime_pin(self.plan, self.context.matrix)
            for wheel, distribution in zip(wheels, stage.distributions, strict=True):
                if pin and wheel.name == pin.name:
                    binaries = stage.preview(distribution.folder / STOCK / "capi")
                    checks.check_build(binaries, wheel, self.plan, self.context.matrix)
        return wheels, stage

    def _separate_shared_files(self, folder: Path, stage: Stage) -> None:
        replaced = {*self.work.remove, *(found.name for found in stage.distributions)}
        staying = (file for file in self.work.shared if file.package not in replaced)
        for file in filter(SharedFile.is_altered, staying):
            written = f"{file.path} was written to, here or in an environment that shared it"
            self.report(Progress("note", f"{written}. Unless you meant that, reinstall {file.package}."))
        separate(self.work.shared, folder)

    def _is_new_app(self, wheel: Wheel) -> bool:
        is_asked_for = wheel.name in map(name_of, self.plan.requirements)
        return is_asked_for and not any(
            found.name == wheel.name and not is_own(found, self.target) for found in self.work.installed
        )

    def _stage_stand_ins(self, stage: Stage) -> list[Distribution]:
        """Stage the stand-ins that the new packages need, and return every installed distribution that must go."""
        arriving = {found.name for found in stage.distributions}
        leaving = [
            found
            for found in self.work.installed
            if found.name in arriving or (found.name in self.plan.remove and not found.is_stand_in)
        ]
        result = [*stage.distributions, *(found for found in self.work.installed if found not in leaving)]
        missing, stale = stand_in_changes(self.target, self.context.matrix, self.plan, result, self.options)
        for name, version in missing.items():
            stage.add_stand_in(name, version)
        return [found for found in (*leaving, *stale, *read_outdated(self.target)) if is_own(found, self.target)]

    def _files_of(self, leaving: Sequence[Distribution], arriving: Sequence[Distribution]) -> set[str]:
        flavours = self.context.matrix.flavour_names
        # conda keeps its record of numpy and the like, as it does when pip replaces them: its other packages need it.
        decided = {*flavours, *self.plan.remove, *(pin.name for pin in self.plan.packages)}
        more = list(conda_files([found for found in leaving if found.name in decided], self.target.prefix))
        if any(found.name in flavours and not found.is_stand_in for found in arriving):
            for kind in ("platlib", "purelib"):
                more += in_the_way_of_runtime(Path(install_scheme(self.target, STOCK)[kind], STOCK))
        staying = [found for found in self.work.installed if found not in leaving]
        return files_to_remove(leaving, staying, more, self.state.bounds)

    def _conclude(self, folder: Path, outcome: Outcome, wheels: Sequence[Unpacked]) -> Outcome:
        try:
            self._check_packages(outcome.packages, any(wheel.is_new for wheel in wheels))
            if not self.options.no_verify:
                verification = verify_plan(self.context, self.target, self.plan, self.options.timeout, self.report)
                remember(self.context, self.target, self.plan, verification, folder)
                outcome = replace(outcome, verification=verification)
        except OrtinstallError as error:
            for wheel in wheels:
                wheel.doubt()
            look = ", and `ortinstall doctor` looks for the cause" if isinstance(error, VerificationError) else ""
            if self.options.keep:
                self._commit(folder)
                error.details = {**outcome.to_json(), **error.details}
                aftermath = f"The new state was kept. `ortinstall undo` takes it back{look}."
            else:
                aftermath = f"Everything was put back. With --keep the new state stays{look}."
            error.hint = f"{error.hint}\n{aftermath}".lstrip()
            raise
        self._commit(folder)
        return outcome

    def _commit(self, folder: Path) -> None:
        self.state.commit(folder)
        with changing_links():
            self.state.forget_oldest()
            with suppress(OSError, OperationError):  # the change is done, and `undo` notices a write through a link
                separate(unsafely_shared(map(SharedFile, (folder / KEPT).glob("*")), self.target, self.options), folder)

    def _check_packages(self, changes: Sequence[PackageChange], has_new_wheels: bool) -> None:
        if changes:
            matrix = self.context.matrix
            has_none = self.options.no_stand_in or is_condas_build(runtime_pin(self.plan, matrix), self.work.installed)
            excused = matrix.flavour_names if has_none else frozenset()
            checks.check_conflicts(self.target, self.plan, self.work.installed, excused, self.report)
        # Starting pip takes longer than a whole second install, so it is asked only the first time.
        uses_uv = self.options.installer != "pip" and find_uv()
        if has_new_wheels and not (self.options.no_verify or self.target.overlay or uses_uv):
            checks.check_seen_by_pip(self.target, changes)


def package_changes(leaving: Iterable[Distribution], arriving: Iterable[Distribution]) -> tuple[PackageChange, ...]:
    old, new = ({found.name: found.version for found in group} for group in (leaving, arriving))
    return tuple(PackageChange(name, old.get(name), new.get(name)) for name in sorted({*old, *new}))
