import gc
import os
import sysconfig

import pytest
from distributed import Client, LocalCluster
from support import LOCAL

# The verifier makes millions of small tuples, and few cycles.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])


@pytest.fixture
def client():
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOCAL) as cluster, Client(cluster) as client:
        yield client
