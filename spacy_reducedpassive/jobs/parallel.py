"""An ordered map over chunks of work, in bounded memory: by this process, by several, or on Dask."""

import multiprocessing
import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from ..errors import InputError

State = TypeVar("State")
Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

# One chunk in work and two waiting keep a worker busy while the results are taken in order.
CHUNKS_PER_WORKER = 3


def ordered_map(
    function: Callable[[State, Chunk], Result],
    chunks: Iterable[Chunk],
    load: Callable[[], State],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """Yield `function(state, chunk)` for each chunk, in order. Each process calls `load` once for `state`.

    With several `jobs` or a Dask `scheduler`, all of these must pickle. Dask repeats the chunks of a worker
    that dies, so `function` must return its result and write nothing.
    """
    if jobs < 1:
        raise InputError(f"The number of jobs must be at least 1, not {jobs}.")
    if jobs > 1 and scheduler:
        raise InputError("Give either --jobs or --scheduler: a cluster has its own workers.")
    task = _Task(function, load)
    if scheduler:
        yield from _on_cluster(task, chunks, scheduler)
    elif jobs > 1:
        yield from _in_processes(task, chunks, jobs)
    else:
        yield from map(task.run, chunks)


class _Task(Generic[State, Chunk, Result]):
    """A function with its state, which is loaded where it is used and never travels."""

    def __init__(self, function: Callable[[State, Chunk], Result], load: Callable[[], State]) -> None:
        self.function = function
        self.load = load
        # A Dask worker's threads share the state, and spaCy's memory zones allow one thread at a time.
        self.lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Task, (self.function, self.load)

    @cached_property
    def state(self) -> State:
        return self.load()

    def run(self, chunk: Chunk) -> Result:
        with self.lock:
            return self.function(self.state, chunk)


def _in_order(submit: Callable[[Any], Any], chunks: Iterable[Any], workers: Callable[[], int]) -> Iterator:
    futures: deque[Any] = deque()
    for chunk in chunks:
        futures.append(submit(chunk))
        while len(futures) >= CHUNKS_PER_WORKER * workers():
            yield futures.popleft().result()
    while futures:
        yield futures.popleft().result()


def _in_processes(task: _Task, chunks: Iterable[Any], jobs: int) -> Iterator:
    pool = ProcessPoolExecutor(jobs, initializer=_start_process, initargs=(task,))
    try:
        yield from _in_order(lambda chunk: pool.submit(_run_in_process, chunk), chunks, lambda: jobs)
    except BrokenProcessPool as error:
        raise ChildProcessError("A worker process died, perhaps out of memory. Try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


_process_task: _Task


def _start_process(task: _Task) -> None:
    from threadpoolctl import threadpool_limits

    global _process_task
    _process_task = task
    # Ctrl-C reaches the whole process group, and the parent answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    import numpy  # noqa: F401  (the limit only reaches libraries that are loaded)

    threadpool_limits(1)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_in_process(chunk: Any) -> Any:
    return _process_task.run(chunk)


_latest_task: dict[str, _Task] = {}


def _run_on_worker(task: _Task, *, job: str, chunk: Any) -> Any:
    """Dask drops a worker's copy of `task` whenever that is idle, and the state would go with it."""
    if job not in _latest_task:
        _latest_task.clear()
    return _latest_task.setdefault(job, task).run(chunk)


def _on_cluster(task: _Task, chunks: Iterable[Any], address: str) -> Iterator:
    try:
        from distributed import CancelledError, Client, KilledWorker
    except ImportError as error:
        raise InputError('--scheduler needs Dask, the `dask` extra: pip install ".[dask]"') from error

    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        if not client.nthreads():
            warnings.warn(f"The scheduler at {address} has no workers yet. Waiting for one.", stacklevel=1)
        # As a result of its own, the task does not travel with each chunk. Dask rebuilds it if it is lost.
        shared = client.submit(_Task, task.function, task.load, pure=False)
        run = partial(_run_on_worker, job=str(shared.key))
        try:
            yield from _in_order(
                # Inside `partial`, Dask does not search the chunk for tasks, which is slow.
                lambda chunk: client.submit(partial(run, chunk=chunk), shared, pure=False),
                chunks,
                lambda: max(1, len(client.nthreads())),
            )
        except (CancelledError, KilledWorker) as error:
            raise ChildProcessError(f"The cluster at {address} gave up: {error}") from error
