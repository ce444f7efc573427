"""Surveys from Python, on threads and on Dask."""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from support import LOCAL

import mexwell

FACTS = "game,status,heaps,order,period,growth,element_periods,same_as,check_status"


def test_a_survey_is_filtered_and_exported():
    Path("games.txt").write_text("kayles\n<b>nonsense</b>\n")
    survey = mexwell.survey(
        ["0.33", "0.16", "0.337", Path("games.txt")],
        "a.db",
        steps=["quotient", "check"],
        memory_limit="16MB",
        time_limit=600,
    )
    assert survey.counts == {"failed": 1, "infinite": 1, "solved": 2, "stopped": 1}
    assert survey.quotient("0.337").verified().outcome([1]) == "P"
    assert survey.rows("status=solved", sort="-order", columns="game,order", limit=1) == [
        {"game": "0.77", "order": 40}
    ]
    assert survey.to_csv("game=kayles", columns=["game", "check_status"]) == "game,check_status\n0.77,valid\n"
    assert survey.to_markdown().startswith("| game | status |")
    assert survey.quotient("Kayles") == mexwell.quotient("0.77")
    assert "<b>" not in survey._repr_html_()
    assert len(pickle.loads(pickle.dumps(survey))) == 5
    assert (len(mexwell.survey("guiles", "a.db")), len(mexwell.Survey("a.db"))) == (1, 6)


def test_another_file_is_refused_untouched():
    Path("notes.db").write_text("my notes")
    with pytest.raises(ValueError, match="not a Mexwell survey"):
        mexwell.survey("0.x", "notes.db")
    assert Path("notes.db").read_text() == "my notes"


def test_ctrl_c_keeps_the_finished_games():
    def interrupt(line):
        if line.startswith("quotient: 1 of 2"):
            raise KeyboardInterrupt

    with pytest.raises(mexwell.Interrupted) as caught:
        mexwell.survey(["0.77", "0.776"], "a.db", time_limit=600, threads=1, progress=interrupt)
    assert caught.value.result.counts == {"solved": 1}


def python(program):
    return [sys.executable, "-c", program]


# 0.776 does not end, so the survey stays open until it is killed.
KILLED_SURVEY = """
import math, os, signal, subprocess, sys
import mexwell
from mexwell import _surveys

READER = "import sqlite3; c = sqlite3.connect('a.db'); c.execute('SELECT * FROM games').fetchall(); c.close()"
work = _surveys._work

def read_and_work(*arguments):
    if {lists}:
        mexwell.Survey("a.db").quotient("0.33")
    subprocess.run([sys.executable, "-c", READER], check=True)
    work(*arguments)

def kill(line):
    if line.startswith("quotient: 2 of 3"):
        os.kill(os.getpid(), signal.SIGKILL)

_surveys._work = read_and_work
mexwell.survey([*{games}, "0.776"], "a.db", time_limit=math.inf, threads=1, progress=kill)
"""


@pytest.mark.parametrize("lists", [False, True])
def test_kills_lose_no_game_after_another_program_has_read(lists):
    stored = ["0.33"]
    mexwell.survey(stored, "a.db", time_limit=600)
    for games in (["0.31", "0.77"], ["0.15", "0.75"], ["0.123", "0.52"]):
        killed = subprocess.run(python(KILLED_SURVEY.format(games=games, lists=lists)), timeout=600)
        assert killed.returncode == -signal.SIGKILL
        stored += games
    assert [row["game"] for row in mexwell.Survey("a.db").rows("status=solved")] == sorted(stored)


LOCKER = """
import sqlite3
connection = sqlite3.connect("a.db")
connection.execute("BEGIN EXCLUSIVE")
print(flush=True)
input()
"""


