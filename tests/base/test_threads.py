import threading
from concurrent.futures import Future

import pytest

from ortinstall._base.threads import Queue, results


def test_a_queue_begins_its_work_in_order_and_outlasts_a_failure():
    queue, began = Queue(1), []

    def work(number):
        began.append(number)
        return 1 / number

    pending = [queue.spawn(work, number) for number in range(200)]
    assert results(pending[1:]) == [1 / number for number in range(1, 200)]
    assert began == list(range(200))
    assert isinstance(pending[0].exception(), ZeroDivisionError)


def test_a_queue_runs_as_many_at_once_as_it_is_wide():
    queue, together = Queue(3), threading.Barrier(3, timeout=30)
    assert sorted(results([queue.spawn(together.wait) for _ in range(6)])) == [0, 0, 1, 1, 2, 2]


def test_an_early_result_is_handed_over_once_while_the_others_run():
    first, second, last, early = Future(), Future(), Future(), []
    first.set_result("first")

    def meanwhile(result):
        early.append(result)
        (second if result == "first" else last).set_result(f"after {result}")

    assert results([last, second, first], meanwhile) == ["after after first", "after first", "first"]
    assert early == ["first", "after first"]


def test_a_failure_with_an_early_result_does_not_wait_for_the_others():
    done = Future()
    done.set_result(0)
    with pytest.raises(ZeroDivisionError):
        results([done, Future()], lambda number: 1 / number)
