"""`ortinstall tune`."""

import math
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ortinstall._apply.signals import signals_interrupt
from ortinstall._apply.state import require_system_option
from ortinstall._base.errors import InputError
from ortinstall._base.quoting import quoted
from ortinstall._base.wording import counted
from ortinstall._cli.output import Json, confirm, heading, print_json, printing_to_stderr, say, show_target, table
from ortinstall._detect.target import find_target
from ortinstall._inside.sessions.choices import Candidate
from ortinstall._model.options import Options
from ortinstall._model.target import Target
from ortinstall._tune import saved
from ortinstall._tune.contest import Rules
from ortinstall._tune.judging import Contest, Entrant, described, speedups
from ortinstall._tune.recorded import delete_abandoned_folders, private_folder
from ortinstall._tune.tuning import Tuning
from ortinstall._workflow.prepare import prepare_local

# Everything from the command's name on is the command's, so `--` is optional.
CONTEXT_SETTINGS = {"allow_interspersed_args": False}


def command(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[--] COMMAND...", help="The app and its arguments.")
    ] = None,
    budget: Annotated[
        float, typer.Option("--budget", metavar="SECONDS", help="Stop measuring after this long, and decide.")
    ] = 300,
    tolerance: Annotated[
        float | None,
        typer.Option(
            "--tolerance", metavar="X", help="Accept floats that differ by this share of their range, and try FP16."
        ),
    ] = None,
    show: Annotated[bool, typer.Option("--show", help="List the saved choices, and whether each applies.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Delete the saved choices.")] = False,
    python: Path | None = None,
    matrix: Path | None = None,
    system: bool = False,
    yes: bool = False,
    dry_run: bool = False,
    as_json: Json = False,
) -> None:
    """Run your app once, find the fastest way to run each of its models with the same answers, and remember it.

    For a server or a GUI, use it for a while and then press Ctrl-C.

    \b
    Examples:
      ortinstall tune -- python app.py
      ortinstall tune --tolerance 0.01 --budget 600 -- python app.py
      ortinstall tune --show
    """
    if [bool(arguments), show, forget].count(True) != 1:
        raise InputError("tune takes one of a command, --show and --forget.", "Try `ortinstall tune -- python app.py`.")
    if not 0 < budget < math.inf:
        raise InputError(f"--budget cannot be {budget:g}.", "Give it a number of seconds above 0.")
    if tolerance is not None and not 0 <= tolerance < math.inf:
        raise InputError(f"--tolerance cannot be {tolerance:g}.", "Give a share of the outputs' range, such as 0.01.")
    delete_abandoned_folders()
    target = find_target(python)
    if not (show or dry_run):
        require_system_option(target, system)
    with printing_to_stderr(as_json):
        if arguments:
            options = Options(python=python, matrix=matrix, forget=("host",))  # only real GPUs count
            document = _tune(arguments, options, Rules(budget, tolerance, _progress), yes=yes, dry_run=dry_run)
        else:
            document = _show_choices(target) if show else _forget(target, dry_run)
    if as_json:
        print_json({"schema": 1, **document})


def _tune(arguments: Sequence[str], options: Options, rules: Rules, *, yes: bool, dry_run: bool) -> dict[str, object]:
    context = prepare_local(options)
    show_target(context.target, sys.stderr)
    can_save = yes or bool(sys.stdin and sys.stdin.isatty())
    if not (can_save or dry_run):
        _progress("There is no terminal to confirm on, so nothing will be saved. --yes saves without asking.")
    if sys.platform != "win32" and os.getloadavg()[0] > (os.cpu_count() or 1):
        _progress("This machine is busy. What is fastest now may not be when it is idle.")
    with signals_interrupt(), private_folder() as folder:
        tuning = Tuning(context, folder)
        workloads = tuning.record(arguments, stdout_to_stderr=sys.stdout is sys.stderr)
        calls = sum(workload.calls for workload in workloads)
        _progress(f"Recorded {counted(calls, 'call')} of {counted(len(workloads), 'model')}.")
        contests = tuning.measure(workloads, rules)
        _show_contests(contests)
        if tuning.leaves_gpus_out(workloads[0]):
            doctor = quoted(["ortinstall", "doctor", "--python", str(context.target.executable)], context.target.os)
            say(f"The {context.hosts[0].gpus[0]} was not tried, as this onnxruntime has no provider for it.")
            print(f"To find the build that has one, run: {doctor}")
        used = [contest for contest in contests if contest.reason != "not-run"]
        choices = [saved.choice_for(one.workload.facts, (one.winner or one.asked).candidate) for one in used]
        is_saved = False
        if not tuning.would_change_something(choices):
            say("Every model stays as the app asks, so there is nothing to save.")
        elif dry_run or not can_save or not (yes or confirm("Save these choices?")):
            say("This was a dry run. Nothing was saved." if dry_run else "Nothing was saved.")
        else:
            tuning.save(choices)
            is_saved = True
            say("Saved. Every start of this Python now uses them. `ortinstall undo` takes that back.")
    return {"saved": is_saved, "models": [contest.to_json() for contest in contests]}