@pytest.mark.parametrize(
    "call",
    [
        lambda survey: survey.quotient("0.33").order,
        lambda survey: survey.rows()[0]["order"],
        lambda _: mexwell.survey("0.33", "a.db").rows()[0]["order"],
    ],
)
def test_other_threads_run_while_a_survey_waits_for_a_lock(call):
    survey = mexwell.survey("0.33", "a.db", time_limit=600)
    with subprocess.Popen(python(LOCKER), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as locker:
        locker.stdout.readline()
        release = threading.Timer(0.5, locker.communicate, [b"\n"])
        release.start()
        try:
            assert call(survey) == 6
        finally:
            release.join()


def test_a_cluster_that_loses_a_worker_gives_the_local_rows(client):
    victim = [next(iter(client.run(os.getpid).values()))]

    def kill_one(line):
        if victim and int(line.split()[1]) >= 10:
            os.kill(victim.pop(), signal.SIGKILL)

    options = {"steps": ["quotient", "check"], "time_limit": 600, "memory_limit": "1MB"}
    remote = mexwell.survey("0.xx", "remote.db", client=client, progress=kill_one, **options)
    assert not victim
    assert len(remote) == 64
    assert remote.rows(columns=FACTS) == mexwell.survey("0.xx", "local.db", **options).rows(columns=FACTS)


@pytest.mark.parametrize("is_ctrl_c", [True, False])
def test_ctrl_c_or_cancelling_frees_the_workers(client, monkeypatch, is_ctrl_c):
    def wait_until_running(count):
        give_up = time.monotonic() + 60
        while sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values()) != count:
            assert time.monotonic() < give_up
            time.sleep(0.05)

    def submit_and_stop(*arguments, **options):
        future = submit(*arguments, **options)
        wait_until_running(1)
        if is_ctrl_c:
            threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        else:
            future.cancel()
        return future

    submit = client.submit
    monkeypatch.setattr(client, "submit", submit_and_stop)
    with pytest.raises(mexwell.Interrupted if is_ctrl_c else CancelledError):
        mexwell.survey("0.776", "a.db", client=client, time_limit=math.inf)
    wait_until_running(0)
    monkeypatch.setattr(client, "submit", submit)
    assert mexwell.survey("0.33", "a.db", client=client, time_limit=600).counts == {"solved": 1}
    assert len(mexwell.Survey("a.db")) == 1


def test_a_game_that_kills_its_workers_is_a_row(client, monkeypatch):
    def perform(task):
        if "0.77" in task:
            os.kill(os.getpid(), signal.SIGKILL)
        return mexwell._cluster.perform(task)

    client.cluster.scheduler.allowed_failures = 0
    monkeypatch.setattr("mexwell._cluster.perform", perform)
    assert mexwell.survey("0.77", "a.db", client=client).rows(columns="status") == [{"status": "failed"}]
    assert mexwell.survey("0.77", "a.db", retry_failed=True).counts == {"solved": 1}


def test_games_that_share_a_dying_worker_are_not_blamed(monkeypatch):
    def perform(task):
        if '"0.31"' in task:
            time.sleep(0.3)
            os.kill(os.getpid(), signal.SIGKILL)
        time.sleep(0.6)
        return mexwell._cluster.perform(task)

    monkeypatch.setattr("mexwell._cluster.perform", perform)
    with LocalCluster(n_workers=1, threads_per_worker=2, **LOCAL) as cluster, Client(cluster) as client:
        cluster.scheduler.allowed_failures = 0
        survey = mexwell.survey(["0.31", "0.33", "0.77"], "a.db", client=client, time_limit=600)
    assert survey.rows("status!=solved", columns="game,status") == [{"game": "0.31", "status": "failed"}]


def test_workers_that_join_later_get_games(monkeypatch, tmp_path):
    def perform(task):
        """Ends only once three games are under way together, which is more than one thread is given."""
        (tmp_path / f"started-{threading.get_ident()}-{os.getpid()}").touch()
        give_up = time.monotonic() + 60
        while len(list(tmp_path.glob("started-*"))) < 3:
            assert time.monotonic() < give_up
            time.sleep(0.05)
        return mexwell._cluster.perform(task)

    monkeypatch.setattr("mexwell._cluster.perform", perform)
    with LocalCluster(n_workers=0, threads_per_worker=3, **LOCAL) as cluster, Client(cluster) as client:
        threading.Timer(1, cluster.scale, [1]).start()
        survey = mexwell.survey(["0.31", "0.33", "0.77"], "a.db", client=client, time_limit=600)
    assert survey.counts == {"solved": 3}
