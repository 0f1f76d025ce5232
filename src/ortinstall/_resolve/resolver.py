"""The resolver's entry points."""

from collections.abc import Sequence
from dataclasses import replace

from ortinstall._base.errors import NoFitError
from ortinstall._base.wording import listed
from ortinstall._model.host import Host
from ortinstall._model.matrix import Matrix
from ortinstall._model.plan import Pin, Plan, Setup
from ortinstall._model.request import Context, Request
from ortinstall._resolve import cluster, gpu_choice, nvidia_libraries, torch_choice
from ortinstall._resolve.build_plan import build_plan, with_source
from ortinstall._resolve.decide import decide
from ortinstall._resolve.gaps import Gap, gaps
from ortinstall._resolve.library_needs import LibraryNeeds
from ortinstall._resolve.limits import collect_limits
from ortinstall._resolve.refusal_text import describe
from ortinstall._resolve.relax import relax
from ortinstall._resolve.situation import Situation
from ortinstall._resolve.ways_out import python_for_the_gpu, ways_out
from ortinstall._rules import nvidia_rules
from ortinstall._rules.nvidia_rules import oldest_runtime


def resolve(matrix: Matrix, hosts: Sequence[Host], request: Request, *, find_ways_out: bool = True) -> Plan:
    """One plan that fits all the hosts, or NoFitError. Finding the ways out of one takes many more searches."""
    attempt = Attempt(matrix, hosts, request)
    remarks = []
    if find_ways_out and (lacking := attempt.gaps()):
        remarks = [
            f"The matrix may lack a release of {listed(map(str, lacking))}. `ortinstall resolve` stays offline; "
            "`apply`, `download` and `export` look for one on the index, and remember it."
        ]
    attempt.relax_if_asked()
    if attempt.best is None:
        raise attempt.refusal(remarks, find_ways_out)
    return attempt.plan(remarks, find_ways_out)


def make_plan(context: Context) -> Plan:
    return resolve(context.matrix, context.hosts, context.request)


class Attempt:
    """A decision, which a caller with a network can try to improve on before it takes the plan or the refusal."""

    def __init__(self, matrix: Matrix, hosts: Sequence[Host], request: Request) -> None:
        self._matrix, self._request, self._is_cluster = matrix, request, len(hosts) > 1
        self._kinds = cluster.kinds([gpu_choice.identified(matrix, host) for host in hosts])
        self._machines = [kind.host for kind in self._kinds]
        self._decision = decide(matrix, self._machines, request)
        self.best = self._decision.search.best

    @classmethod
    def of(cls, context: Context) -> "Attempt":
        return cls(context.matrix, context.hosts, context.request)

    def relax_if_asked(self) -> None:
        """It is a step of its own, since whatever else can give a plan comes first."""
        if self._request.relax:
            self._decision = relax(self._matrix, self._machines, self._request)
            self.best = self._decision.search.best

    @property
    def keeps_runtime(self) -> bool:
        return self._decision.search.keeps_runtime

    def gaps(self, from_nothing: bool = False) -> list[Gap]:
        return gaps(self._decision, from_nothing)

    def plan(self, notes: Sequence[str] = (), find_ways_out: bool = True) -> Plan:
        assert self.best
        other_python = python_for_the_gpu(self._kinds, self._decision) if find_ways_out else None
        all_notes = (*self._decision.notes, *filter(None, [other_python]), *notes)
        return build_plan(replace(self._decision, notes=all_notes), self.best, self._machines)

    def refusal(self, remarks: Sequence[str] = (), find_ways_out: bool = True) -> NoFitError:
        decision = self._decision
        if decision.host_groups:
            headline = "These hosts cannot share one environment."
        else:
            whom = "all of these hosts" if self._is_cluster else "this host"
            headline = f"No onnxruntime build with the {' or '.join(decision.providers)} provider fits {whom}."
        return NoFitError(
            headline,
            [*decision.conflicts(), *nvidia_rules.jetson_hints(self._matrix, self._machines[0]), *remarks],
            ways_out(self._kinds, decision) if find_ways_out else (),
        )


def libraries_for(matrix: Matrix, hosts: Sequence[Host], cuda: str, cudnn: str | None) -> tuple[tuple[Pin, ...], Setup]:
    """The NVIDIA libraries for a runtime that another package carries."""
    host, request = cluster.environment(hosts), Request()
    machines = tuple(
        gpu_choice.choose_gpus(matrix, gpu_choice.identified(matrix, kind.host), "cuda").host
        for kind in cluster.kinds(hosts)
    )
    situation = Situation(matrix, request, collect_limits(matrix, host, request), host, machines)
    needs = LibraryNeeds(cuda, oldest_runtime(matrix, cuda), cudnn)
    found = nvidia_libraries.choose(situation, needs, torch_choice.installed_torch(matrix, host))
    if found.obstacles:
        raise NoFitError("No NVIDIA libraries fit this runtime.", [describe(found.obstacles)])
    pins = tuple(with_source(matrix, pin) for pin in found.pins)
    return pins, Setup("cuda", folders=found.folders, libraries=found.files)
