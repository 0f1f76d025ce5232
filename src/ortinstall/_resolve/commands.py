"""The command that was given, as it reads after some remedies."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ortinstall._base.quoting import quoted
from ortinstall._base.redaction import redacted
from ortinstall._model.request import Request
from ortinstall._resolve.cluster import MachineKind
from ortinstall._resolve.remedy import Remedy


def to_run(request: Request, kinds: Sequence[MachineKind], remedies: Sequence[Remedy]) -> str:
    """A sentence with the commands to copy. Empty where hosts were given as objects, which no command can name."""
    if not request.typed or not all(isinstance(host, Path) for host in request.typed.hosts):
        return ""
    typed = Request(**vars(request.typed))
    leaving = {place for kind in kinds for place in kind.places if not all(one.on_host(kind.host) for one in remedies)}
    typed = replace(typed, hosts=[host for place, host in enumerate(typed.hosts) if place not in leaving])
    for remedy in remedies:
        typed = remedy.on_request(typed)
    python = ["--python", str(typed.python)] if typed.python else []
    command = ["ortinstall", *request.command, *map(redacted, typed.requirements), *typed.as_flags(), *python]
    commands = [*(remedy.first for remedy in remedies if remedy.first), command]
    start = "Then run" if any(remedy.is_by_hand for remedy in remedies) else "Run"
    return f" {start} " + ", then ".join(f"`{quoted(words, kinds[0].host.os)}`" for words in commands)