def _progress(text: str) -> None:
    say(text, stream=sys.stderr)


def _show_contests(contests: Sequence[Contest]) -> None:
    heading("\nLoading and all calls")
    table([("model", "now", "best", "speed-up", "difference", "why"), *map(_row, contests)])
    print(flush=True)


def _row(contest: Contest) -> tuple[str, ...]:
    facts, winner = contest.workload.facts, contest.winner
    shown = winner or (contest.reason == "answers-differ" and contest.best("answers-differ")) or contest.asked
    ratios = speedups(winner, contest.asked) if winner else []
    return (
        facts.model,
        f"{_short(facts.provider)} {_seconds(contest.asked)}",
        f"{_short(winner.candidate.provider)} {_seconds(winner)}" if winner and winner.candidate else "the same",
        f"{contest.speedup(shown):.2f} ({min(ratios):.2f}-{max(ratios):.2f})" if ratios else "",
        _difference(shown.difference) if contest.reason in ("faster", "answers-differ", "not-repeatable") else "",
        _why(contest, shown),
    )


def _seconds(entrant: Entrant) -> str:
    return f"{entrant.typical.total_s:.2f} s" if entrant.typical else ""


def _difference(share: float | None) -> str:
    return "unequal" if share == math.inf else f"{share or 0:.2g}"


def _why(contest: Contest, shown: Entrant) -> str:
    name = _name(shown.candidate) if shown.candidate else ""
    asked = contest.workload.facts.provider
    others = {one.candidate.provider: one for one in contest.rivals if one.candidate and not one.candidate.shown}
    losses = [
        f". {_short(provider)} " + (f"failed: {one.failure}" if one.failure else f"took {_seconds(one)}")
        for provider, one in others.items()
        if provider != asked
    ]
    return {
        "faster": f"faster on {name}" if shown.candidate and shown.candidate.shown else "faster",
        "not-faster": "nothing is clearly faster" + "".join(losses),
        "answers-differ": f"{name} gives other answers in {shown.differs_in}",
        "not-repeatable": "it does not repeat its own answers",
        "not-movable": contest.obstacle,
        "not-run": "it was loaded, and never run",
        "out-of-time": "out of time; --budget allows more",
    }[contest.reason]


def _short(provider: str) -> str:
    return provider.removesuffix("ExecutionProvider")


def _name(candidate: Candidate) -> str:
    options = ", ".join(f"{name}={value}" for name, value in candidate.shown.items())
    return _short(candidate.provider) + (f" with {options}" if options else "")


def _show_choices(target: Target) -> dict[str, object]:
    show_target(target)
    choices = [(choice, saved.lapse_of(choice, target)) for choice in saved.read_choices(target)]
    rows = [
        (choice.model, _name(choice.candidate) if choice.candidate else "as asked", f"no: {lapse}" if lapse else "yes")
        for choice, lapse in choices
    ]
    if rows:
        table([("model", "gets", "applies"), *rows])
    else:
        say("No choices are saved. `ortinstall tune -- python app.py` makes them.")
    entries = [
        {"model": choice.model, **described(choice.candidate, choice.asked), "applies": not lapse, "detail": lapse}
        for choice, lapse in choices
    ]
    return {"choices": entries}


def _forget(target: Target, dry_run: bool) -> dict[str, object]:
    show_target(target)
    changed = bool(saved.present_files(target)) and not dry_run
    if changed:
        saved.forget_choices(target)
        say("The choices are deleted. `ortinstall undo` brings them back.")
    else:
        say("This was a dry run. Nothing was deleted." if dry_run else "No choices are saved.")
    return {"changed": changed}
