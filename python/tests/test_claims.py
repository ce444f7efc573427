"""A quotient from a file, a pickle or a database is a claim until it is checked. Some are infinite."""

import copy
import json

import pytest
from support import FIXTURES, pickled

import mexwell
from mexwell import Monoid, NotDetermined, _quotients

NOT_CHECKED = "stated in the file, not checked"


def load(kind):
    return mexwell.load(FIXTURES / f"quotient-format-1-{kind}.json")


def unpickled(quotient, **changes):
    restore, (source, saved) = quotient.__reduce__()
    return restore(source, json.dumps(json.loads(saved) | changes))


def test_a_pickle_is_checked():
    kayles = mexwell.quotient("kayles", 10)
    assert unpickled(kayles).proved
    with pytest.raises(ValueError, match="wrong outcome"):
        unpickled(kayles, p_portion=[1], p_size=1)
    stopped = unpickled(kayles, status="stopped", stopped_by="time", next_order_at_least=10**9)
    assert (stopped.proved, stopped.bound_proved) == (True, False)
    assert repr(stopped).endswith(f"at least 1000000000: {NOT_CHECKED}.")
    assert copy.deepcopy(kayles) is kayles


def test_what_is_too_slow_to_check_says_so(monkeypatch):
    monkeypatch.setitem(_quotients._QUICK_CHECK, "time_limit", 0)
    stated = unpickled(load("leader"))
    assert not stated.proved
    for text in [repr(stated), stated._repr_html_(), stated.latex(), str(stated.structure())]:
        assert NOT_CHECKED in text
    with pytest.raises(NotDetermined, match="only stated"):
        stated.outcome([1])
    assert stated.verified().outcome([1]) == "P"


@pytest.mark.parametrize(("kind", "first", "is_whole"), [("leader", None, True), ("counter", 17, False)])
def test_an_infinite_quotient_keeps_its_rule(tmp_path, kind, first, is_whole):
    quotient = load(kind)
    quotient.save(tmp_path / "q.json")
    assert mexwell.check(tmp_path / "q.json")
    for again in [mexwell.load(tmp_path / "q.json"), pickled(quotient).verified()]:
        assert again == quotient
        assert (again.status, again.infinite_from, again.whole_game) == ("infinite", first, is_whole)
        assert again.rule["kind"] == again.rule_kind == kind
        assert again.check()
    assert "infinite" in repr(quotient)
    assert "is infinite" in quotient.latex()
    assert "last finite quotient" in quotient.structure().caveat
    assert "last finite quotient" in str(quotient.mex("1"))
    with pytest.warns(UserWarning, match="last finite quotient"):
        quotient.save(tmp_path / "q.msv")


def test_outcomes_come_from_the_monoid_or_the_rule():
    leader, counter = load("leader"), load("counter")
    for heaps in [[1], [2, 2], [9, 4], [12, 2, 2], [11, 11]]:
        assert leader.outcome(heaps) == mexwell.solve(f"0.337({str(heaps)[1:-1]})", misere=True).outcome
    assert leader.outcome({10**15: 2}) == "P"
    assert counter.outcome({17: 2, 12: 1}) == mexwell.solve("0.0107(17,17,12)", misere=True).outcome
    with pytest.raises(NotDetermined, match="does not cover"):
        counter.outcome([18])


def test_a_question_about_p_asks_for_it():
    bare = Monoid("<a,b | a^2=1, b^3=b>")
    for ask in [bare.reduced, bare.meximal_sets, lambda: bare.isomorphism(mexwell.quotient("nim", 2))]:
        with pytest.raises(ValueError, match="needs its P-portion"):
            ask()
