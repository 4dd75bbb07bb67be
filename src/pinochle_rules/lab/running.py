"""Has an executor play trials, and hands them back in order.

The order is why results do not depend on the number of workers, or on how the work was cut up.
"""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    wait,
)
from contextlib import contextmanager, suppress
from functools import partial
from math import ceil
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import loky

from pinochle_rules import PinochleError
from pinochle_rules.lab.job_pickle import PickledJob
from pinochle_rules.lab.jobs import Job, Trial
from pinochle_rules.words import printable

T = TypeVar("T")

_SECONDS_A_BATCH = 0.25
_MOST_A_BATCH = 200
_BATCHES_AHEAD = 8
"""For each worker, how many may be finished and waiting for an earlier one."""
_RETRIES = 2
_WORKERS_ASSUMED = 16
_SECONDS_IDLE = 300
_SECONDS_A_WAIT = 0.1
"""With a timeout, Ctrl-C gets through on Windows too."""
_SECONDS_OF_SILENCE = 2
_SAFE_PATH = "PYTHONSAFEPATH"
"""Without it a new Python looks in the current folder first, where there may be a random.py."""


class _Batch(NamedTuple):
    trials: list[Trial | PinochleError]
    seconds: float


def trials(
    job: Job, deals: int, workers: int | None, executor: Executor | None
) -> Generator[Trial, None, None]:
    """Trials 0, 1, 2 and so on, until they have `deals` deals among them."""
    if executor is not None:
        run = _Run(job, deals, executor, workers or _WORKERS_ASSUMED)
        try:
            yield from run.trials()
        finally:
            run.cancel()
    elif (workers := min(workers or loky.cpu_count(), deals)) > 1:
        # Nothing is cancelled here: loky fails all that is pending, and trips over a cancelled one.
        with _Processes(workers) as pool:
            yield from _Run(job, deals, pool, workers).trials()
    else:
        number = 0
        while deals > 0:
            yield (trial := _play(job, number))
            deals, number = deals - len(trial.deals), number + 1


def results_of(
    task: Callable[[int], T], count: int, workers: int | None
) -> Generator[T, None, None]:
    """What a task gives for 0, 1, 2 and so on. It is for work that takes a while each time."""
    if (workers := min(workers or loky.cpu_count(), count)) < 2:
        yield from map(task, range(count))
        return
    pickled = PickledJob.of(task)
    try:
        with _Processes(workers) as pool:
            sends = [partial(pool.submit, _do, pickled, number) for number in range(count)]
            for future, send in [(send(), send) for send in sends]:
                yield _result(
                    future, send, partial(wait, timeout=_SECONDS_A_WAIT), (BrokenExecutor,)
                )
    except BrokenExecutor as error:
        raise _lost(error, pool) from error
    finally:
        pickled.discard()


def _do(pickled: PickledJob, number: int) -> Any:
    return pickled.open()(number)


def _play(job: Job, number: int) -> Trial:
    seed = f"{job.seed}/{number}"
    try:
        return job.play(seed)
    except PinochleError as error:
        error.args = (printable(f'In the game with the seed "{seed}": {error}'),)
        error.values["seed"] = seed
        raise


def _play_batch(pickled: PickledJob, numbers: range) -> _Batch:
    """An error waits its turn, as the run may have ended before it comes to that trial."""
    played: list[Trial | PinochleError] = []
    start = perf_counter()
    try:
        job, start = pickled.open(), perf_counter()
        for number in numbers:
            played.append(_play(job, number))
    except PinochleError as error:
        played.append(error)
    return _Batch(played, perf_counter() - start)


