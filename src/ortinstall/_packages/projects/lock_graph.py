"""For locks that record markers on dependencies alone: under which markers each package is installed."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ortinstall._packages.projects.declared import all_of, any_of


class Edge(NamedTuple):
    package: int  # its place in the lock
    extras: tuple[str, ...] = ()
    marker: str = ""


def markers_by_package(roots: Iterable[Edge], edges: Callable[[int, str], Iterable[Edge]]) -> dict[int, str]:
    """`edges` gives the dependencies of a package's extra, and with "" its own. A package needs one whole path."""
    paths: dict[tuple[int, str], set[frozenset[str]]] = defaultdict(set)
    queue = deque((edge, frozenset[str]()) for edge in roots)
    while queue:
        edge, before = queue.popleft()
        path = before | {edge.marker} - {""}
        for extra in ("", *edge.extras):
            known = paths[edge.package, extra]
            if not any(other <= path for other in known):
                paths[edge.package, extra] = {other for other in known if not path <= other} | {path}
                queue += ((following, path) for following in edges(edge.package, extra))
    return {
        package: any_of(sorted(all_of(sorted(path)) for path in found))
        for (package, extra), found in sorted(paths.items())
        if not extra
    }
