"""Games and files that several tests use."""

import csv
import json
import pickle
from pathlib import Path

import mexwell

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "crates" / "mexwell" / "tests" / "fixtures"


def fixture(name):
    return json.loads((FIXTURES / f"quotient-format-{name}.json").read_text())


def reference(name):
    lines = (ROOT / "reference" / name).read_text().splitlines()
    return list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))


def saved(game, heaps=None, options=False):
    return json.loads(mexwell.quotient(game, heaps, threads=1).to_json(with_options=options))


def relative(game, heaps, rule):
    """Made from a partial quotient, to spare the search for a Grundy period."""
    claim = {"status": "relative", "whole_game": True, "period": None, "preperiod": None, "rule": rule}
    return saved(game, heaps) | claim


def letters():
    moves = {"e": "", "f": "e", "g": "ef", "h": "g", "i": "he", "j": "ie"}
    return mexwell.Game(lambda state: list(moves[state]), "letters")("j")


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def pins(row):
    return [(left, row - taken - left) for taken in (1, 2) for left in range(row - taken + 1)]


def wythoff(heaps):
    a, b = heaps
    yield from ((left, b) for left in range(a))
    yield from ((a, left) for left in range(b))
    yield from ((a - taken, b - taken) for taken in range(1, min(a, b) + 1))


LOCAL = {"processes": True, "host": "127.0.0.1", "dashboard_address": None}