class _Run:
    def __init__(self, job: Job, deals: int, executor: Executor, workers: int) -> None:
        self._job, self._wanted, self._executor, self._workers = job, deals, executor, workers
        self._pending: deque[tuple[range, Future[_Batch]]] = deque()
        self._sent = self._played = self._deals = 0
        self._seconds, self._heard_at = 0.0, perf_counter()

    def trials(self) -> Iterator[Trial]:
        pickled = PickledJob.of(self._job)
        try:
            while self._deals < self._wanted:
                self._send(pickled)
                if self._pending[0][1].done():
                    yield from self._take(pickled)
                else:
                    running = [future for _, future in self._pending if not future.done()]
                    self._wait(running[: 2 * self._workers])
        finally:
            pickled.discard()

    def cancel(self) -> None:
        for _, future in self._pending:
            future.cancel()

    def _wait(self, futures: list[Future[_Batch]]) -> None:
        """Dask leaves its futures pending when its scheduler dies, but it takes no new work."""
        if wait(futures, _SECONDS_A_WAIT, FIRST_COMPLETED).done:
            self._heard_at = perf_counter()
        elif perf_counter() - self._heard_at > _SECONDS_OF_SILENCE:
            self._heard_at = perf_counter()
            self._submit(int)  # A task that does nothing, to see if it is refused.

    def _send(self, pickled: PickledJob) -> None:
        """Keep each worker a batch ahead, but send little more than the run is likely to need."""
        needed = ceil(self._wanted * self._played / self._deals) if self._deals else self._wanted
        running = sum(not future.done() for _, future in self._pending)
        room = min(2 * self._workers - running, _BATCHES_AHEAD * self._workers - len(self._pending))
        for _ in range(room):
            if self._sent >= needed and self._pending:
                break
            quick = int(_SECONDS_A_BATCH * self._played / self._seconds) if self._seconds else 1
            size = max(min(quick, (needed - self._sent) // (2 * self._workers), _MOST_A_BATCH), 1)
            numbers = range(self._sent, self._sent + size)
            self._pending.append((numbers, self._submit(_play_batch, pickled, numbers)))
            self._sent += size

    def _take(self, pickled: PickledJob) -> Iterator[Trial]:
        numbers, future = self._pending.popleft()
        again = partial(self._executor.submit, _play_batch, pickled, numbers)
        try:
            batch = _result(future, again, self._wait, (Exception, CancelledError))
        except PinochleError:
            raise
        except (Exception, CancelledError) as error:
            raise _lost(error, self._executor) from error
        self._seconds += batch.seconds
        for trial in batch.trials:
            if self._deals >= self._wanted:
                return
            if isinstance(trial, PinochleError):
                raise trial
            self._played, self._deals = self._played + 1, self._deals + len(trial.deals)
            yield trial

    def _submit(self, task: Callable[..., T], *arguments: object) -> Future[T]:
        try:
            return self._executor.submit(task, *arguments)
        except Exception as error:
            raise _lost(error, self._executor) from error


def _result(
    future: Future[T],
    send_again: Callable[[], Future[T]],
    wait_for: Callable[[list[Future[T]]], object],
    losses: tuple[type[BaseException], ...],
) -> T:
    """The work is sent again if it ends in one of `losses`, as its worker may have died."""

    def ended(each: Future[T]) -> Future[T]:
        while not each.done():
            wait_for([each])
        return each

    for _ in range(_RETRIES):
        ended(future)
        with suppress(*losses):
            return future.result()
        future = send_again()
    return ended(future).result()


def _lost(error: BaseException, executor: Executor) -> PinochleError:
    cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0][:200]}"
    mend = 'See that they are running, and that they and any scheduler have "pinochle-rules[lab]".'
    if isinstance(executor, _Processes):
        mend = "They may have run out of memory. To see the cause, use one worker."
    return PinochleError(printable(f"The workers have failed ({cause}). {mend}"), "worker_failed")


class _Processes(Executor):
    """Local workers, which are started anew if one dies.

    Unlike the standard pool, loky's needs no guard in the main script, and stops at once.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: Executor | None = None

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if self._pool is not None:
            with suppress(BrokenExecutor):
                return self._pool.submit(fn, *args, **kwargs)
        self.shutdown()
        ignore = (signal.SIGINT, signal.SIG_IGN)
        with _safe_path():
            pool: Executor = loky.ProcessPoolExecutor(
                self._workers,
                timeout=_SECONDS_IDLE,
                initializer=signal.signal,
                initargs=ignore,
                env={_SAFE_PATH: "1"},
            )
        self._pool = pool
        with _safe_path(), _deaf_to_interrupts():  # It starts the workers, which stay deaf.
            return pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)  # type: ignore[call-arg]


@contextmanager
def _safe_path() -> Iterator[None]:
    """For the helper processes that loky starts, which take no `env`."""
    is_set = _SAFE_PATH in os.environ
    os.environ.setdefault(_SAFE_PATH, "1")
    try:
        yield
    finally:
        if not is_set:
            os.environ.pop(_SAFE_PATH, None)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
