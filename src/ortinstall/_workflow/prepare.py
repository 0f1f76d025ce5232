"""From a user's options to the matrix, the hosts and the request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ortinstall._base.errors import InputError
from ortinstall._base.invocation import own_words
from ortinstall._detect.host import detect_host, with_target
from ortinstall._detect.host_file import read_host_file
from ortinstall._detect.target import find_target
from ortinstall._matrix.learned import with_learned
from ortinstall._matrix.load import load_matrix
from ortinstall._model.host import Host
from ortinstall._model.matrix import Matrix
from ortinstall._model.options import Options
from ortinstall._model.request import Context, Request
from ortinstall._packages.requirement_files import read_requirements
from ortinstall._packages.requirements import name_of
from ortinstall._packages.user_requirements import normalized


def prepare(options: Options, *, needs_target: bool = False) -> Context:
    matrix = _mirrored(with_learned(load_matrix(options.matrix), options.matrix), options.mirrors)
    read = read_requirements(options.requirements, options.requirement_files, options.editables)
    overrides = [*map(normalized, options.overrides)]
    overrides += [line for line in read.overrides if name_of(line) not in map(name_of, overrides)]
    request = replace(read, **{**vars(options), "requirements": read.requirements, "overrides": tuple(overrides)})
    hashes = {name: own for name, own in read.hashes.items() if name not in map(name_of, options.overrides)}
    request = replace(request, hashes=hashes, typed=options, command=own_words.get())
    hosts = [host if isinstance(host, Host) else read_host_file(host) for host in options.hosts]
    target = None
    if needs_target or options.python or not hosts:
        target = find_target(options.python)
        request = replace(request, markers=target.markers)
        hosts = with_target(hosts, target, matrix) if hosts else [detect_host(target, matrix)]
    _check_python(request, hosts)
    return Context(matrix, tuple(hosts), request, target, described=bool(options.hosts))


def _check_python(request: Request, hosts: Sequence[Host]) -> None:
    for host in hosts:
        if file := request.file_against(host.python):
            raise InputError(
                f"{file} is for Python {' or '.join(request.pythons[file])}, and this environment has {host.python}.",
                "Name another environment with --python, or correct `python` in the host file.",
            )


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
