"""Runs work on daemon threads. A ThreadPoolExecutor would make Ctrl-C wait for every stalled download."""

import threading
from collections.abc import Callable, Iterable
from concurrent import futures
from concurrent.futures import Future
from contextvars import copy_context
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def spawn(work: Callable[..., _Result], *arguments: object) -> Future[_Result]:
    future: Future[_Result] = Future()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


class Queue:
    """Spawns work that begins in the order given, at most `width` at once. A semaphore alone keeps no order."""

    def __init__(self, width: int) -> None:
        self._slots = threading.Semaphore(width)
        self._last_began: threading.Event | None = None

    def spawn(self, work: Callable[..., _Result], *arguments: object) -> Future[_Result]:
        earlier_began, began = self._last_began, threading.Event()
        self._last_began = began

        def in_turn() -> _Result:
            if earlier_began:
                earlier_began.wait()
            with self._slots:
                began.set()
                return work(*arguments)

        return spawn(in_turn)


def results(pending: Iterable[Future[_Result]], meanwhile: Callable[[_Result], None] = lambda _: None) -> list[_Result]:
    """All results in order, or the first failure as soon as there is one. `meanwhile` gets those that are early."""
    pending, early = list(pending), set[Future[_Result]]()
    while True:  # Windows delivers Ctrl-C only between waits
        done, running = futures.wait(pending, timeout=0.2, return_when=futures.FIRST_EXCEPTION)
        finished = [future.result() for future in pending if future in done]
        if not running:
            return finished
        for future in done - early:
            meanwhile(future.result())
        early = done


def in_parallel(work: Callable[[_Item], _Result], items: Iterable[_Item], limit: int = 12) -> list[_Result]:
    slots = threading.Semaphore(limit)

    def limited(item: _Item) -> _Result:
        with slots:
            return work(item)

    return results(spawn(limited, item) for item in items)
