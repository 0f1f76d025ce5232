"""The plan for a reported machine, and which of the report's errors it mends."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from ortinstall._base.errors import NoFitError
from ortinstall._base.record import record
from ortinstall._base.versions import major
from ortinstall._detect.pasted.assumptions import Gap
from ortinstall._detect.pasted.description import Description
from ortinstall._doctor.case import Fault
from ortinstall._doctor.logs.errors import LoggedError
from ortinstall._doctor.logs.matrix_facts import is_among, nvidia_libraries
from ortinstall._model.finding import Kind
from ortinstall._model.host import TORCH_FAMILY, Host, InstalledRuntime
from ortinstall._model.matrix import STOCK, Matrix
from ortinstall._model.plan import Plan
from ortinstall._model.request import Context, Request
from ortinstall._packages.distributions import canonical
from ortinstall._resolve import installed_builds
from ortinstall._resolve.resolver import resolve
from ortinstall._rules import amd_rules
from ortinstall._rules.provider_rules import serves

# Another build mends an error of such a kind only if it was chosen by this fact.
_DECIDED_BY: dict[Kind, str] = {
    "gpu-unsupported": "gpus",
    "driver": "nvidia_driver",
    "abi": "glibc",
    "no-wheel": "python",
}


@record
class Repair:
    """A plan, with the report that it answers."""

    matrix: Matrix
    description: Description
    request: Request
    plan: Plan

    @property
    def leaves_gpu_idle(self) -> bool:
        wants_gpu = self.description.host.gpus and self.request.provider != "cpu"
        return bool(wants_gpu and self.plan.setup.provider == "cpu")

    @property
    def replaces_build(self) -> bool:
        return self.plan.build not in installed_builds.builds(self.matrix, self.description.host)

    @property
    def changes_provider(self) -> bool:
        """Whether the program asks for another provider than the plan's, and so would stay on the CPU."""
        row = self.matrix.chosen_provider(self.plan.setup.provider)
        return bool(row and row.name != "cpu" and self.description.provider not in (None, row.name, *row.followed_by))

    def installs(self, name: str) -> bool:
        return any(pin.name == name for pin in self.plan.install)

    def mends_fault(self, fault: Fault) -> bool:
        if not fault.mendable or not all(map(self.installs, fault.reinstall)):
            return False
        if fault.needs_other_build:
            return not self.leaves_gpu_idle and (self.replaces_build or self.installs("torch"))
        return bool(self.plan.install or self.plan.requirements)

    def mends_error(self, error: LoggedError) -> bool:
        signature, provider = error.signature, self.plan.setup.provider
        if self.leaves_gpu_idle or signature.provider not in (None, provider, self.matrix.stack_of(provider)):
            return False
        match signature.mended_by:
            case "reinstall":
                return not self.plan.onnxruntime.in_place
            case "gpu-build":
                return provider != "cpu" and not self.plan.onnxruntime.in_place
            case "torch":
                return self.installs("torch")
            case "other-build" if error.is_lack_of_a_wheel and self._is_for_other_systems(error):
                return True
            case "other-build":
                return not self.description.lacks(_DECIDED_BY.get(signature.kind, "")) and self._avoids(error)
            case "libraries":
                return self._supplies(error) or (self.replaces_build and self._does_without(error))
        return False

    def other_flavours(self, error: LoggedError) -> list[str]:
        """Those that the error names, and that the plan does without."""
        return sorted({*map(canonical, error.names)} & self.matrix.flavour_names - {self.plan.onnxruntime.name})

    def _is_for_other_systems(self, error: LoggedError) -> bool:
        """Then no Python would have got the flavours that it names."""
        at_hand = {row.name for row in self.matrix.builds if row.platform == self.description.host.platform}
        return bool(names := self.other_flavours(error)) and at_hand.isdisjoint(names)

    def _avoids(self, error: LoggedError) -> bool:
        if error.signature.kind == "gpu-unsupported":
            cudnns = {row.package for row in self.matrix.libraries if row.part == "cudnn"}
            replaces_cudnn = any(map(self.installs, cudnns & self.description.host.packages.keys()))
            is_new = amd_rules.OVERRIDE not in self.description.host.variables
            if replaces_cudnn or (amd_rules.OVERRIDE in self.plan.env and is_new):
                return True
        return error.from_onnxruntime and self.replaces_build

    def _supplies(self, error: LoggedError) -> bool:
        """Whether the plan puts all the missing libraries on the loader's path."""
        setup, names = self.plan.setup, error.names
        if self.matrix.stack_of(setup.provider) == "rocm":
            return False  # its libraries are the system's
        return bool(setup.folders) and (not setup.libraries or all(is_among(name, setup.libraries) for name in names))

    def _does_without(self, error: LoggedError) -> bool:
        """Whether the libraries were missed by the build that goes, and not by another package."""
        matrix, host, names = self.matrix, self.description.host, error.names
        if self.matrix.stack_of(self.plan.setup.provider) == "rocm":
            rocm = amd_rules.rocm(host)
            release = rocm and amd_rules.release(matrix, rocm.version)
            own = release.files if release else ()
            others = {file for row in matrix.rocm_releases for file in row.files if file not in own}
            return error.from_onnxruntime and not self.description.lacks("rocm") and others.issuperset(names)
        linked = {(major(row.cuda), row.cudnn) for row in installed_builds.builds(matrix, host) if row.cuda}
        rows = [row for name in names for row in nvidia_libraries(name, matrix)]
        is_linked = any(row.major == cudnn if row.major else row.cuda == cuda for row in rows for cuda, cudnn in linked)
        return error.from_onnxruntime or is_linked or (not linked and self.description.loaded == "cuda")


