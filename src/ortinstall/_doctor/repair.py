"""The one plan that `--fix` carries out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ortinstall._apply.pending_work import runtime_pin
from ortinstall._base.errors import NoFitError
from ortinstall._doctor.case import Case, Fault
from ortinstall._doctor.examine import Examination
from ortinstall._doctor.gpu_checks import serves_any
from ortinstall._doctor.plugin_checks import plugins_in_use
from ortinstall._doctor.runtimes import Runtime
from ortinstall._model.host import Host
from ortinstall._model.matrix import FROM_ENVIRONMENT, INSTALLED, Build, CudaUser, Matrix, Platform
from ortinstall._model.plan import Plan, Setup
from ortinstall._model.request import Request
from ortinstall._resolve.decide import decide
from ortinstall._resolve.gpu_choice import identified
from ortinstall._resolve.resolver import libraries_for
from ortinstall._workflow.planning import plan_offline
from ortinstall._workflow.repairs import with_repairs

Refusals = dict[Runtime | None, NoFitError | None]  # those that no plan mends, and why if the resolver said


def plan_repair(case: Case, examinations: Sequence[Examination]) -> tuple[Plan | None, Refusals]:
    faults = [fault for examination in examinations for fault in examination.faults if fault.mendable]
    plan: Plan | None = None
    refusals: Refusals = {}
    hosts = [_trusted(host, faults) for host in case.context.hosts]
    matrix = _with_users_as_read(case, examinations)
    # Those that the resolver plans for come first, and the bundled runtimes are added to its plan.
    for examination in sorted(examinations, key=lambda one: (not one.is_main, not (one.runtime and one.runtime.user))):
        runtime = examination.runtime
        request = replace(case.context.request, provider=_provider(case, examination))
        context = replace(case.context, matrix=matrix, hosts=tuple(hosts), request=request)
        faulty = any(fault.mendable for fault in examination.faults)
        # A new setup must go on serving the bundled runtimes that the old one served.
        served = runtime and case.setup and set(runtime.modules) & set(case.setup.triggers)
        try:
            if faulty and examination.is_main and not _keeps_build(case, examination):
                plan = plan_offline(context)
            elif runtime and runtime.user:
                if faulty:
                    plan = plan or plan_offline(context)
                    _check_served(matrix, hosts, replace(request, provider=plan.setup.provider), runtime.user)
            elif runtime and examination.provider == "cuda" and runtime.facts.cuda and (faulty or (served and plan)):
                plan = _with_libraries(case, hosts, runtime, plan)
            elif faulty:
                refusals[runtime] = None
        except NoFitError as error:
            refusals[runtime] = error
    return plan and _adjusted(case, plan, faults), refusals


def _with_users_as_read(case: Case, examinations: Sequence[Examination]) -> Matrix:
    """The matrix with rows from the installed binaries of the packages to mend, and of those that the hook serves."""
    triggers = set(case.setup.triggers if case.setup else ())
    users = [(one.runtime.user, one.faults) for one in examinations if one.runtime and one.runtime.user]
    read = {(user.name, user.version): user for user, faults in users if faults or triggers.intersection(user.modules)}
    others = (row for row in case.matrix.cuda_users if (row.name, row.version) not in read)
    return replace(case.matrix, cuda_users=(*others, *read.values()))


def _check_served(matrix: Matrix, hosts: Sequence[Host], request: Request, user: CudaUser) -> None:
    if matrix.vendor_of(request.provider) != "nvidia":
        raise NoFitError(f"The plan is for the {request.provider} provider, and brings none of NVIDIA's libraries.")
    if shortfall := decide(matrix, [identified(matrix, host) for host in hosts], request).shortfalls().get(user.name):
        raise NoFitError(str(shortfall))


def _trusted(host: Host, faults: Sequence[Fault]) -> Host:
    if not any(fault.distrusts_system for fault in faults):
        return host
    kept = [found for found in host.installations if found.kind == "rocm" or found.origin in ("pip", "torch")]
    return replace(host, installations=tuple(kept))


def _keeps_build(case: Case, examination: Examination) -> bool:
    """With no GPU in sight the resolver would install the CPU wheel, which is no fix for a missing library."""
    of_the_package = any(
        fault.kind == "package-conflict" or fault.needs_other_build or fault.constraints for fault in examination.faults
    )
    return bool(case.matrix.vendor_of(examination.provider)) and not case.gpus and not of_the_package


def _provider(case: Case, examination: Examination) -> str:
    """A provider that was set up stays, unless the GPU or the build has changed under it."""
    chosen = case.chosen_provider
    runtime, examined = examination.runtime, examination.provider
    if chosen is None and runtime and case.matrix.vendor_of(examined) and plugins_in_use(case, runtime, examined):
        chosen = examined  # whoever installed a vendor's plugin chose it
    if case.context.request.provider != "auto" or chosen is None:
        return case.context.request.provider
    fits = serves_any(case, chosen) or (not case.matrix.vendor_of(chosen) and chosen == examination.provider)
    return chosen if fits else "auto"


def _with_libraries(case: Case, hosts: Sequence[Host], runtime: Runtime, plan: Plan | None) -> Plan:
    """The plan, or the present setup, with what a runtime needs that is not ours to replace."""
    cuda, cudnn = runtime.facts.cuda, runtime.facts.cudnn
    assert cuda
    other = plan.build if plan else None if runtime.is_main else case.host.onnxruntime
    if other and other.cuda and (other.cuda.partition(".")[0], other.cudnn) != (cuda, cudnn or other.cudnn):
        raise NoFitError(
            f"It needs CUDA {cuda} with cuDNN {cudnn}, "
            f"and {other.name} needs CUDA {other.cuda} with cuDNN {other.cudnn}.",
            ways_out=["Give each an environment of its own"],
        )
    pins, needs = libraries_for(case.matrix, hosts, runtime.code.toolkit or cuda, cudnn)
    if plan is None:
        build = Build(runtime.title, "", INSTALLED, cast(Platform, case.host.platform), (), (), FROM_ENVIRONMENT)
        plan = Plan("CUDAExecutionProvider", replace(build, cuda=cuda, cudnn=cudnn), (), _kept_setup(case, runtime))
    setup = replace(
        plan.setup,
        folders=_union(plan.setup.folders, needs.folders),
        libraries=_union(plan.setup.libraries, needs.libraries),
        triggers=_union(plan.setup.triggers, () if runtime.is_main else runtime.modules),
    )
    planned = {pin.name for pin in plan.packages}
    return replace(plan, packages=(*plan.packages, *(pin for pin in pins if pin.name not in planned)), setup=setup)


def _kept_setup(case: Case, runtime: Runtime) -> Setup:
    """What the importable onnxruntime has now, which a plan for another runtime must not take away."""
    build = case.host.onnxruntime
    if runtime.is_main or build is None:
        return Setup("cuda", triggers=case.setup.triggers if case.setup else ())
    return case.setup or Setup(next(iter(build.providers), "cpu"))


def _union(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))


def _adjusted(case: Case, plan: Plan, faults: Sequence[Fault]) -> Plan:
    """With what only the files showed, which the resolver cannot know."""
    plan = with_repairs(plan, case.target, frozenset(name for fault in faults for name in fault.reinstall))
    limits = [] if replaces_build(case, plan) else [limit for fault in faults for limit in fault.constraints]
    return replace(plan, constraints=_union(plan.constraints, limits))


def replaces_build(case: Case, plan: Plan) -> bool:
    pin = runtime_pin(plan, case.matrix)
    return bool(pin and not pin.in_place)
