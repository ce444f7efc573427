"""Work on Dask: a survey's tasks, and the stretches of a checkpoint. Only the caller writes files."""

import itertools
import math
import queue
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from distributed import Client, Future, KilledWorker, Reschedule, Status, as_completed, get_worker

from . import _native
from ._display import FilePath
from ._errors import NotDetermined
from ._limits import DEFAULT_MEMORY, Limits, compute, memory, progress, seconds

T = TypeVar("T")

# One task at work on each thread, and one waiting, so that no thread waits for the writer.
_TASKS_PER_THREAD = 2
_SECONDS_BETWEEN_COUNTS = 1


def _on_worker(job: Callable[[_native.Run], T], memory_limit: int = DEFAULT_MEMORY) -> T:
    """Dask cannot stop a thread, so the task looks now and then whether it is still wanted."""
    worker = get_worker()
    state = worker.state.tasks.get(worker.get_current_task())

    def poll() -> None:
        if state is None or state.state == "cancelled" or worker.status in (Status.closing, Status.closed):
            raise Reschedule  # not an error, so that a task that is wanted again is run again

    run = _native.Run(math.inf, memory_limit, 1, lambda _: None, poll)
    try:
        return job(run)
    except NotDetermined as stop:
        raise run.take_exception() or stop from None


def perform(task: str) -> str:
    return _on_worker(lambda run: _native.perform(run, task))


def confirm_share(game: str, data: bytes, start: int, end: int, memory_limit: int) -> None:
    native = _native.Game.parse_heap_game(game)
    _on_worker(lambda run: _native.confirm_stretches(run, native, data, start, end), memory_limit)


def confirm_checkpoint(game: str, path: FilePath, client: Client, limits: Limits) -> bytes | None:
    """Returns the bytes that the workers have confirmed, or None for a file that has no stretches."""
    native = _native.Game.parse_heap_game(game)
    read = compute(lambda run: _native.read_stretches(run, native, path), limits, open_ended=False)
    if read is None:
        return None
    data, stretches = read
    # Each share starts by computing the first heaps, so there are few.
    shares = max(min(stretches, _room(client)), 1)
    ends = itertools.pairwise(stretches * share // shares for share in range(shares + 1))
    futures = [client.submit(confirm_share, game, data, *span, memory(limits), pure=False) for span in ends]
    timeout = None if math.isinf(time_limit := seconds(limits, math.inf)) else time_limit
    try:
        with progress(limits) as show:
            for done, future in enumerate(as_completed(futures, loop=client.loop, timeout=timeout), 1):
                future.result()
                show(f"checking the saved values: {done} of {shares}")
    except TimeoutError:
        raise NotDetermined("the workers have not confirmed the file within the time limit", "time") from None
    finally:
        for future in futures:
            future.release()
    return data


def _room(client: Client) -> int:
    return _TASKS_PER_THREAD * max(sum(client.nthreads().values()), 1)


def work(writer: _native.Survey, client: Client, observe: Callable[[int], object]) -> None:
    done = 0
    suspects: list[str] = []

    def record(findings: str) -> None:
        nonlocal done
        done += writer.record(findings)
        observe(done)

    def give_up(task: str) -> None:
        record(_native.failed(task, "each worker that was given this game died"))

    # Dask blames a death on every task that the worker held, so a game is failed only if it kills on its own.
    _run(iter(writer.next_task, None), client, lambda: _room(client), record, suspects.append)
    _run(iter(suspects), client, lambda: 1, record, give_up)


def _run(
    tasks: Iterator[str],
    client: Client,
    count_room: Callable[[], int],
    on_findings: Callable[[str], None],
    on_death: Callable[[str], None],
) -> None:
    running: dict[Future[str], str] = {}
    finished: queue.SimpleQueue[Future[str]] = queue.SimpleQueue()
    room, counted = 0, -math.inf
    try:
        while True:
            if time.monotonic() >= counted + _SECONDS_BETWEEN_COUNTS:  # workers come and go
                room, counted = count_room(), time.monotonic()
            while len(running) < room and (task := next(tasks, None)) is not None:
                future = client.submit(perform, task, pure=False)
                running[future] = task
                future.add_done_callback(finished.put)
            if not running:
                return
            try:
                future = finished.get(timeout=_SECONDS_BETWEEN_COUNTS)
            except queue.Empty:
                continue
            task = running.pop(future)
            try:
                findings = future.result()
            except KilledWorker:  # Dask has moved the task on several times; other errors are the cluster's
                on_death(task)
            else:
                on_findings(findings)
    finally:
        for future in running:
            future.release()
