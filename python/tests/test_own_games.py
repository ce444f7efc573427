"""Games whose rules are a function."""

import functools
import itertools
import pickle
import random
import threading

import pytest
from support import pickled, pins, wythoff

import mexwell
from mexwell import Game, Position, RulesError


def test_kayles_by_its_rules_is_kayles():
    assert list(mexwell.sequence(pins, 90)) == list(mexwell.sequence("kayles", 90))
    own, known = mexwell.quotient(pins, 40), mexwell.quotient("kayles", 40)
    assert own.presentation == known.presentation
    assert own.check()
    assert own.structure().faithful
    assert mexwell.quotient(Game(pins)(9)).isomorphism(mexwell.quotient("kayles", 9))


@pytest.mark.parametrize("misere", [False, True])
def test_moves_come_in_the_users_terms(misere):
    own, known = (
        mexwell.solve(rows + "*2", misere=misere) for rows in [Game(pins)(4, 11), Position("kayles(4,11)")]
    )
    assert [str(move.to).replace(") + pins(", ",") for move in own.winning_moves] == [
        str(move.to).replace("kayles", "pins") for move in known.winning_moves
    ]
    solution = mexwell.solve(Game(wythoff)((4, 5)), misere=misere)
    assert [move.to.states for move in solution.winning_moves] == [[(3, 5)], [(0, 1) if misere else (1, 2)]]


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_agree_with_plain_search(seed):
    draw = random.Random(seed)
    names = "abcdef"
    rules = {
        name: [draw.choices(names[:at], k=draw.randint(0, 2) if at else 0) for _ in range(draw.randint(0, 3))]
        for at, name in enumerate(names)
    }

    def options(state):
        return {
            tuple(sorted(state[:at] + state[at + 1 :] + tuple(parts)))
            for at, name in enumerate(state)
            for parts in rules[name]
        }

    @functools.cache
    def wins(state, misere):
        return any(not wins(option, misere) for option in options(state)) or (misere and not options(state))

    start = tuple(sorted(draw.choices(names, k=3)))
    for misere in (False, True):
        solution = mexwell.solve(Game(rules.get)(*start), misere=misere)
        assert (solution.outcome == "N") == wins(start, misere)
        reached = {tuple(sorted(move.to.states)) for move in solution.winning_moves}
        assert reached == {option for option in options(start) if not wins(option, misere)}


