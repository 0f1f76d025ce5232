"""Works out which other packages must be installed around the ones that the matrix decides."""

from collections.abc import Iterable, Mapping, Sequence

from ortinstall._base.errors import OperationError
from ortinstall._base.progress import Progress
from ortinstall._base.record import record
from ortinstall._base.threads import in_parallel
from ortinstall._fetch.finder import Candidate
from ortinstall._fetch.memory import Choice
from ortinstall._fetch.offers import DependencyQuery, PlanOffers
from ortinstall._fetch.session import Session
from ortinstall._packages.requirements import Package, Requirement, reachable


@record
class Solution:
    needs: Sequence[tuple[str, Requirement]]  # all that follow from the roots, each with the package that has it
    additions: Sequence[Candidate]  # to install, besides the fixed packages


def resolve_dependencies(session: Session, query: DependencyQuery, *, for_files: bool = False) -> Solution:
    """With `for_files`, a remembered answer counts only if its files are at hand, since their URLs may have lapsed."""
    offers = PlanOffers(session, query)
    roots = [seen for need in query.roots if (seen := offers.as_seen(need, "", asked_by_user=True))]
    constraints = [need._replace(extras=()) for need in query.constraints if offers.is_open(need.name)]
    # The matrix limits numpy even for a build that does not declare it.
    if "numpy" in query.installed.packages and any(need.name == "numpy" for need in constraints):
        roots.append(Requirement("numpy"))
    constraints = [seen for need in constraints if (seen := offers.as_seen(need, "", asked_by_user=True))]
    packages = offers.packages({})
    if offers.are_met(roots, constraints, packages) and not any(offers.broken_by(packages)):
        return _solution(session, offers, [*query.roots, *roots], packages)
    limits = (list(map(str, query.roots)), list(map(str, constraints)), sorted(query.undecided))
    question = (limits, sorted(query.fixed.values()), sorted(query.vendors.items()), sorted(query.overrides.items()))

    def adopt(choice: Choice) -> Solution | None:
        if choice.installed != _installed_versions(query, choice.installed):
            return None
        if for_files and not all(in_parallel(session.downloader.has, choice.files)):
            return None
        recalled = PlanOffers(session, query)
        recalled.adopt(choice.files, choice.packages)
        packages = recalled.packages({package.name: package.version for package in choice.packages})
        if not recalled.are_met(roots, constraints, packages) or any(recalled.broken_by(packages)):
            return None
        return _solution(session, recalled, [*query.roots, *roots], packages)

    def ask() -> Solution:
        session.report(Progress("resolve", "Resolving dependencies"))
        kept: dict[Requirement, str] = {}
        packages = _solved(session, offers, roots, constraints, kept)
        # An installer minds only the packages that it is asked about. Whatever it would break becomes a constraint.
        while broken := {need: by for by, need in offers.broken_by(packages) if need not in kept}:
            kept |= broken
            packages = _solved(session, offers, [*roots, *(Requirement(need.name) for need in kept)], constraints, kept)
        solution = _solution(session, offers, [*query.roots, *roots, *kept], packages)
        if not kept and not any(need.url for _, need in solution.needs):  # else it holds only here, or only now
            described = [packages[file.name] for file in solution.additions]
            installed = _installed_versions(query, (need.name for _, need in solution.needs))
            session.memory.keep(question, Choice(solution.additions, described, installed))
        return solution

    if any(need.url for need in (*query.roots, *query.constraints)):
        return ask()
    return session.memory.answer(question, adopt, ask, "The dependencies' versions" if for_files else "")


def _solution(
    session: Session, offers: PlanOffers, roots: Sequence[Requirement], packages: Mapping[str, Package]
) -> Solution:
    needs = list(reachable(roots, packages, session.platform.markers))
    reached = dict.fromkeys(need.name for _, need in needs)
    return Solution(
        needs, [found for name in reached if name in packages and (found := offers.addition(packages[name]))]
    )


def _installed_versions(query: DependencyQuery, names: Iterable[str]) -> dict[str, str | None]:
    """Of those that the installer would keep if it can."""
    installed, decided = query.installed.packages, {*query.fixed, *query.undecided}
    return {name: installed[name].version if name in installed else None for name in names if name not in decided}


def _solved(
    session: Session,
    offers: PlanOffers,
    roots: Sequence[Requirement],
    constraints: Sequence[Requirement],
    kept: Mapping[Requirement, str],
) -> dict[str, Package]:
    from ortinstall._fetch.solver import UnsolvableError, solve  # its server is slow to import

    wanted, limits = [str(need) for need in roots], [str(need) for need in (*constraints, *kept)]
    try:
        versions = solve(
            session.sources.installer, offers, wanted, limits, offers.installed(), session.web.settings.pre
        )
    except UnsolvableError as conflict:
        if absent := offers.absence():
            raise absent from None
        reasons = [f"The installed {by} requires {need}." for need, by in kept.items()]
        text = "\n".join(f"  {line}" for line in [*str(conflict).splitlines(), *reasons, *offers.remarks()])
        raise OperationError(
            f"The requirements cannot all be met:\n{text}",
            "Loosen one of them, name the packages that may change as requirements, or use a new environment.",
        ) from None
    return offers.packages(versions)
