"""Joins a report's errors, its facts and any host files into one answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

from ortinstall._base.record import record
from ortinstall._detect.host_file import host_document, read_host_file
from ortinstall._detect.pasted.assumptions import Gap
from ortinstall._detect.pasted.decoding import read_text
from ortinstall._detect.pasted.description import Description, describe
from ortinstall._detect.pasted.excerpt import Excerpt
from ortinstall._doctor.case import Fault
from ortinstall._doctor.logs.advice import Advice, advise
from ortinstall._doctor.logs.errors import LoggedError, find_errors, without_symptoms
from ortinstall._doctor.logs.fact_checks import cuda_at_hand, fact_faults, opened_by, wrong_request, wrong_vendor
from ortinstall._doctor.logs.matrix_facts import background
from ortinstall._doctor.logs.planning import Repair, deciding_first
from ortinstall._matrix.load import load_matrix, load_signatures
from ortinstall._model.finding import Finding
from ortinstall._model.host import Host
from ortinstall._model.matrix import Matrix
from ortinstall._model.options import Options
from ortinstall._model.plan import Plan
from ortinstall._model.request import Context
from ortinstall._model.signature import NAME
from ortinstall._resolve import installed_builds
from ortinstall._workflow.prepare import prepare

_NO_PLAN = "Install a build that fits this machine. No plan is known to give one."


@record
class Reply:
    context: Context  # with no host where the text says too little
    gaps: tuple[Gap, ...]  # what the text does not give, the weightiest first
    findings: tuple[Finding, ...]  # likeliest cause first
    harmless: tuple[Finding, ...]
    plan: Plan | None
    suggestion: str | None  # the plan's steps, or why nothing fits, unless a finding's fix has said it
    notes: tuple[str, ...]  # of the plan
    assumed: tuple[str, ...]  # for the plan

    @property
    def ask(self) -> str | None:
        """The command whose output would settle most."""
        return self.gaps[0].command if self.gaps else None

    def to_json(self) -> dict[str, object]:
        return {
            "schema": 1,
            "findings": [finding.to_json() for finding in self.findings],
            "harmless": [finding.to_json() for finding in self.harmless],
            "host": host_document(self.context.hosts[0]) if self.context.hosts else None,
            "plan": self.plan.to_json() if self.plan else None,
            "suggestion": self.suggestion,
            "ask": self.ask,
        }


def reply_to(stream: BinaryIO, options: Options) -> Reply:
    """The stream is read once, and nothing is learned from this machine."""
    matrix = load_matrix(options.matrix)
    asked = row.name if (row := matrix.chosen_provider(options.provider)) else None
    given = [host if isinstance(host, Host) else read_host_file(host) for host in options.hosts]
    logged, excerpt = _read(stream, matrix)
    descriptions = [describe(excerpt, matrix, host) for host in given] or [describe(excerpt, matrix)]
    description = descriptions[0]
    context = prepare(replace(options, python=None, hosts=[one.host for one in descriptions]))

    # An error of the provider that was asked for is never harmless.
    logged = [
        replace(error, harmless=False) if asked and error.signature.provider == asked else error for error in logged
    ]
    harmless = without_symptoms(error for error in logged if error.harmless)
    faults = list(dict.fromkeys(fault for one in descriptions for fault in fact_faults(matrix, one, asked)))
    errors = without_symptoms((error for error in logged if not error.harmless), [fault.kind for fault in faults])
    errors, faults = _with_other_vendors_folded(errors, faults, description, matrix)

    advice = advise(context, description, errors, faults)
    findings = _findings(errors, faults, description, matrix, advice)
    is_given = bool(advice.text) and any(advice.text in finding.fix for finding in findings)
    is_shown = is_given or (bool(advice.text) and description.says_enough)
    repair = advice.repair if description.says_enough else None
    suggestion = advice.text if is_shown and not is_given and (not repair or _is_news(repair, findings)) else None
    notes = advice.notes if is_given or suggestion or (is_shown and findings and description.host.gpus) else ()
    gaps = deciding_first(description.gaps, errors)
    assumed = [gap.note for gap in description.gaps]
    return Reply(
        context if description.says_enough else replace(context, hosts=()),
        gaps if description.says_enough or (findings and description.provider) else (),
        findings,
        tuple(_finding(error, description, matrix) for error in harmless),
        repair.plan if repair else None,
        suggestion,
        tuple(note for note in notes if note not in assumed),
        tuple(assumed) if is_shown else (),
    )


def _read(stream: BinaryIO, matrix: Matrix) -> tuple[list[LoggedError], Excerpt]:
    signatures, excerpt = load_signatures(matrix), Excerpt()
    sought = [text for signature in signatures for text in (*signature.phrases, *signature.near)]
    return find_errors(excerpt.watch(read_text(stream, sought)), signatures), excerpt


def _with_other_vendors_folded(
    errors: list[LoggedError], faults: list[Fault], description: Description, matrix: Matrix
) -> tuple[list[LoggedError], list[Fault]]:
    """A build for another vendor's GPUs fails in many ways. Those errors are only evidence of that one fault."""
    present = {None, *(gpu.vendor for gpu in description.host.gpus)}
    foreign = [error for error in errors if matrix.vendor_of(error.signature.provider or "") not in present]
    wrong = wrong_vendor(matrix, description)
    if not wrong and any(error.from_onnxruntime for error in foreign) and (wrong := wrong_request(matrix, description)):
        faults = [wrong, *faults]
    if wrong not in faults:
        return errors, faults
    quotes = tuple(line for error in foreign for line in error.evidence)
    return (
        [error for error in errors if error not in foreign],
        [replace(fault, evidence=(*fault.evidence, *quotes)) if fault == wrong else fault for fault in faults],
    )


