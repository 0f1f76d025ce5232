"""One change that a user could make when nothing fits."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

from ortinstall._base.versions import major_minor, numbers, too_old
from ortinstall._model.host import Host
from ortinstall._model.request import Request


class Effort(IntEnum):
    """The order in which ways out are offered."""

    RELAX = 0  # it finds the least change, also to a torch of another vendor
    PIN = 1
    OPTION = 2
    ENVIRONMENT = 3
    MACHINE = 4
    LOSS = 5  # the user gets something other than what was asked for


class Remedy(NamedTuple):
    text: str
    on_host: Callable[[Host], Host | None] = lambda host: host  # None drops it
    on_request: Callable[[Request], Request] = lambda request: request
    widest: bool = False  # of its family, it lets the most builds in; else that is the last
    effort: Effort = Effort.MACHINE
    first: tuple[str, ...] = ()  # a command to run before ortinstall's

    @property
    def is_by_hand(self) -> bool:
        """Whether it takes more than the commands that are printed with it."""
        return self.effort == Effort.MACHINE


def outwards(versions: Iterable[str], start: str) -> list[str]:
    """The last patch of each series: upwards from the one that is there, then downwards."""
    last_patches = {major_minor(version): version for version in sorted(versions, key=numbers)}.values()
    older = [version for version in last_patches if too_old(major_minor(version), major_minor(start))]
    return [version for version in last_patches if version not in older] + older[::-1]
