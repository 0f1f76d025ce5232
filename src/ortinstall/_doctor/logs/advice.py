"""What a report is told to do: a plan's steps, or why nothing fits."""

from collections.abc import Sequence
from dataclasses import replace

from ortinstall._base.errors import NoFitError
from ortinstall._base.record import record
from ortinstall._detect.pasted.description import Description
from ortinstall._doctor.case import Fault
from ortinstall._doctor.logs.errors import LoggedError
from ortinstall._doctor.logs.planning import Repair, is_worth_a_plan, plan_repair
from ortinstall._doctor.logs.steps import apply_command, steps
from ortinstall._model.request import Context


@record
class Advice:
    text: str = ""
    notes: tuple[str, ...] = ()  # of the plan whose steps the text holds
    repair: Repair | None = None  # none where nothing fits


def advise(
    context: Context, description: Description, errors: Sequence[LoggedError], faults: Sequence[Fault]
) -> Advice:
    if not is_worth_a_plan(description, errors):
        return Advice()
    try:
        repair = plan_repair(context, description, errors, faults)
    except NoFitError as refusal:
        if not description.says_enough:
            return Advice()  # it would refuse only our own assumptions
        other = _with_third_parties(context, description, errors, faults)
        if not other:
            return Advice(str(refusal))
        return Advice(f"{refusal}\nTo take the third party's build by hand:\n{steps(other, errors)}", other.plan.notes)
    if description.says_enough:
        text = f"{steps(repair, errors)}\nOr let ortinstall do all that: {apply_command(repair)}"
    else:
        text = f"If the assumptions below hold, these steps do it:\n{steps(repair, errors)}"
    return Advice(text, repair.plan.notes, repair)


def _with_third_parties(
    context: Context, description: Description, errors: Sequence[LoggedError], faults: Sequence[Fault]
) -> Repair | None:
    """An option is no way out for a reporter who does not have ortinstall."""
    allowing = replace(context, request=replace(context.request, allow_third_party=True))
    try:
        return plan_repair(allowing, description, errors, faults)
    except NoFitError:
        return None
