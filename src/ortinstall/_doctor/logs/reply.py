"""Answers a pasted text with findings, the steps of the plan for its host, and what to ask or run next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO

from ortinstall._detect.host_file import host_document, read_host_file
from ortinstall._detect.pasted.assumptions import Assumption
from ortinstall._detect.pasted.description import Description, describe
from ortinstall._detect.pasted.text import Excerpt, read_text
from ortinstall._doctor.case import HostCase
from ortinstall._doctor.examine import Examination
from ortinstall._doctor.logs.background import cuda_background
from ortinstall._doctor.logs.errors import LoggedError, find_errors, without_symptoms
from ortinstall._doctor.logs.faults import EXAMINE_FOLDER, as_fault, deciding_fact, examine, refutes_the_system
from ortinstall._doctor.logs.steps import Steps
from ortinstall._doctor.repair import Repair, plan_repair
from ortinstall._matrix.load import load_matrix
from ortinstall._model.finding import Finding
from ortinstall._model.host import Host
from ortinstall._model.matrix import Matrix
from ortinstall._model.options import Options
from ortinstall._model.plan import Plan, Setup
from ortinstall._model.request import Context
from ortinstall._resolve.builds.gpu_choice import identified
from ortinstall._workflow.prepare import prepare

_TOO_LITTLE = "The right build depends on facts that the text does not give. `ortinstall doctor` finds them there."
_OF_THE_SYSTEM = ("glibc", "macos", "arch")
TUNE = "ortinstall tune -- python YOUR_PROGRAM"
WATCH = "ortinstall run --watch -- python YOUR_PROGRAM"
VERIFY = "ortinstall verify --model FILE"
_VERIFY_IN_PYTHON = f"{VERIFY} --benchmark (in a Python environment, after `ortinstall apply`)"
_COMMANDS = {"cost": TUNE, "answers": TUNE, "hang": WATCH}
_COMMANDS_ONCE_LOADED = {**_COMMANDS, "idle": WATCH, "crash": WATCH, "unknown": VERIFY}


@dataclass(frozen=True)
class Reply:
    context: Context  # with no host where the text says too little
    assumptions: tuple[Assumption, ...]  # those that bear on the answer, the weightiest first
    findings: tuple[Finding, ...]  # likeliest cause first
    harmless: tuple[Finding, ...]
    plan: Plan | None
    suggestion: str | None  # why the GPU has no plan, unless a finding's fix has said it
    notes: tuple[str, ...]  # of the plan, if its steps are given
    next_step: str | None  # the command that will find out, where there are no steps and no question

    @property
    def ask(self) -> str | None:
        """The command whose output would settle most."""
        return self.assumptions[0].command if self.assumptions else None

    def to_json(self) -> dict[str, object]:
        return {
            "schema": 1,
            "findings": [finding.to_json() for finding in self.findings],
            "harmless": [finding.to_json() for finding in self.harmless],
            "host": host_document(self.context.hosts[0]) if self.context.hosts else None,
            "plan": self.plan.to_json() if self.plan else None,
            "suggestion": self.suggestion,
            "ask": self.ask,
            "next": self.next_step,
        }


def reply_to(stream: BinaryIO, options: Options) -> Reply:
    """Answer the text in the stream. It is read once, and nothing is learned from this machine."""
    matrix, excerpt = load_matrix(options.matrix), Excerpt()
    logged = find_errors(excerpt.watch(read_text(stream)), matrix.signatures)
    given = [host if isinstance(host, Host) else read_host_file(host) for host in options.hosts]
    descriptions = [describe(excerpt, matrix, host) for host in given] or [describe(excerpt, matrix)]
    description = descriptions[0]
    context = prepare(replace(options, python=None, hosts=[one.host for one in descriptions]), is_offline=True)
    # Whoever chose a provider that serves any vendor's GPUs keeps it, even if it is not the usual one.
    own = description.provider
    case = HostCase(context, Setup(own) if own and not matrix.vendor_of(own) else None)
    asked = matrix.chosen_provider(options.provider)
    for error in logged:
        if asked and error.signature.provider == asked.name:
            error.harmless = False

    # The checks see only what the text states, so that an assumption never makes a fault.
    stated = replace(context, hosts=tuple(identified(matrix, one.stated) for one in descriptions))
    examinations, errors = examine(replace(case, context=stated), description, [e for e in logged if not e.harmless])
    if any(refutes_the_system(error, description, matrix) for error in errors):
        description = description.doubting(*_OF_THE_SYSTEM)
    of_facts = [fault for each in examinations for fault in each.faults]
    of_errors = [as_fault(error, description, matrix) for error in errors]
    examinations[0].faults += of_errors
    repair, steps = _advise(case, description, examinations, errors)
    # The command that gives Linux a torch for the GPU gives Windows one for the CPU.
    if steps and description.lacks("os") and any(pin.name == "torch" for pin in steps.plan.install):
        description = description.doubting("os")
        repair, steps = _too_little_to_repair(case, examinations), None
    # The faults in the facts are the causes of the errors that the same plan mends.
    place = next((place for place, fault in enumerate(of_errors) if repair.mends(fault)), len(of_errors))
    faults = dict.fromkeys([*of_errors[:place], *of_facts, *of_errors[place:]])
    findings = tuple(repair.finding(fault, steps.instructions() if steps else "") for fault in faults)

    is_about_the_setup = not faults or bool(of_facts) or any(error.signature.mended_by for error in errors)
    command = None if findings else _command_past_the_setup(description, matrix)
    may_suggest = is_about_the_setup and description.says_enough and not command
    suggestion = _suggestion(repair, steps, findings) if may_suggest else None
    harmless = [as_fault(error, description, matrix) for error in without_symptoms(e for e in logged if e.harmless)]
    has_steps = bool(suggestion) or any(map(repair.mends, faults))
    assumptions = _by_weight(description, errors) if is_about_the_setup and description.uses_pip else []
    if not has_steps and (faults or not description.says_enough):  # only a question is of use then
        assumptions = [one.as_question() for one in assumptions[:1] if one.is_doubtful and faults]
    notes = steps.plan.notes if steps and has_steps else ()
    # Every reply ends in steps, one question or one command.
    is_settled = has_steps or (findings and (assumptions or "ortinstall " in findings[0].fix))
    return Reply(
        context if description.says_enough else replace(context, hosts=()),
        tuple(assumptions),
        findings,
        tuple(Finding(fault.kind, fault.message, fault.by_hand, fault.evidence) for fault in harmless),
        steps.plan if steps and description.says_enough else None,
        suggestion,
        tuple(note for note in notes if note not in description.host.notes),
        None if is_settled else _next_step(description, matrix, command, findings, has_noise=bool(harmless)),
    )


def _advise(
    case: HostCase, description: Description, examinations: Sequence[Examination], errors: Sequence[LoggedError]
) -> tuple[Repair, Steps | None]:
    """The repair for the text's host, and the steps of its plan."""
    no_repair = _too_little_to_repair(case, examinations)
    if not _is_worth_a_plan(description, errors):
        return no_repair, None
    repair = plan_repair(case, examinations)
    provider = repair.plan.setup.provider if repair.plan else "cpu"
    # Only a provider that needs no CUDA or ROCm can be chosen without the doubtful fact, and only for a known system.
    doubts = [one.fact for one in description.assumptions if one.is_doubtful]
    if {"os", *_OF_THE_SYSTEM} & set(doubts) or (doubts and (provider == "cpu" or case.matrix.stack_of(provider))):
        return no_repair, None
    if repair.plan:
        steps = Steps(case.matrix, description, errors, repair.request, repair.plan)
        return replace(repair, plan=None) if steps.leaves_gpu_idle else repair, steps
    if not description.says_enough:
        return no_repair, None  # it would refuse only our own assumptions
    # An option is no way out for a reporter who does not have ortinstall.
    context = case.context.asking(allow_third_party=True)
    if plan := plan_repair(replace(case, context=context), examinations).plan:
        by_hand = Steps(case.matrix, description, errors, context.request, plan).by_hand()
        repair = replace(repair, refusal=f"{repair.refusal}\nTo take the third party's build by hand:\n{by_hand}")
    return repair, None


