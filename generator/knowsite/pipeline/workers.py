"""Spreads a list over forked processes, and gives the results in the list's order.

A pool from the standard library would pickle the work as well as the results, and its workers
outlive a killed parent. These inherit their work, and die at their next write.
"""

import gc
import io
import os
import pickle
import signal
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from knowsite.diagnostics import KnowsiteError, UsageError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 128
_FEWEST_ITEMS = 256  # below this, a fork costs more than it saves
_FEWEST_BATCHES = 128  # so that the workers end together, although files differ in size
# A worker comes to copy the memory that it reads, so new ones take over after this many.
_BATCHES_A_ROUND = 400
_MOST_WORKERS = 8
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_PIPE_BYTES = 1 << 20
_NICENESS = 5  # git and Pagefind go first: their work cannot be spread, so it would end last


def worker_count() -> int:
    if wanted := os.environ.get("KNOWSITE_WORKERS"):
        if not wanted.isdecimal() or int(wanted) < 1:
            raise UsageError(f"KNOWSITE_WORKERS is {wanted!r}; set it to 1 or more, or unset it")
        return int(wanted)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def keep_to_own_cores(number: int, count: int) -> None:
    """For one of `count` processes and its children: moving between cores empties their caches."""
    with suppress(AttributeError, OSError):  # only Linux has it
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[number::count] or cores)


@contextmanager
def rare_collection(objects: int = _OBJECTS_BETWEEN_COLLECTIONS) -> Iterator[None]:
    """Making many lasting objects sets off the cycle collector again and again, for nothing."""
    usual = gc.get_threshold()
    gc.set_threshold(max(objects, usual[0]), 1000, 1000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def interrupt_held() -> Iterator[None]:
    """Python drops a Ctrl-C that lands inside a fork, so it waits until after."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def parallel_map(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """`work` must leave no state that the caller needs: it may run in another process."""
    return parallel_batches(lambda batch: [work(item) for item in batch], items)


def parallel_batches(work: Callable[[Sequence[T]], list[R]], items: Sequence[T]) -> Iterator[R]:
    count = worker_count()
    is_forked = count > 1 and len(items) >= _FEWEST_ITEMS and hasattr(os, "fork")
    size = min(_BATCH, len(items) // _FEWEST_BATCHES) if is_forked else _BATCH
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    for first in range(0, len(batches), _BATCHES_A_ROUND):
        some = batches[first : first + _BATCHES_A_ROUND]
        for results in _in_workers(work, some, count) if is_forked else map(work, some):
            yield from results


def _in_workers(work: Callable[[T], R], batches: Sequence[T], count: int) -> Iterator[R]:
    with _started(lambda number: work(batches[number]), len(batches), count) as inboxes:
        done: dict[int, R] = {}
        for number in range(len(batches)):
            while number not in done:
                done.update(_receive(inboxes))
            yield done.pop(number)


@contextmanager
def _started(work: Callable[[int], R], batches: int, count: int) -> "Iterator[list[Connection]]":
    """Each takes the next batch's number from a pipe when it is free, so that all end together."""
    with ExitStack() as cleanup:
        numbers, filling = os.pipe()
        cleanup.callback(os.close, numbers)
        os.write(filling, b"".join(number.to_bytes(2) for number in range(batches)))
        os.close(filling)
        inboxes: list[Connection] = []
        for _ in range(count):
            inbox, outbox = roomy_pipe()
            inboxes.append(cleanup.enter_context(inbox))
            with interrupt_held():
                if (child := os.fork()) == 0:
                    _serve(work, numbers, outbox, inboxes)
                outbox.close()
                cleanup.callback(_stop, child)
        yield inboxes


def roomy_pipe() -> "tuple[Connection, Connection]":
    import fcntl
    from multiprocessing.connection import Pipe

    inbox, outbox = Pipe(duplex=False)
    with suppress(AttributeError, OSError):  # room for a worker to run ahead, on Linux
        fcntl.fcntl(outbox.fileno(), fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return inbox, outbox


def _serve(
    work: Callable[[int], R], numbers: int, outbox: "Connection", others: "list[Connection]"
) -> NoReturn:
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and stops us
        os.nice(_NICENESS)
        for inbox in others:
            inbox.close()
        gc.freeze()  # collecting the parent's objects would copy every page of its memory
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        try:
            while taken := os.read(numbers, 2):
                number = int.from_bytes(taken)
                outbox.send_bytes(pickled({number: work(number)}))
            outbox.send(None)
        except (KnowsiteError, OSError) as error:
            outbox.send(error)
        except Exception:
            outbox.send(RuntimeError(traceback.format_exc()))
    finally:
        os._exit(0)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Named tuples are most of a result, and their own way runs Python code on both sides."""
        is_named = isinstance(value, tuple) and hasattr(value, "_fields")
        return (tuple.__new__, (type(value), tuple(value))) if is_named else NotImplemented  # type: ignore[arg-type]


def pickled(value: object) -> bytes:
    stream = io.BytesIO()
    _Pickler(stream, -1).dump(value)
    return stream.getvalue()


def _receive(inboxes: "list[Connection]") -> dict[int, Any]:
    """Results by their batch's number. A worker that has finished is taken off the list."""
    from multiprocessing.connection import wait

    ready = wait(inboxes)
    inbox = next(inbox for inbox in inboxes if inbox in ready)
    try:
        answer: dict[int, Any] | Exception | None = inbox.recv()
    except (EOFError, OSError):
        raise KnowsiteError(
            "a worker was stopped, perhaps for lack of memory; try again with KNOWSITE_WORKERS=1"
        ) from None
    if isinstance(answer, Exception):
        raise answer
    if answer is None:
        inboxes.remove(inbox)
    return answer or {}


def _stop(child: int) -> None:
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