def is_worth_a_plan(description: Description, errors: Sequence[LoggedError]) -> bool:
    """With no sign of a GPU, a plan would be the CPU's. That helps only someone who could install no wheel at all."""
    lacks_wheel = any(error.is_lack_of_a_wheel for error in errors)
    knows_device = description.host.gpus or description.provider or not description.lacks("gpus")
    # An error alone can show the system and the provider. That is enough for steps, though not for a promise.
    can_guess = description.provider and not description.lacks("os") and any(one.from_onnxruntime for one in errors)
    return description.uses_pip and bool((knows_device or lacks_wheel) if description.says_enough else can_guess)


def deciding_first(gaps: Sequence[Gap], errors: Sequence[LoggedError]) -> tuple[Gap, ...]:
    """The gaps, led by the fact that the likeliest cause turns on."""
    fact = _DECIDED_BY.get(errors[0].signature.kind) if errors and errors[0].signature.mended_by else None
    return tuple(sorted(gaps, key=lambda gap: gap.fact != fact))


def plan_repair(
    context: Context, description: Description, errors: Sequence[LoggedError], faults: Sequence[Fault]
) -> Repair:
    """The plan that changes least. Raises NoFitError with the ways out of the first request."""
    mendings = {error.signature.mended_by for error in errors}
    hosts = [_distrusted(context.matrix, host, mendings) for host in context.hosts]
    request = replace(context.request, provider=_provider(context, description))
    must_change_torch = "torch" in mendings or any("torch" in fault.reinstall for fault in faults)
    requests = [replace(request, requirements=wanted) for wanted in _torches(description, must_change_torch)]
    for request in requests:
        try:
            plan = resolve(context.matrix, hosts, request, find_ways_out=False)
        except NoFitError:
            continue
        return Repair(context.matrix, description, request, plan)
    return Repair(context.matrix, description, requests[0], resolve(context.matrix, hosts, requests[0]))


def _provider(context: Context, description: Description) -> str:
    """Whoever chose a provider that can use their GPU keeps it, even if it is not the usual one."""
    matrix, host, own = context.matrix, description.host, description.provider
    if context.request.provider != "auto" or not own or matrix.vendor_of(own):
        return context.request.provider
    fits = serves(matrix, own, host.gpus, host.os) if host.gpus else description.lacks("gpus")
    return own if fits else "auto"


def _torches(description: Description, must_change: bool) -> Iterator[tuple[str, ...]]:
    """The requirements to try: torch as it is, then another build of its release, then any."""
    packages = description.host.packages
    if not must_change:
        yield ()
    # A text seldom names these, and an old one would break beside a new torch.
    companions = TORCH_FAMILY[1:] if description.gaps and packages.keys().isdisjoint(TORCH_FAMILY[1:]) else ()
    if release := packages.get("torch", "").partition("+")[0]:
        if release.replace(".", "").isdecimal():
            yield f"torch=={release}", *companions
        yield "torch", *companions
    elif must_change:
        yield "torch", *companions


def _distrusted(matrix: Matrix, host: Host, mendings: Set[str | None]) -> Host:
    """The host without what the errors belie: a whole onnxruntime, or a CUDA that the loader can find."""
    flavours = installed_builds.flavours(matrix, host)
    if mendings & {"reinstall", "gpu-build"} and flavours and not host.onnxruntime:
        host = replace(host, onnxruntime=InstalledRuntime(STOCK, host.packages[flavours[0]], intact=False))
    if "libraries" in mendings and not host.jetson:
        located = tuple(one for one in host.installations if one.folders or one.kind == "rocm")
        host = replace(host, installations=located)
    return host