def _too_little_to_repair(case: HostCase, examinations: Sequence[Examination]) -> Repair:
    faults = (fault for each in examinations for fault in each.faults)
    return Repair(case, case.context.request, unserved=dict.fromkeys(faults, _TOO_LITTLE))


def _is_worth_a_plan(description: Description, errors: Sequence[LoggedError]) -> bool:
    """Whether the text shows a GPU to plan for, or someone who could install no wheel at all."""
    lacks_wheel = any(error.is_lack_of_a_wheel for error in errors)
    knows_device = description.host.gpus or description.provider or not description.lacks("gpus")
    # An error alone can show the system and the provider. That is enough for steps, though not for a promise.
    can_guess = description.provider and not description.lacks("os") and any(one.from_onnxruntime for one in errors)
    takes_a_wheel = description.uses_pip and not description.is_bundled
    return takes_a_wheel and bool((knows_device or lacks_wheel) if description.says_enough else can_guess)


def _suggestion(repair: Repair, steps: Steps | None, findings: Sequence[Finding]) -> str | None:
    """Why the GPU has no plan, unless a finding has said so."""
    idle = steps.instructions() if steps and steps.leaves_gpu_idle and steps.plan.install else ""
    suggestion = repair.refusal or idle
    return suggestion if suggestion and not any(suggestion in finding.fix for finding in findings) else None


