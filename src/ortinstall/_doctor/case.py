"""`Case` is the environment that doctor examines, and `Fault` is what one of its checks finds there."""

from collections.abc import Mapping
from pathlib import Path

from ortinstall._base.quoting import quoted
from ortinstall._base.record import record
from ortinstall._model.finding import Kind
from ortinstall._model.host import Gpu, Host
from ortinstall._model.matrix import Matrix
from ortinstall._model.plan import Setup
from ortinstall._model.request import Context
from ortinstall._model.target import Target
from ortinstall._packages.distributions import Distribution


@record
class Fault:
    """It becomes a `Finding` once its fix is known, which depends on whether a plan mends it."""

    kind: Kind
    message: str
    evidence: tuple[str, ...]
    by_hand: str = ""  # the fix where `--fix` cannot help
    mendable: bool = False  # worth asking the resolver
    needs_other_build: bool = False  # so a plan that keeps onnxruntime is no fix
    constraints: tuple[str, ...] = ()  # that a plan must meet
    reinstall: tuple[str, ...] = ()  # packages whose version is right and whose files are not
    distrusts_system: bool = False  # a library from outside the environment is at fault, so a plan must not reuse it


@record
class Case:
    context: Context
    target: Target
    environ: Mapping[str, str]
    distributions: tuple[Distribution, ...]
    setup: Setup | None  # what `apply` left

    @property
    def matrix(self) -> Matrix:
        return self.context.matrix

    @property
    def host(self) -> Host:
        """For what the target decides: platform, Python and packages."""
        return self.context.hosts[0]

    @property
    def gpus(self) -> tuple[Gpu, ...]:
        return tuple(dict.fromkeys(gpu for host in self.context.hosts for gpu in host.gpus))

    @property
    def chosen_provider(self) -> str | None:
        """The provider that was asked for, else the one that was set up."""
        if asked := self.matrix.chosen_provider(self.context.request.provider):
            return asked.name
        return self.setup.provider if self.setup else None

    def command(self, *words: str | Path) -> str:
        return quoted(list(map(str, words)), self.target.os)

    def reading(self, *words: str | Path) -> str:
        """A command of ours for this target and these hosts."""
        return self.command("ortinstall", *words, "--python", self.target.executable, *self.context.request.as_flags())

    def ortinstall(self, *words: str | Path) -> str:
        """Likewise, for one that changes the target."""
        command = self.reading(*words)
        return f"{command} --system" if self.target.kind in ("system", "conda-base") else command

    def pip(self, *words: str) -> str:
        return self.command("pip", "--python", self.target.executable, *words)

    def owner(self, file: Path) -> Distribution | None:
        """The package that installed a file."""
        for found in self.distributions:
            if file.is_relative_to(found.folder):
                entry = file.relative_to(found.folder).as_posix()
                if f"{entry}," in found.read("RECORD"):
                    return found
        return None
