"""The resolver's answer: what the environment should hold, and how it must be started."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ortinstall._base.redaction import redacted
from ortinstall._base.versions import major
from ortinstall._model.matrix import DEFAULT_INDEX, Build, Matrix

RouteChoice = Literal["off", "missing", "all"]
Overrides = Mapping[str, str | None]  # what follows the name in every requirement on a package; None drops those


@dataclass(frozen=True)
class Pin:
    """One package at one version from one index."""

    name: str
    version: str  # with its local label, as in 2.4.1+cu124
    index: str = DEFAULT_INDEX  # a name from the matrix
    source: str = DEFAULT_INDEX  # "pypi", else the URL of the index or of the wheel, with --mirror applied
    in_place: bool = False  # false also for the right version of the wrong or a damaged build
    reason: str = ""

    @property
    def is_wheel_url(self) -> bool:
        return self.source.endswith(".whl")

    def __str__(self) -> str:
        return f"{self.name}=={self.version}"


@dataclass(frozen=True)
class Variable:
    """A default: the user's own value wins. A leading `~/` means the home folder, and marks a folder to create."""

    name: str
    value: str
    reason: str


@dataclass(frozen=True)
class SessionNeeds:
    """What a running program must know of a provider's row, as it has no matrix. Names are onnxruntime's."""

    onnx_name: str
    accelerators: tuple[str, ...]  # every provider of the matrix but the CPU
    followed_by: tuple[str, ...] = ()
    session_options: tuple[tuple[str, str], ...] = ()
    device_option: str | None = None
    plugin_module: str | None = None  # used where the build lacks the provider and this is installed
    moving: Mapping[str, Any] | None = None  # the row's keys on moving sessions, as JSON; None in an older setup


def session_needs(matrix: Matrix, provider: str) -> SessionNeeds:
    accelerators = tuple(row.onnx_name for row in matrix.providers if row.name != "cpu")
    row = matrix.provider(provider)
    if row is None:
        return SessionNeeds(provider, accelerators, moving={})
    followers = tuple(follower.onnx_name for name in row.followed_by if (follower := matrix.provider(name)))
    ways = [{**asdict(way), "devices": list(way.devices)} for way in row.full_precision]
    for way in ways:
        del way["evidence"]
    moving = {
        "safe_with": list(row.safe_with),
        "takes_device_id": row.takes_device_id,
        "preferred_device": row.preferred_device,
        "full_precision": ways,
        "model_caches": list(row.model_caches),
    }
    options = tuple(row.session_options.items())
    return SessionNeeds(row.onnx_name, accelerators, followers, options, row.device_option, row.plugin_module, moving)


@dataclass(frozen=True)
class Setup:
    """What a process needs so that the provider loads."""

    provider: str  # the matrix's name, such as cuda
    variables: tuple[Variable, ...] = ()
    folders: tuple[str, ...] = ()  # for the loader's path: absolute, or relative to site-packages. Some may not exist.
    libraries: tuple[str, ...] = ()  # file names or glob patterns to load from those folders, in order
    import_first: tuple[str, ...] = ()  # modules to import before onnxruntime, if installed
    plugin: str | None = None  # the module of a plugin provider
    triggers: tuple[str, ...] = ()  # other modules that load these libraries, with or without onnxruntime
    sessions: SessionNeeds | None = None  # filled in when the setup is saved or used
    route: RouteChoice = "off"  # which sessions get the provider without asking for it
    hook: bool = False  # in a saved setup: `apply` wrote a start-up hook


def session_settings(setup: Setup, needs: SessionNeeds) -> dict[str, Any]:
    """What the code inside the user's program is told, as JSON. `_inside.sessions.provider.Settings` reads it."""
    return {
        "provider": needs.onnx_name,
        "followed_by": list(needs.followed_by),
        "session_options": dict(needs.session_options),
        "device_option": needs.device_option,
        "plugin_module": needs.plugin_module,
        "accelerators": list(needs.accelerators),
        "plugin": setup.plugin,
        "import_first": list(setup.import_first),
        "route": setup.route,
        **(needs.moving or {}),
    }


@dataclass(frozen=True)
class Rejection:
    build: str
    reason: str


@dataclass(frozen=True)
class Relaxation:
    name: str
    was: str  # a specifier
    now: str | None  # the planned version or a specifier; None for a package that is left out or left to torch
    by: tuple[str, ...]  # who asked for `was`

    def __str__(self) -> str:
        return f"{self.name}{self.was} to {self.now}" if self.now else self.name + self.was


@dataclass(frozen=True)
class Plan:
    """What an environment should hold, what must change for that, and why."""

    provider: str  # onnxruntime's name, such as CUDAExecutionProvider
    build: Build
    packages: tuple[Pin, ...]  # all that the matrix decides, in place or not; onnxruntime comes first
    setup: Setup
    remove: tuple[str, ...] = ()
    constraints: tuple[str, ...] = ()  # for the installer's choice of everything else, such as numpy<2
    requirements: tuple[str, ...] = ()  # the rest of the request, which the installer resolves
    notes: tuple[str, ...] = ()
    rejected: tuple[Rejection, ...] = ()  # newer builds, and why each lost
    overrides: Overrides = field(default_factory=dict)
    relaxed: tuple[Relaxation, ...] = ()

    @property
    def onnxruntime(self) -> Pin:
        return self.packages[0]

    @property
    def install(self) -> tuple[Pin, ...]:
        return tuple(pin for pin in self.packages if not pin.in_place)

    @property
    def env(self) -> dict[str, str]:
        return {variable.name: variable.value for variable in self.setup.variables}

    def to_json(self) -> dict[str, object]:
        """The document that `resolve --json` prints."""

        def entry(pin: Pin) -> dict[str, str]:
            return {"name": pin.name, "version": pin.version, "source": redacted(pin.source)}

        cuda = self.build.cuda and major(self.build.cuda)
        return {
            "schema": 1,
            "provider": self.provider,
            "onnxruntime": {**entry(self.onnxruntime), "cuda": cuda, "cudnn": self.build.cudnn},
            "install": [entry(pin) for pin in self.install],
            "remove": list(self.remove),
            "constraints": [redacted(line) for line in self.constraints],
            "requirements": [redacted(line) for line in self.requirements],
            "overrides": {name: text and redacted(text) for name, text in self.overrides.items()},
            "env": self.env,
            "library_folders": list(self.setup.folders),
            "reasons": {pin.name: pin.reason for pin in self.packages},
            "relaxed": [{"name": one.name, "was": one.was, "now": one.now} for one in self.relaxed],
            "notes": list(self.notes),
        }
