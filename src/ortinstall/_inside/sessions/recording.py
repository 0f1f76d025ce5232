"""Records each model's calls for `ortinstall tune`, in a private folder that all the command's processes share.

Each process writes three files for each model, and finishes every write at once, since it may be killed:

    NAME.events    lines of JSON: each load with its `Facts`, each sample, and what keeps the model from moving
    NAME.order     64-bit numbers: the header, then the shape and the size of each of the first calls
    NAME.samples   pickles: the names and inputs of a call, then its outputs
"""

from __future__ import annotations

import contextlib
import ctypes
import json
import math
import mmap
import operator
import os
import pickle
import shutil
import sys
import threading
import time
import zlib
from pathlib import Path
from typing import Any, Callable, NamedTuple, Optional

from .choices import NOTES, model_of, request_key
from .guard import Guard
from .history import History, Placement
from .identity import Content, content_of, machine_key
from .options import MethodCall
from .provider import Provider
from .proxy import BINDS_ON_A_DEVICE, BindingProxy, SessionProxy
from .request import CPU, accelerated_part

CALLS, BUSY_NS, FIRST_NS, LAST_NS, HEADER = range(5)
MOST_ORDERED_CALLS = 16_384
MOST_BYTES = 500_000_000
_SHARE_FOR_MODELS, _SHARE_FOR_LATER_SAMPLES = 0.4, 0.8  # the rest is for the first call of a model that comes late
_SAMPLES_PER_HALVING, _BYTES_PER_HALVING, _BYTES_FOR_NEW_SHAPES = 256, 32 << 20, 96 << 20
_FREE_NS, _SHARE_OF_TIME = 30_000_000, 0.06  # for taking samples
_MANY_SAMPLES, _SHARE_FOR_MORE = 32, 1 / 6  # beyond so many, a known shape gets only this share of that time
_PAGE, _QUICK_TO_COPY = 4096, 16 << 20
_SHAPE_OF_ARRAY = operator.attrgetter("shape")
_SCALARS = {int, float, bool, str}
_ON_A_DEVICE = "its data is on a device."
UnsafeRun = Callable[[Any, Any], Optional[str]]  # the reason, if a run's inputs or options forbid a move


class Facts(NamedTuple):
    """What it takes to open a session again as the program did, and to save a choice for it."""

    model: str
    caller: str
    path: str | None
    size: int
    digest: str
    copy: str | None  # the model in the recording's folder, if it was copied
    files: dict[str, Any]  # the stamps of the originals
    asked: dict[str, dict[str, Any]]
    request: str
    is_accelerated: bool  # it asks for an accelerator of this build
    provider: str  # that it got
    options: dict[str, Any]  # `Recipe.to_json`
    own_options: list[str]
    version: str
    installed: list[str]
    has_torch: bool
    machine: dict[str, str]
    obstacle: str  # why it may not be moved


class Recording:
    def __init__(self, provider: Provider, folder: str, began_ns: int = 0) -> None:
        self.provider, self.folder, self._began_ns = provider, Path(folder), began_ns
        self._room = self.folder / "room"
        self._tracks: dict[tuple[object, ...], Track] = {}

    def proxy(self, session: Any, history: History, recipe: Any, guard: Guard, unsafe_run: UnsafeRun) -> SessionProxy:
        return RecordingProxy(session._sess, guard, self, self.facts(session, history, recipe), unsafe_run)

    def facts(self, session: Any, history: History, recipe: Any) -> Facts:
        ort, build = self.provider.ort, self.provider.build()
        model, size = model_of(session)
        content = content_of(model, self.folder / NOTES)
        return Facts(
            history.model,
            history.caller,
            model if isinstance(model, str) else None,
            size,
            content.digest,
            None if history.obstacle else self._keep(model, content),
            content.files,
            history.request,
            request_key(history.request, build),
            bool(accelerated_part(history.request, build)),
            Placement(session._providers, {}).main_provider(build),
            {} if history.obstacle else recipe.to_json(),
            [] if history.obstacle else recipe.names(),
            ort.__version__,
            build.installed,
            "torch" in sys.modules,
            machine_key(ort.__path__[0], sys.prefix),
            history.obstacle,
        )

    def track(self, facts: Facts) -> Track:
        key = (os.getpid(), facts.digest, facts.request, json.dumps(facts.options, default=str))
        return self._tracks.get(key) or self._tracks.setdefault(key, Track(self, facts))

    def claim(self, size: int, share: float = 1.0) -> bool:
        """Take room, if that leaves the folder within this share of its limit. A byte of `room` stands for a page."""
        pages, most = size // _PAGE + 1, share * MOST_BYTES / _PAGE
        with private(self._room, "ab") as room:
            if room.tell() + pages > most:
                return False
            room.write(bytes(pages))
            room.flush()
            return bool(room.tell() <= most)  # another process may have come between

    def _keep(self, model: str | bytes, content: Content) -> str | None:
        """Copy the model, since the program may delete its files. Bytes have no other place, and may take more room."""
        if isinstance(model, bytes):
            name, base = "model.ort" if model[4:8] == b"ORTM" else "model.onnx", Path.cwd()
        else:
            name, base = os.path.basename(model), Path(model).parent
        main = self.folder / content.digest / name
        size = sum(stamp[0] for stamp in content.files.values()) + (len(model) if isinstance(model, bytes) else 0)
        is_older = isinstance(model, str) and all(max(times) < self._began_ns for _, *times in content.files.values())
        if is_older and size > _QUICK_TO_COPY:  # programs delete the files that they have made themselves
            return None
        if not main.exists():
            if not self.claim(size, _SHARE_FOR_LATER_SAMPLES if isinstance(model, bytes) else _SHARE_FOR_MODELS):
                return None
            main.parent.mkdir(exist_ok=True, mode=0o700)
            if isinstance(model, bytes):
                with private(main, "wb") as copy:
                    copy.write(model)
            for source in content.files:
                destination = main.parent / Path(source).relative_to(base)
                destination.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                with open(source, "rb") as original, private(destination, "wb") as copy:
                    shutil.copyfileobj(original, copy, 1 << 20)
        return str(main)


