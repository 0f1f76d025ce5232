"""From a target to findings, each with its fix."""

import os
from collections.abc import Sequence
from pathlib import Path

from ortinstall._activation.saved import read_setup
from ortinstall._apply.pending_work import find_work
from ortinstall._base.errors import InputError, NoFitError
from ortinstall._base.record import record
from ortinstall._doctor.case import Case, Fault
from ortinstall._doctor.examine import Examination, examine
from ortinstall._doctor.repair import plan_repair, replaces_build
from ortinstall._doctor.tree_view import tree_json
from ortinstall._model.finding import Finding
from ortinstall._model.options import ApplyOptions
from ortinstall._model.plan import Plan, Setup
from ortinstall._model.request import Context
from ortinstall._model.target import Target
from ortinstall._packages.distributions import read_distributions
from ortinstall._verify.check import SEE_DOCTOR
from ortinstall._verify.last_verdict import last_failure
from ortinstall._workflow.overlay import choose_overlay


@record
class Diagnosis:
    context: Context
    examinations: tuple[Examination, ...]
    findings: tuple[Finding, ...]  # likeliest cause first
    repair: Plan | None  # None if `--fix` can do nothing

    def to_json(self) -> dict[str, object]:
        return {
            "schema": 1,
            "findings": [finding.to_json() for finding in self.findings],
            "fixable": self.repair is not None,
            "runtimes": [
                {
                    "name": each.runtime.title,
                    "folder": str(each.runtime.folder),
                    "provider": each.provider,
                    "libraries": tree_json(each.tree.roots) if each.tree else [],
                }
                for each in self.examinations
                if each.runtime
            ],
        }


def diagnose(context: Context, path: Path | None = None) -> Diagnosis:
    """Examine the target's runtimes, or those at `path`."""
    context = choose_overlay(context)
    target = context.target
    assert target
    context.matrix.chosen_provider(context.request.provider)
    case = Case(context, target, dict(os.environ), read_distributions(target), _saved_setup(target))
    examinations = examine(case, path)
    plan, refusals = plan_repair(case, examinations)
    mended = _mended(case, plan, [each for each in examinations if each.runtime not in refusals]) if plan else []
    command = case.ortinstall("doctor", *([os.path.abspath(path)] if path else []), "--fix")
    findings = []
    for each in examinations:
        for fault in each.faults:
            fix = _fix(case, fault, command if fault in mended else "", refusals.get(each.runtime))
            findings.append(Finding(fault.kind, fault.message, fix, fault.evidence))
    findings = findings or ([] if path else _unexplained_failure(case))
    return Diagnosis(context, tuple(examinations), tuple(dict.fromkeys(findings)), plan if mended else None)


def _unexplained_failure(case: Case) -> list[Finding]:
    failure = last_failure(case.target, case.matrix)
    if failure is None or (failure.status == "no-device" and case.context.described):
        return []
    message = f"The last run of the test model on {failure.provider} ended {failure.status}, and no cause was found."
    verify, report = (
        case.command("ortinstall", "verify", "--python", case.target.executable),
        case.reading("doctor", "--report"),
    )
    fix = f"Run it again: {verify}\nIf it still fails, attach this to a bug report: {report}"
    return [
        Finding("cpu-fallback", message, fix, tuple(line for line in failure.detail.splitlines() if line != SEE_DOCTOR))
    ]


def _mended(case: Case, plan: Plan, examinations: Sequence[Examination]) -> list[Fault]:
    """The faults that the plan would mend. One that is already in place mends none."""
    work = find_work(case.target, case.matrix, plan, ApplyOptions())
    if not (work.install or work.remove or work.files or work.stale_files):
        return []
    faults = [fault for each in examinations for fault in each.faults if fault.mendable]
    return [fault for fault in faults if replaces_build(case, plan) or not fault.needs_other_build]


def _saved_setup(target: Target) -> Setup | None:
    try:
        return read_setup(target)
    except InputError:
        return None  # it is then found stale, and a fix writes it again


def _fix(case: Case, fault: Fault, command: str, refusal: NoFitError | None) -> str:
    if command:
        # Another build avoids an old driver, but the user may rather update it.
        return f"{command}\nOr: {fault.by_hand}" if fault.kind == "driver" else command
    if fault.by_hand:
        return fault.by_hand
    if refusal:
        return str(refusal)
    return f"No plan changes this. To see what was weighed: {case.reading('resolve', '--explain')}"
