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
    with pytest.raises(ValueError, match="at most 1048576 values"):
        mexwell.table("*i", i=range(10**18))
    with pytest.raises(ZeroDivisionError):
        mexwell.table(lambda i: f"*{6 // i}", i=range(3))


def queens(calls, extra=()):
    def options(square):
        calls.append(square)
        x, y = square
        straight = [(a, y) for a in range(x)] + [(x, b) for b in range(y)]
        return straight + [(x - k, y - k) for k in range(1, min(x, y) + 1)] + [to for to in extra if x > 5]

    return mexwell.Game(options, "queens")


@pytest.mark.parametrize(("misere", "show"), [(False, None), (True, None), (True, "value"), (True, "genus")])
def test_an_own_games_table_calls_its_function_once_for_each_cell(misere, show):
    calls, sides = [], {"i": range(12), "j": range(12)}
    own = mexwell.table(queens(calls), misere=misere, show=show, **sides)
    assert (
        own.cells.tolist() == mexwell.table("wythoff(i,j)", misere=misere, show=show, **sides).cells.tolist()
    )
    assert len(calls) == len(set(calls)) == 144


def test_states_that_are_no_small_numbers_are_walked_too():
    game = mexwell.Game(lambda s: [(s[0] - 1.0, s[1]), (s[0] - 1, -s[1], "x")[:2]] * (s[0] > 0))
    assert mexwell.table(game, i=range(4), j=[0, 2**40]).cells.tolist() == [[0, 0], [1, 1], [0, 0], [1, 1]]


def test_a_table_leads_to_a_conjecture():
    table = pickled(mexwell.table("nim(a,b,c)", a=range(4), b=range(4), c=range(16)))
    assert table.cells.shape == (4, 4, 16)
    assert table.test("a xor b xor c").counterexample is None
    assert table.test(lambda a, b, c: a ^ b == c if c < 9 else None).tested == 144
    verdict = table.test(lambda a, b, c: a + b + c)
    assert (verdict.counterexample, verdict.found) == ({"a": 0, "b": 1, "c": 1}, "0")
    line = table.patterns().lines[3]
    assert (line["start"], line["period"], line["saltus"]) == ({"a": 0, "b": 3, "c": 0}, 4, 4)
    with pytest.raises(TypeError, match="whole number, True, False or None"):
        table.test(lambda a, b, c: "maybe")


def test_a_figure_has_its_origin_at_the_bottom_left_and_names_the_game():
    matplotlib = pytest.importorskip("matplotlib")
    matplotlib.use("agg")
    game = queens([])
    table = mexwell.table(lambda i, j: game((i, j)), i=range(6), j=range(4))
    axes = table.figure(p_only=True).axes[0]
    assert axes.collections[0].get_offsets().tolist() == [[0, 0], [1, 2], [2, 1], [5, 3]]
    assert (axes.get_xlim(), axes.get_ylim(), axes.get_xlabel()) == ((-0.5, 5.5), (-0.5, 3.5), "i")
    assert "queens" in axes.get_title()
    assert "queens" in table.latex()
    for show in ("outcome", "value", "genus", "tame"):
        for sides in ({"i": range(3)}, {"i": [3, 1, 2], "j": range(2)}):
            text = "kayles(i,j)" if "j" in sides else "kayles(i)"
            mexwell.table(text, misere=True, show=show, **sides).figure().canvas.draw()
    assert mexwell.table("nim(a,b,c)", a=[1], b=[2], c=[3]).figure(p_only=True).axes[0].name == "3d"
