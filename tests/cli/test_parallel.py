"""Several processes and a cluster give what one process gives."""

import operator
import os
import signal
import time
from functools import partial
from itertools import count as count_up
from itertools import islice
from uuid import uuid4

import pytest

from spacy_reducedpassive import InputError
from spacy_reducedpassive.jobs import corpus, count, extract
from spacy_reducedpassive.jobs.parallel import CHUNKS_PER_WORKER, ordered_map


@pytest.fixture
def table(write, monkeypatch):
    monkeypatch.setattr(corpus, "BATCH_PASSAGES", 5)
    rows = (
        f"{n},{'The dog chased the cat. ' * (n % 7)}Letter {n} was written by the mayor." for n in range(120)
    )
    return write("a.csv", "id,text\n" + "\n".join(rows))


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_processes_keep_the_order(table, english):
    assert list(extract(table, jobs=2)) == list(extract(table, model=english))


def test_only_a_few_chunks_are_read_ahead():
    chunks = count_up()
    results = ordered_map(operator.add, chunks, partial(int, 100), jobs=2)
    assert list(islice(results, 3)) == [100, 101, 102]
    results.close()
    assert next(chunks) <= 3 + 2 * CHUNKS_PER_WORKER


def test_a_dead_process_is_an_error():
    with pytest.raises(ChildProcessError, match="died"):
        list(ordered_map(operator.add, [1], partial(os._exit, 1), jobs=2))


def test_a_cluster_loads_once_per_worker(client):
    def chunks():
        for number in range(60):
            if number % 20 == 19:
                # What Dask does every two seconds: it drops the copies that no task is using.
                while any(client.processing().values()):
                    time.sleep(0.05)
                client.amm.run_once()
            yield number

    states = set(ordered_map(lambda state, _: state, chunks(), uuid4, scheduler=client.scheduler.address))
    assert 1 <= len(states) <= 2


def test_a_cluster_passes_errors_on(client, table):
    with pytest.raises(InputError, match="not 'fr'"):
        list(count(table, lang="fr", scheduler=client.scheduler.address))


def test_a_cluster_counts_alike(client, table, english):
    assert list(count(table, scheduler=client.scheduler.address)) == list(count(table, model=english))


def test_a_cluster_extracts_alike_when_a_worker_dies(client, table, english):
    records = extract(table, scheduler=client.scheduler.address)
    found = list(islice(records, 50))
    busiest = max(client.has_what().items(), key=lambda worker: len(worker[1]))[0]
    os.kill(client.run(os.getpid)[busiest], getattr(signal, "SIGKILL", signal.SIGTERM))
    assert [*found, *records] == list(extract(table, model=english))
