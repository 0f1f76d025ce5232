"""From a user's options to the matrix, the hosts and the request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ortinstall._base.errors import InputError
from ortinstall._base.own_install import own_words
from ortinstall._base.threads import spawn
from ortinstall._detect.host import with_target
from ortinstall._detect.host_file import read_host_file
from ortinstall._detect.target import find_target
from ortinstall._fetch.installers.pip_config import constraint_files
from ortinstall._fetch.installers.settings import as_url
from ortinstall._matrix.learned import with_learned
from ortinstall._matrix.load import load_matrix
from ortinstall._model.host import Host
from ortinstall._model.matrix import Matrix
from ortinstall._model.options import REMEMBERED, Options, refuse_url
from ortinstall._model.request import Context, LocalContext, Request, shared_fields
from ortinstall._packages.requirement_files import read_requirements
from ortinstall._packages.requirements import name_of
from ortinstall._packages.user_requirements import local_path, normalized
from ortinstall._rules import gpu_access
from ortinstall._setup.other_tools import with_installed_flavours
from ortinstall._workflow.remembered import chosen_provider, hosts_to_plan_for, read_choices, with_choices


def prepare(options: Options, *, is_offline: bool = False) -> Context:
    """Read all that a plan depends on. Host files without --python describe the environment too.

    Such a plan takes this machine's installer settings only if it is not `is_offline`, as that installer then runs.
    """
    if options.python or not options.hosts:
        return prepare_local(options)
    hosts = _given_hosts(options)
    matrix = _mirrored(_load(options.matrix), options.mirrors)
    return Context(matrix, tuple(hosts), _request(options, hosts, [] if is_offline else constraint_files(None)))


def prepare_local(options: Options) -> LocalContext:
    """Read all that a plan for an environment on this machine depends on, with the options that it remembers."""
    hosts, target = _given_hosts(options), find_target(options.python)
    saved = read_choices(target, options.forget)
    # A matrix that was only there while an image was built gives way to the usual one.
    folder = options.matrix or (Path(saved.matrix) if saved.matrix and Path(saved.matrix).exists() else None)
    asking_pip = spawn(constraint_files, target.prefix)  # on a first run, it starts while the matrix is validated
    matrix, constraints = with_installed_flavours(_load(folder), target), asking_pip.result()
    if hosts:
        hosts, described = with_target(hosts, target, matrix), True
    else:
        hosts, described = hosts_to_plan_for(saved, target, matrix)
    complete = replace(with_choices(options, saved, matrix), matrix=folder)
    provider = chosen_provider(saved, target, matrix, hosts)
    if options.provider == "auto" and _can_keep(provider, matrix, hosts):
        # With that in `forget`, a printed command that goes back to auto says so.
        complete = replace(complete, provider=provider, forget=(*options.forget, *["provider"] * (provider != "auto")))
    if complete.libs != options.libs:
        complete = replace(complete, forget=(*complete.forget, "libs"))
    notes = _on_remembered(options, complete, hosts if described and not options.hosts else ())
    request = _request(complete, hosts, constraints)
    request = replace(request, notes=(*notes, *request.notes), markers=target.markers)
    return LocalContext(_mirrored(matrix, complete.mirrors), tuple(hosts), request, described=described, target=target)


def _given_hosts(options: Options) -> list[Host]:
    _check_options(options)
    return [host if isinstance(host, Host) else read_host_file(host) for host in options.hosts]


def _check_options(options: Options) -> None:
    refuse_url(options.matrix, "--matrix")
    if not {*options.forget} <= {"all", *REMEMBERED}:
        raise InputError("--forget takes the name of an option.", f"Choose all or one of: {', '.join(REMEMBERED)}.")


def _load(folder: Path | None) -> Matrix:
    return with_learned(load_matrix(folder), folder)


def _can_keep(provider: str, matrix: Matrix, hosts: Sequence[Host]) -> bool:
    """Whether a remembered provider holds here. On another vendor's GPU, or in a container with none, auto decides."""
    vendors = {gpu.vendor for host in hosts for gpu in host.gpus}
    is_elsewhere = vendors or gpu_access.lack_gpus(hosts)
    return bool(matrix.provider(provider)) and (matrix.vendor_of(provider) in {None, *vendors} or not is_elsewhere)


def _on_remembered(given: Options, complete: Options, hosts: Sequence[Host]) -> tuple[str, ...]:
    """A note that names the options which this command did not get from its user."""
    added = {name: value for name, value in vars(complete).items() if value != getattr(given, name)}
    added["overrides"] = tuple(line for line in complete.overrides if line not in given.overrides)
    added["mirrors"] = tuple(line for line in complete.mirrors if line not in given.mirrors)
    words = [*Options(**{**added, "forget": ()}).as_flags(), *(f"--host {host.name or 'FILE'}" for host in hosts)]
    note = f"Kept from an earlier `apply`: {' '.join(words)}. `--forget NAME` drops one, and `--forget all` all."
    return (note,) if words else ()


def _request(options: Options, hosts: Sequence[Host], constraints: Sequence[str]) -> Request:
    """Read the options' files and the installer's `constraints`. One at a URL is left to the installer alone."""
    files = [local_path(url) for url in map(as_url, constraints) if url.startswith("file:")]
    read = read_requirements(options.requirements, options.requirement_files, options.editables, files)
    overrides = [*map(normalized, options.overrides)]
    overrides += [line for line in read.overrides if name_of(line) not in map(name_of, overrides)]
    hashes = {name: own for name, own in read.hashes.items() if name not in map(name_of, options.overrides)}
    request = replace(read, **shared_fields(options), hashes=hashes, options=options, command=own_words.get())
    request = replace(request, requirements=read.requirements, overrides=tuple(overrides))
    for host in hosts:
        if file := request.file_against(host.python):
            raise InputError(
                f"{file} is for Python {' or '.join(request.pythons[file])}, and this environment has {host.python}.",
                "Name another environment with --python, or correct `python` in the host file.",
            )
    return request


def _mirrored(matrix: Matrix, mirrors: Sequence[str]) -> Matrix:
    urls: Mapping[str, str] = dict(_mirror(text, matrix) for text in mirrors)
    indexes = tuple(replace(index, url=urls[index.name]) if index.name in urls else index for index in matrix.indexes)
    return replace(matrix, indexes=indexes)


def _mirror(text: str, matrix: Matrix) -> tuple[str, str]:
    name, _, url = text.partition("=")
    if matrix.index(name) is None:
        names = ", ".join(index.name for index in matrix.indexes)
        raise InputError("--mirror must start with the name of an index.", f"Write INDEX=URL with one of: {names}.")
    if url.startswith(("https://", "http://", "file:")):
        return name, url
    if url and Path(url).is_dir():
        return name, Path(url).resolve().as_uri()
    raise InputError(f"The mirror for {name} is neither a URL nor a folder.", f"Write --mirror {name}=https://...")
