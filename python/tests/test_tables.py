"""Tables, of games in the notation and of your own."""

from collections import Counter

import numpy as np
import pytest
from support import pickled, pins, wythoff

import mexwell

SQUARE = {"i": range(12), "j": range(12)}


@pytest.mark.parametrize("misere", [False, True])
def test_an_own_game_has_the_table_of_the_built_in_one_and_is_searched_once(misere):
    asked = Counter()

    @mexwell.Game
    def queen(square):
        asked[square] += 1
        return wythoff(square)

    expected = np.asarray(mexwell.table("wythoff(i,j)", misere=misere, **SQUARE))
    assert expected[3, 5] == ("P" if misere else 0)
    for source in (queen, lambda j, i: queen((i, j)) + "*0"):
        asked.clear()
        assert np.array_equal(mexwell.table(source, misere=misere, **SQUARE), expected)
        assert max(asked.values()) <= 5


def test_rules_that_depend_on_a_variable_are_kept_apart():
    def position(k, n):
        return mexwell.Game(lambda heap: range(max(heap - k, 0), heap))(n)

    table = mexwell.table(position, k=range(1, 5), n=range(20))
    assert table.cells.tolist() == [[n % (k + 1) for n in range(20)] for k in range(1, 5)]


def test_gaps_are_masked_and_never_pass_for_values():
    table = mexwell.table("chomp(ixi)", i=[0, 2, 50], memory_limit="5MB")
    assert (table.cells.tolist(), table.outcomes.tolist()) == ([None, 2, None], [None, "N", "N"])
    assert (table.not_positions, table.undetermined, table.stopped_by) == ([(0,)], 1, "memory")
    with pytest.raises(mexwell.NotDetermined):
        np.asarray(table)
    copy = pickled(table)
    assert (copy, copy.csv()) == (table, "i,value,outcome\n0,,\n2,2,N\n50,?,N\n")


def test_a_misere_sequence_of_your_own_game():
    own, built_in = (mexwell.sequence(game, 12, misere=True) for game in (pins, "kayles"))
    assert own.cells.tolist() == built_in.cells.tolist()
    assert own.p_positions == [(1,), (4,), (9,), (12,)]


def test_faults_are_named():
    with pytest.raises(TypeError, match=r"mexwell\.Game\(rules\)"):
        mexwell.table(wythoff, **SQUARE)
    with pytest.raises(TypeError, match=r"i=range\(36\)"):
        mexwell.table("*i", i=5)
    with pytest.raises(ValueError, match="at most 1048576 cells"):
        mexwell.table("*i", i=range(10**18))
    with pytest.raises(ZeroDivisionError):
        mexwell.table(lambda i: f"*{6 // i}", i=range(3))