def _by_weight(description: Description, errors: Sequence[LoggedError]) -> list[Assumption]:
    """The assumptions, with the one to ask about first. No build is chosen without the fact that it turns on."""
    deciding = deciding_fact(errors[0]) if errors else None
    if deciding and errors[0].signature.mended_by == "other-build":
        description = description.doubting(deciding)
    return sorted(description.assumptions, key=lambda one: (not one.is_doubtful, one.fact != deciding))


def _command_past_the_setup(description: Description, matrix: Matrix) -> str | None:
    """The command for a symptom that the installed files cannot explain."""
    provider, symptom = description.provider, description.symptom or ""
    # Only CUDA and ROCm have libraries that are likely to be missing, unless a program ships its own onnxruntime.
    is_whole = not matrix.stack_of(provider) if provider else description.host.os == "macos" and symptom == "idle"
    is_loaded = description.has_loaded or (is_whole and description.uses_pip)
    return (_COMMANDS_ONCE_LOADED if is_loaded else _COMMANDS).get(symptom)


def _next_step(
    description: Description, matrix: Matrix, command: str | None, findings: Sequence[Finding], has_noise: bool
) -> str | None:
    """The command that will find the cause, or confirm the one that was found."""
    if findings and findings[0].kind == "index":
        return None  # no command of ours examines the network
    is_vague = not description.symptom or (has_noise and description.symptom == "unknown")
    lead = "If that does not mend it" if findings else "If something is wrong" if is_vague else "To find out"
    if description.is_out_of_reach:
        return (
            f"ortinstall cannot examine a phone or a browser. To try the model on a computer, run: {_VERIFY_IN_PYTHON}"
        )
    if findings and description.has_loaded:
        return f"{lead}, run: {VERIFY if description.uses_pip else _VERIFY_IN_PYTHON}"
    is_past_the_setup = not findings and _command_past_the_setup(replace(description, launcher="native"), matrix)
    native = _VERIFY_IN_PYTHON if is_past_the_setup else EXAMINE_FOLDER
    if description.uses_pip:
        usual = "ortinstall resolve" if description.symptom == "install" and not findings else "ortinstall doctor"
        otherwise = "" if description.shows_language else f"\nIf the program is not in Python, run: {native}"
        return f"{lead}, run: {command or usual}{otherwise}"
    needs = () if findings or command else cuda_background((), description.stated, matrix)
    return " ".join([*needs, f"{lead}, run: {native}"])