def test_two_games_of_one_name_stay_apart():
    one, two = Game(lambda n: [n - 1][:n]), Game(lambda n: range(n))
    assert mexwell.solve(one(2) + two(2)).grundy == 2
    assert one(2) == one(2) != two(2)
    assert Game(pins, "kayles")(3) != Position("kayles(3)")
    match = mexwell.play(Game(lambda n: [n - 2][: n // 2])(2) + two(2), misere=True)
    while match.winner is None:
        match.move(match.hint())
    assert match.winner == "you"


@Game
def nim(heap):
    return [heap - taken for taken in (1, 2) if taken <= heap]


@pytest.mark.parametrize(("game", "heaps"), [(nim, 9), (nim(9), None)])
def test_a_name_of_the_notation_is_never_read_as_that_game(game, heaps, tmp_path):
    quotient, path = mexwell.quotient(game, heaps), tmp_path / "q.json"
    quotient.save(path)
    assert mexwell.load(path, game=game).presentation == quotient.presentation
    for read in (mexwell.load, mexwell.check):
        with pytest.raises(ValueError, match="game=rules"):
            read(path)
    with pytest.raises(TypeError, match="rules of your own"):
        mexwell.survey([game], tmp_path / "a.db")


def test_games_pickle():
    assert pickle.loads(pickle.dumps(nim)) is nim
    assert pickle.loads(pickle.dumps(Game(pins, "row")))(3) == Game(pins, "row")(3)


@pytest.mark.parametrize(
    "call",
    [
        lambda rules: mexwell.sequence(rules, 9),
        lambda rules: mexwell.quotient(rules, 9),
        lambda rules: mexwell.solve(Game(rules)(9)),
        lambda rules: mexwell.solve(Game(rules)(9), misere=True),
        lambda rules: mexwell.quotient(Game(rules)(9)),
    ],
)
def test_an_exception_comes_back_unchanged(call):
    fault = LookupError("mine")

    def rules(heap):
        yield from range(heap)
        if heap == 5:
            raise fault

    with pytest.raises(LookupError) as caught:
        call(rules)
    assert caught.value is fault
    assert caught.traceback[-1].name == "rules"


def test_faulty_rules_are_refused():
    with pytest.raises(RulesError, match=r"ring\(1\) → ring\(2\) → ring\(3\) → ring\(1\)"):
        mexwell.solve(Game(lambda n: [n % 3 + 1], "ring")(1))
    with pytest.raises(RulesError, match="heap 1 leaves heap 1"):
        mexwell.sequence(lambda n: [n][:n], 5)
    with pytest.raises(RulesError, match="leaves -1"):
        mexwell.quotient(lambda n: [n - 2][:n], 5)
    with pytest.raises(RulesError, match=r"game\(0\) has a move"):
        mexwell.sequence(lambda n: [n - 1], 5)
    with pytest.raises(TypeError, match=r"leaves 0\.5, but a heap is a whole number"):
        mexwell.sequence(lambda n: [n / 2][:n], 5)
    with pytest.raises(TypeError, match="returns None for 0"):
        mexwell.sequence(lambda n: range(n) if n else None, 5)
    with pytest.raises(TypeError, match=r"mexwell\.Game\(function\)\(start\)"):
        mexwell.solve(pins)


def test_endless_options_end_on_the_time_limit():
    assert mexwell.sequence(lambda n: itertools.repeat(0) if n else [], time_limit=0.05).stopped_by == "time"


@pytest.mark.parametrize("misere", [False, True])
def test_a_game_that_never_ends_stops_on_a_limit(misere):
    growing = Game(lambda text: [text + "x" * 10**5])("")
    assert mexwell.solve(growing, misere=misere, memory_limit="50MB").stopped_by == "memory"
    repeating = Game(lambda n: itertools.repeat(0) if n else [])(1)
    assert mexwell.solve(repeating, misere=misere, time_limit=0.05).stopped_by == "time"


def test_only_what_the_answer_needs_is_searched():
    asked = []

    def ladder(n):
        asked.append((n, threading.current_thread()))
        return [0, n - 1] if n % 2 else [n - 1][:n]

    start = Game(ladder)(10**18)
    assert start == Game(ladder)(10**18)
    assert not asked
    assert mexwell.solve(start).grundy == 0
    assert len(asked) < 10
    assert {thread for _, thread in asked} == {threading.current_thread()}


def bowl(row, left):
    return f"bowl {row} to {left}"


def test_a_game_has_its_own_words_and_notation():
    start = Game(pins, notation=lambda row: "I" * row, describe=bowl)(3)
    for position in (start, pickle.loads(pickle.dumps(start))):
        [move] = mexwell.solve(position).winning_moves
        assert (move.description, str(move.to), move.to.states) == ("bowl 3 to [1, 1]", "I + I", [1, 1])
    assert str(Game(pins)(1).moves()[0]) == "move from pins(1) to *0"
    with pytest.raises(ZeroDivisionError):
        Game(pins, describe=lambda row, left: 1 / 0)(3).moves()


@pytest.mark.parametrize("within", ["kayles", "kayles(5)"])
def test_a_game_called_kayles_is_not_taken_for_kayles(within):
    impostor = Game(range, "kayles")
    with pytest.raises(ValueError, match=r"kayles\(1\), of your own game `kayles`, is not a position of"):
        mexwell.compare(impostor(1), impostor(4), within=within)


def test_listing_for_a_pickle_takes_the_limits_of_the_call():
    assert Game(pins)([3, 4], 5).states == [3, 4, 5]
    with pytest.raises(mexwell.NotDetermined, match="time limit"):
        pickle.dumps(Game(range)(5000, time_limit=0.01))


def test_a_heap_game_of_ones_own_has_genera_and_conjectures():
    def divide(heap):
        return [heap - taken for taken in range(1, heap) if heap % taken == 0]

    rows = mexwell.genus_table(divide, 8).heaps
    assert [row.genus for row in rows] == [
        row.genus for row in mexwell.genus_table("subtract{proper divisors}", 8).heaps
    ]
    assert rows[6].position.states == [6]
    assert mexwell.conjecture(divide, "0102", heaps=7).counterexamples == []
    assert mexwell.conjecture(divide, "0102").counterexamples[0]["heap"] == 8

    def up_to(k):
        return lambda heap: range(max(heap - k, 0), heap)

    assert mexwell.conjecture(up_to, "0..k", {"k": range(1, 5)}, first_heap=0).tested == 4
    with pytest.raises(ZeroDivisionError):
        mexwell.conjecture(lambda heap: [1 // 0] if heap else [], "01")


def test_declared_cycles_give_draws():
    arrows = {"a": "b", "b": "ac", "c": "", "d": "d", "e": ["d", ["b", "b"]], "f": [["f", "b"]]}
    game = mexwell.Game(arrows.__getitem__, "board", cycles=True)
    assert [mexwell.solve(game(state)).outcome for state in "abcde"] == list("PNPDN")
    assert [move.to.states for move in mexwell.solve(pickled(game("b"))).winning_moves] == [["c"]]
    assert mexwell.solve(game("d") + "*1").generalised_grundy == "∞"
    assert pickled(game("e")) == game("e")
    with pytest.raises(mexwell.RulesError, match="leaves several parts"):
        mexwell.solve(game("f"))
    with pytest.raises(mexwell.RulesError, match="endless"):
        mexwell.solve(mexwell.Game(arrows.__getitem__)("d"))