def _findings(
    errors: Sequence[LoggedError],
    faults: Sequence[Fault],
    description: Description,
    matrix: Matrix,
    advice: Advice,
) -> tuple[Finding, ...]:
    """The advice is the fix only for what it answers."""
    repair, text = advice.repair, advice.text

    def is_answered(error: LoggedError) -> bool:
        return repair.mends_error(error) if repair else bool(text) and error.is_lack_of_a_wheel

    def fix_of(fault: Fault) -> str:
        if repair and repair.mends_fault(fault):
            return f"{text}\nOr instead: {fault.by_hand}" if fault.kind == "driver" else text
        return fault.by_hand or (_NO_PLAN if repair or not text else text)

    of_errors = [_finding(error, description, matrix, text if is_answered(error) else "") for error in errors]
    of_facts = [Finding(fault.kind, fault.message, fix_of(fault), fault.evidence) for fault in faults]
    # The facts' faults are the causes of the errors that the same plan mends.
    place = next((place for place, error in enumerate(errors) if is_answered(error)), len(errors))
    return (*of_errors[:place], *of_facts, *of_errors[place:])


def _finding(error: LoggedError, description: Description, matrix: Matrix, advice: str = "") -> Finding:
    signature, host = error.signature, description.host
    is_sure = bool(advice) and description.says_enough
    sentences = [signature.message.replace(NAME, ", ".join(error.names))]
    if error.harmless and signature.harmless_with:
        sentences.append("That is harmless here: the next provider in the session's list takes over.")
    else:
        sentences += [background(name, matrix, with_releases=not is_sure) for name in error.names]
    if signature.mended_by == "libraries" and signature.provider == "cuda":
        sentences += [opened_by(matrix, host, error.names), cuda_at_hand(matrix, host)]
    by_hand = signature.fix if description.lacks("os") else signature.fix_on.get(host.os, signature.fix)
    fix = advice if is_sure else "\n".join(filter(None, (by_hand, advice)))
    return Finding(signature.kind, " ".join(dict.fromkeys(filter(None, sentences))), fix, error.evidence)


def _is_news(repair: Repair, findings: Sequence[Finding]) -> bool:
    """Whether a plan that mends nothing is still worth showing: no onnxruntime is known, or the GPU stays idle."""
    host = repair.description.host
    is_bare = not findings and host.gpus and not installed_builds.flavours(repair.matrix, host)
    return bool(is_bare or (repair.leaves_gpu_idle and repair.plan.install))
