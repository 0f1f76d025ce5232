"""Makes the plan for a command: offline, or with what `apply`, `download` and `export` can look up."""

from dataclasses import replace

from ortinstall._activation.saved import read_setup
from ortinstall._base.errors import InputError
from ortinstall._base.progress import Reporter
from ortinstall._model.matrix import MODEL_CACHES
from ortinstall._model.options import Sources
from ortinstall._model.plan import Plan
from ortinstall._model.request import Context
from ortinstall._resolve.resolver import make_plan
from ortinstall._rules import containers
from ortinstall._workflow.app_limits import with_app_limits
from ortinstall._workflow.learning import plan_beyond_matrix, with_rows_of_wheelhouse
from ortinstall._workflow.overlay import plan_around_lock


def plan_offline(context: Context) -> Plan:
    return plan_around_lock(context, lambda context: (context, make_plan(context)))[1]


def plan_online(
    context: Context, sources: Sources, report: Reporter, *, from_nothing: bool = False
) -> tuple[Context, Plan]:
    """The plan, and the context with all that was learned for it. With nothing to look up, it stays offline.

    `from_nothing` is for a plan that another environment will be made from.
    """
    context = with_app_limits(with_rows_of_wheelhouse(context, sources), sources, report)
    if from_nothing:
        return plan_beyond_matrix(context, sources, report, from_nothing)
    context, plan = plan_around_lock(context, lambda context: plan_beyond_matrix(context, sources, report))
    return context, _with_setup_for_absent_gpu(context, plan)


def _with_setup_for_absent_gpu(context: Context, plan: Plan) -> Plan:
    """A container that keeps its GPU build also keeps the way to that build's libraries, for its next start."""
    stays = plan.onnxruntime.in_place and context.request.provider == "auto" and containers.lack_gpus(context.hosts)
    try:
        saved = read_setup(context.target) if stays and context.target else None
    except InputError:
        saved = None  # it is written again
    if saved is None:
        return plan
    variables = tuple(one for one in saved.variables if one.name not in MODEL_CACHES)
    return replace(plan, setup=replace(saved, provider=plan.setup.provider, variables=variables))