def private(path: Path | str, mode: str) -> Any:
    return open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))


class Shapes(NamedTuple):
    """Stands for the names and shapes of a call."""

    number: int
    size: int  # of its inputs, in bytes


class Track:
    """One process's calls of a model. The first are sampled, and ever fewer of the rest, while that is cheap."""

    def __init__(self, recording: Recording, facts: Facts) -> None:
        self.process = os.getpid()
        self._recording, self._base = recording, str(recording.folder / os.urandom(8).hex())
        self._lock, self._sampling = threading.Lock(), threading.Lock()  # counting never waits for a sample
        self._shapes: dict[object, Shapes] = {}
        self._samples = self._bytes = self._spent_ns = self._next_sample = 0
        self._calls = self._busy_ns = 0
        self._obstacles: set[str] = set()
        size = 8 * (HEADER + 2 * MOST_ORDERED_CALLS)
        if not recording.claim(size + 2 * _PAGE):
            raise OSError("The recording is full.")
        with private(self._base + ".order", "w+b") as file:
            file.write(bytes(size))
            file.flush()
            self._order = memoryview(mmap.mmap(file.fileno(), size)).cast("q")  # a call then costs no system call
        self.note(facts=facts._asdict())

    def note(self, **event: object) -> None:
        with private(self._base + ".events", "ab") as file:
            file.write(json.dumps(event, default=str).encode() + b"\n")

    def note_load(self) -> None:
        self.note(load=self._calls)

    def note_obstacle(self, reason: str) -> None:
        if reason not in self._obstacles:
            self._obstacles.add(reason)
            with contextlib.suppress(OSError):
                self.note(obstacle=reason)

    def repeat_of(self, names: Any, feed: Any) -> Shapes | None:
        """The shapes of a call that only needs counting: of arrays like an earlier call's, and not to be sampled."""
        if self._calls >= self._next_sample or self.process != os.getpid():
            return None
        try:
            return self._shapes.get((*names, *feed, *map(_SHAPE_OF_ARRAY, feed.values())))
        except Exception:
            return None

    def begin(self, names: Any, feed: dict[str, Any]) -> tuple[Shapes, bytes | None]:
        """A call's shapes, and its inputs if it is to be sampled. A run may write over those."""
        signature = (*names, *feed, *map(_shape, feed.values()))
        is_due = self._calls >= self._next_sample
        if signature not in self._shapes:
            size = sum(getattr(value, "nbytes", 8 * math.prod(_shape(value))) for value in feed.values())
            self._shapes[signature] = Shapes(zlib.crc32(repr(signature).encode()), size)
            is_due |= self._bytes < _BYTES_FOR_NEW_SHAPES and self._spent_ns <= self._allowance_ns()
        shapes = self._shapes[signature]
        if not is_due or shapes.size > MOST_BYTES:
            return shapes, None
        start = time.thread_time_ns()
        inputs = _pickled((list(names), feed))
        self._spent_ns += time.thread_time_ns() - start
        return shapes, inputs

    def _allowance_ns(self) -> float:
        return _FREE_NS + _SHARE_OF_TIME * self._busy_ns

    def count(self, shapes: Shapes, start: int) -> int:
        """Enter a call that has just ended, and return its number."""
        order, now = self._order, time.time_ns()
        with self._lock:
            number = self._calls
            if number < MOST_ORDERED_CALLS:
                order[HEADER + 2 * number], order[HEADER + 2 * number + 1] = shapes.number, shapes.size
            if not number:
                order[FIRST_NS] = start
            order[CALLS] = self._calls = number + 1
            order[BUSY_NS] = self._busy_ns = self._busy_ns + now - start
            order[LAST_NS] = now
        return number

    def end(self, call: tuple[Shapes, bytes | None], start: int, outputs: Callable[[], Any]) -> None:
        shapes, inputs = call
        number = self.count(shapes, start)
        if inputs:
            with self._sampling:
                start = time.thread_time_ns()
                self._keep(number, shapes, inputs, _pickled(outputs()))
                self._spent_ns += time.thread_time_ns() - start
                self._next_sample = number + self._calls_to_next_sample()

    def _calls_to_next_sample(self) -> int:
        """Ever more as the samples pile up, and at least as many as earn back the time that these have overdrawn."""
        thinned = 1 << (self._samples // _SAMPLES_PER_HALVING + self._bytes // _BYTES_PER_HALVING)
        overdrawn = self._spent_ns / (1 if self._samples < _MANY_SAMPLES else _SHARE_FOR_MORE) - self._allowance_ns()
        earned_by_call = _SHARE_OF_TIME * self._busy_ns / self._calls
        return max(thinned, int(overdrawn / max(earned_by_call, 1e-3)))

    def _keep(self, number: int, shapes: Shapes, inputs: bytes, outputs: bytes) -> None:
        if self._recording.claim(len(inputs) + len(outputs) + 100, _SHARE_FOR_LATER_SAMPLES if self._samples else 1):
            with private(self._base + ".samples", "ab") as file:
                offset = file.tell()
                file.writelines([inputs, outputs])
            self.note(sample=[number, *shapes, offset])
        self._samples, self._bytes = self._samples + 1, self._bytes + len(inputs) + len(outputs)


def _shape(value: Any) -> tuple[int, ...]:
    """Of an array, or of the nested lists that stand for one."""
    if isinstance(value, (list, tuple)) and value:
        return (len(value), *_shape(value[0]))
    return getattr(value, "shape", ())


def _pickled(value: Any) -> bytes:
    return pickle.dumps(_plain(value), protocol=5)


def _plain(value: Any) -> Any:
    """The value without the program's own classes, which a replay could not import."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(value) if _SCALARS.issuperset(map(type, value)) else [_plain(item) for item in value]
    return sys.modules["numpy"].asarray(value) if hasattr(value, "__array__") else value


class RecordingProxy(SessionProxy):
    """A native session as the program asked for it. No failure of the recording reaches the program."""

    def __init__(self, native: Any, guard: Guard, recording: Recording, facts: Facts, unsafe_run: UnsafeRun) -> None:
        super().__init__(native, guard, None, lambda _: None)
        self._recording, self._facts, self._unsafe_run = recording, facts, unsafe_run
        self._track = recording.track(facts)
        self._track.note_load()

    def run(self, names: Any, feed: Any, run_options: Any) -> Any:
        # A stream makes thousands of calls of a tenth of a millisecond, so these take a short cut.
        track = self._track
        if run_options is None and (shapes := track.repeat_of(names, feed)):
            start, result = time.time_ns(), self.native.run(names, feed, None)
            track.count(shapes, start)
            return result
        return self._record(self.native.run, (names, feed, run_options), names, feed)

    def run_with_ort_values(self, feed: Any, names: Any, run_options: Any) -> Any:
        return self._record(self.native.run_with_ort_values, (feed, names, run_options), names, feed)

    def run_with_iobinding(self, binding: Any, run_options: Any = None) -> None:
        run = super().run_with_iobinding
        if isinstance(binding, BindingProxy) and self._facts.provider == CPU:
            self._record(run, (binding, run_options), binding.outputs, binding.inputs, binding.copy_outputs_to_cpu)
        else:
            self.hand_back(BINDS_ON_A_DEVICE)
            run(binding, run_options)

    def hand_back(self, cause: str | Exception) -> None:
        self._track.note_obstacle(cause if isinstance(cause, str) else f"Its calls cannot be recorded: {cause}")

    def _record(self, run: Any, arguments: tuple[Any, ...], names: Any, feed: Any, fetch: Any = None) -> Any:
        """The last argument of each kind of run is its options. `fetch` gets the outputs, if it returns none."""
        try:
            if self._track.process != os.getpid():
                self._track = self._recording.track(self._facts)
                self._track.note(forked=True)
            if reason := self._unsafe_run(feed, arguments[-1]):
                self.hand_back(reason)
            call = self._track.begin(names, {name: _as_array(value) for name, value in feed.items()})
        except Exception as error:
            self.hand_back(error)
            call = None
        start, result = time.time_ns(), run(*arguments)
        try:
            if call:
                self._track.end(call, start, fetch or (lambda: [_as_array(result[n]) for n in range(len(result))]))
        except Exception as error:
            self.hand_back(error)
        return result


def _as_array(value: Any) -> Any:
    """The content of an OrtValue, or of what a call has bound. Any other value stays as it is."""
    if isinstance(value, MethodCall):
        return _as_array(value.arguments[1]) if len(value.arguments) == 2 else _at_address(*value.arguments[1:])
    if not hasattr(value, "device_name"):
        return value
    if value.device_name().lower() != "cpu":
        raise ValueError(_ON_A_DEVICE)
    return value.numpy()


def _at_address(device: Any, kind: Any, shape: Any, address: int) -> Any:
    if device.device_type() != device.cpu():
        raise ValueError(_ON_A_DEVICE)
    array = sys.modules["numpy"].empty(shape, kind)
    ctypes.memmove(array.ctypes.data, address, array.nbytes)
    return array
