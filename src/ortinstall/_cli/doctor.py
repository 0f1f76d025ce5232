"""`ortinstall doctor`."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ortinstall._base.errors import InputError, OrtinstallError
from ortinstall._cli.apply import run_plan
from ortinstall._cli.findings_view import show_findings, show_reply
from ortinstall._cli.output import Json, heading, pasted_input, print_json, printing_to_stderr, say, show_target, table
from ortinstall._detect.target import NoTargetError
from ortinstall._doctor.diagnosis import Diagnosis, diagnose, diagnose_program
from ortinstall._doctor.examine import Examination
from ortinstall._doctor.loader.view import detail, tree_rows
from ortinstall._doctor.logs.reply import TUNE, VERIFY, WATCH, Reply, reply_to
from ortinstall._doctor.report import markdown
from ortinstall._model.options import ApplyOptions, Options
from ortinstall._workflow.prepare import prepare_local

_PAST_THE_SETUP = (
    ("It fails on one model", VERIFY),
    ("It stays on the CPU, or hangs", WATCH),
    ("It is slow, or gives other answers", TUNE),
)


def command(
    *,
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="A library or folder. Default: every runtime in the target.")
    ] = None,
    log: Annotated[
        str | None, typer.Option("--log", metavar="FILE", help="Answer this log or bug report. - reads stdin.")
    ] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Mend what can be mended, as `apply` would.")] = False,
    report: Annotated[bool, typer.Option("--report", help="Print Markdown for a bug report.")] = False,
    show_all: Annotated[bool, typer.Option("--all", help="Show every finding, note and library.")] = False,
    options: Annotated[Options, "python hosts provider allow_fallback allow_third_party matrix mirrors forget"],
    how: Annotated[ApplyOptions, "installer offline wheelhouse keep no_verify timeout system yes dry_run"],
    as_json: Json = False,
) -> None:
    """Find why onnxruntime is not on the GPU, from its files or from a log.

    Nothing in the environment is imported. Any finding gives exit code 1.

    \b
    Examples:
      ortinstall doctor
      ortinstall doctor --fix
      ortinstall doctor path/to/libonnxruntime_providers_cuda.so
      python app.py 2>&1 | ortinstall doctor --log -
      ortinstall doctor --log issue.txt
      ortinstall doctor --report > report.md
    """
    if log is not None and (path or fix):
        raise InputError("--log reads only the log, so it goes with neither PATH nor --fix.", "Run them one by one.")
    is_for_reading = not (as_json or report)
    examinations: Sequence[Examination] = ()
    if log is not None:
        reply = _reply(log, options)
        context, findings, document = reply.context, reply.findings, reply.to_json()
        if is_for_reading:
            show_reply(reply, show_all)
    else:
        diagnosis = _diagnose(options, path, needs_environment=fix)
        with printing_to_stderr(not is_for_reading):
            if diagnosis.fix_command and not report:  # a report is for strangers, and a path holds the user's name
                show_target(diagnosis.context.target)
                if diagnosis.context.described and not options.hosts:
                    say("The GPU is that of an earlier --host. `--forget host` examines this machine alone.")
            if is_for_reading or fix:
                _show(diagnosis, show_all, is_fixing=fix, is_folder=bool(path))
            diagnosis, outcome = _fix(diagnosis, options, path, how, show_all) if fix else (diagnosis, None)
        context, examinations = diagnosis.context, diagnosis.examinations
        findings, document = diagnosis.findings, {**diagnosis.to_json(), **({"fix": outcome} if fix else {})}
    if report:
        document["report"] = markdown(context, findings, examinations)
    if as_json:
        print_json(document)
    elif report:
        print(document["report"])
    if findings:
        sys.exit(1)


def _reply(log: str, options: Options) -> Reply:
    if options.python:
        say("--log never looks at this machine, so --python is ignored. --host describes one.", stream=sys.stderr)
    with pasted_input(log, "--log") as stream:
        return reply_to(stream, options)


def _diagnose(options: Options, path: Path | None, needs_environment: bool = True) -> Diagnosis:
    try:
        return diagnose(prepare_local(options), path)
    except NoTargetError:
        if needs_environment or not path:
            raise
        return diagnose_program(prepare_local(replace(options, python=Path(sys.executable))), path)


def _fix(
    diagnosis: Diagnosis, options: Options, path: Path | None, how: ApplyOptions, show_all: bool
) -> tuple[Diagnosis, dict[str, object] | None]:
    """Carry out the repair. Returns the diagnosis afterwards, and what was done."""
    if diagnosis.repair is None:
        if diagnosis.findings:
            say("\n--fix can mend none of these. Nothing was changed.")
        return diagnosis, None
    try:
        outcome = run_plan(diagnosis.context, diagnosis.repair, how, with_plan=show_all)
    except OrtinstallError as error:
        error.details = diagnosis.to_json()
        raise
    if outcome.changed:
        diagnosis = _diagnose(options, path)
        heading("\nAfter the fix" if diagnosis.findings else "\nAfter the fix: No faults found.")
        show_findings(diagnosis.findings, show_all)
    return diagnosis, outcome.to_json()


def _show(diagnosis: Diagnosis, show_all: bool, is_fixing: bool, is_folder: bool) -> None:
    above_site = f"{diagnosis.context.target.site_packages.parent}{os.sep}"
    for each in diagnosis.examinations if show_all else ():
        if each.runtime:
            provider = f", {each.provider} provider" if each.runtime.facts.providers else ""
            heading(f"Libraries of {each.runtime.title}{provider}")
            say(f"in {each.runtime.folder}", "  ")
            rows = [
                (name, node.status, detail(node).replace(above_site, "") if node.parent or node.via else "")
                for name, node in tree_rows(each.tree.roots if each.tree else ())
            ]
            table(rows)
            print()
    if not diagnosis.findings:
        proof = " `ortinstall verify` runs a model to prove it." if diagnosis.fix_command else ""
        say(f"No faults found.{proof}")
        say("If a program still goes wrong, look at its model or its own code:")
        table(_PAST_THE_SETUP[:1] if is_folder else _PAST_THE_SETUP)
    show_findings(diagnosis.findings, show_all, running=diagnosis.fix_command if is_fixing else "")
