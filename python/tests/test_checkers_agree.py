"""`verify/verify.py` and the checker never disagree on true or false, however a file is edited."""

import contextlib
import copy
import functools
import importlib.util
import io
import itertools
import json
import random
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, fixture, letters, relative, saved

import mexwell

spec = importlib.util.spec_from_file_location("verifier", ROOT / "verify" / "verify.py")
verifier = importlib.util.module_from_spec(spec)
spec.loader.exec_module(verifier)


def remembered(prove, key):
    """Most edits leave the rule alone, and its proof is what takes time."""
    results = {}

    def recall(*arguments):
        name = json.dumps(key(*arguments))
        if name not in results:
            try:
                results[name] = prove(*arguments)
            except (verifier.Refuted, verifier.Undecided, verifier.Unreadable) as reason:
                results[name] = reason
        if isinstance(results[name], Exception):
            raise results[name].with_traceback(None)
        return results[name]

    return recall


def rule_and_game(rule, game):
    return rule, game.name, game.listed


verifier.prove_counter_rule = remembered(verifier.prove_counter_rule, rule_and_game)
verifier.LeaderRule.prove = remembered(verifier.LeaderRule.prove, id)
verifier.LeaderRule = remembered(verifier.LeaderRule, rule_and_game)
verifier.AutomatonRule.prove = remembered(
    verifier.AutomatonRule.prove, lambda rule: (rule.up, rule.add, rule.is_p, rule.game.name)
)


def answers(file):
    """What the verifier and the checker say: True for proved, False for refuted, and otherwise None."""
    Path("q.json").write_text(json.dumps(file))
    with contextlib.redirect_stdout(io.StringIO()):
        status, last_line = verifier.verify("q.json")
    assert "this program failed" not in last_line, file
    try:
        is_valid = mexwell.check("q.json", threads=1).valid
    except (ValueError, mexwell.NotDetermined):
        is_valid = None
    return {0: True, 1: False}.get(status), is_valid


NIM_RULE = {"kind": "firm", "from": 2, "loose": [0, 1]}
STOP = {"status": "stopped", "stopped_by": "time", "longest_lassos": [{"heap": 2, "length": 4}]}
KINDS = {
    "solved": lambda: saved("0.123"),
    "solved, with options": lambda: saved("0.33", options=True),
    "partial": lambda: saved("0.77", 9),
    "partial, with options": lambda: saved("grundy", 12, options=True),
    "stopped": lambda: saved("0.77", 4) | STOP | {"next_order_at_least": 8},
    "stopped finite game": lambda: fixture("1-stopped"),
    "finite game": lambda: saved("{{2},0}"),
    "finite game, with options": lambda: saved("chomp(2x3)", options=True),
    "own heaps": lambda: fixture("2-heaps"),
    "own finite game": lambda: fixture("2-finite"),
    "leader": lambda: fixture("1-leader"),
    "automaton": lambda: fixture("1-automaton") | finite_part(saved("0.54", 7)),
    "counter": lambda: saved("0.76"),
    "counter with an outside": lambda: saved("4.76", options=True),
    "counter for the whole game": lambda: saved("0.31011"),
    "counter for an own game": lambda: saved(letters(), options=True),
    "firm, solved": lambda: saved("0.77"),
    "firm, relative": lambda: relative("0.776", 23, {"kind": "firm", "from": 11, "loose": [0, 1, 4, 5, 10]}),
    "firm, with a tail": lambda: saved("0.[4]", options=True),
    "firm, hexadecimal": lambda: saved("0.EF"),
    "firm, cut": lambda: saved("cut{3}"),
    "tame, solved": lambda: saved("subtract{1,3,4}"),
    "tame, solved by a formula": lambda: saved("subtract{powers of 2}"),
    "tame, relative": lambda: relative("subtract{squares}", 29, {"kind": "tame"}),
    "tame, infinite": lambda: saved("subtract{1..n/2}", options=True),
    "period with a tail": lambda: saved("0.[70]"),
}
UNKNOWN_GAMES = {"stopped finite game", "finite game", "finite game, with options"}
# Of a given quotient, each of these fields has only one true value.
DETERMINED = {"heaps", "order", "p_size", "period", "preperiod", "tame", "growth", "phi", "infinite_from"}
DETERMINED |= {"whole_game", "p_portion", "action", "rule.from"}


def finite_part(file):
    names = ["heaps", "order", "p_size", "tame", "growth", "generators", "action", "p_portion", "phi"]
    return {name: file[name] for name in names}


@functools.cache
def right_file(kind):
    return KINDS[kind]()


def near(value, rng):
    """Values that differ a little from this one."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, abs(value - 1), 2 * value + 2]
    if isinstance(value, str):
        return [value + "7"]
    if isinstance(value, dict):
        return [value | {name: other} for name in value for other in near(value[name], rng)[:1]]
    if not value:
        return [] if value is None else [[0], [[]]]
    i = rng.randrange(len(value))
    changed = [[*value[:i], other, *value[i + 1 :]] for other in near(value[i], rng)[:3]]
    return [*changed, value[:-1], [*value, value[-1]], []]


def rule_fields(file):
    return {f"rule.{name}": value for name, value in (file.get("rule") or {}).items()}


def edits(file, rng):
    """Pairs of a field and another value for it. A field of the rule is written `rule.name`."""
    last, order = file["heaps"], file["order"]
    values = {
        "format": [1, 2],
        "game": ["0.77", "0.[3]", "4!.0", "subtract{primes}", "kayles", "chomp(2x2)", "own:" + file["game"]],
        "status": ["solved", "partial", "stopped", "infinite", "relative"],
        "whole_game": [True, False],
        "period": [1, 3],
        "preperiod": [1, 3],
        "infinite_from": [last, last + 1, last + 2],
        "next_order_at_least": [order - 1, order, order + 1],
        "stopped_by": ["memory"],
        "longest_lassos": [[]],
        "components": [[], ["*0", *(f"H{heap}" for heap in range(1, last + 1))]],
        "options": [[[]] * (last + 1)],
        "rule": [fixture("1-leader")["rule"], right_file("counter")["rule"], {"kind": "tame"}, NIM_RULE],
    }
    for name, value in (dict.fromkeys(values) | file | rule_fields(file)).items():
        others = [None, *values.get(name, []), *(near(value, rng) if name != "rule" else [])]
        yield from (
            (name, other) for i, other in enumerate(others) if other != value and other not in others[:i]
        )


def edited(file, changes):
    file = copy.copy(file)
    for name, value in changes:
        if not name.startswith("rule."):
            file[name] = value
        elif file["rule"] is not None:
            file["rule"] = file["rule"] | {name.removeprefix("rule."): value}
    return file


# The fields that say how far a file reaches. Every pair of their edits is tried, and a sample of the others.
REACH = {"status", "whole_game", "components", "infinite_from", "period", "next_order_at_least"}


def cases(kind):
    rng = random.Random(kind)
    singles = list(edits(right_file(kind), rng))
    pairs = [(a, b) for a, b in itertools.combinations(singles, 2) if a[0] != b[0]]
    on_reach = [(a, b) for a, b in pairs if {a[0], b[0]} <= REACH and {a[0], b[0]} & {"status", "whole_game"}]
    sample = rng.sample(pairs, 30 if kind == "automaton" else 100)  # its proof is by far the slowest
    return [*((edit,) for edit in singles), *on_reach, *sample]


@pytest.mark.parametrize("kind", KINDS)
def test_no_edit_is_proved_by_one_and_refuted_by_the_other(kind):
    right, seen, disagreements = right_file(kind), Counter(), []
    is_decided = kind not in {*UNKNOWN_GAMES, "stopped"}
    assert answers(right)[0] is (True if is_decided else None)
    assert answers(right)[1] is True or kind.startswith("stopped")
    for changes in cases(kind):
        both = answers(edited(right, changes))
        seen[both] += 1
        if set(both) == {True, False}:
            disagreements.append((changes, both))
        (name, value), *others = changes
        if not others and name in DETERMINED and None not in (value, (right | rule_fields(right)).get(name)):
            assert True not in both, changes
    assert disagreements == []
    if kind not in UNKNOWN_GAMES:
        assert seen[True, True] >= (5 if is_decided else 2), seen
        assert seen[False, False] >= 40, seen


def test_the_automaton_rule_of_054_is_proved():
    assert answers(fixture("1-automaton")) == (True, True)


def test_an_infinite_quotient_is_not_solved():
    assert answers(saved("4.7") | {"status": "solved"})[0] is False
    for kind in ["leader", "automaton", "counter", "counter for the whole game", "counter for an own game"]:
        assert True not in answers(right_file(kind) | {"status": "solved"})


@pytest.mark.parametrize("components", [[], ["*0", *(f"H{heap}" for heap in range(1, 13))]])
def test_components_do_not_make_grundys_game_finite(components):
    file = saved("grundy", 12, options=True) | {"status": "solved", "whole_game": True}
    assert True not in answers(file)
    assert answers(file | {"components": components}) == (False, False)


@pytest.mark.parametrize("name", ["grundy", "0.[*]", "chomp(2x3)"])
def test_lists_prove_nothing_of_a_game_that_the_verifier_does_not_know(name):
    assert answers(fixture("2-finite") | {"game": name})[0] is None


@pytest.mark.parametrize("kind", KINDS)
def test_whole_game_is_not_denied_falsely_or_claimed_falsely(kind):
    right = right_file(kind)
    both = answers(right | {"whole_game": not right.get("whole_game")})
    assert True not in both
    if right.get("whole_game"):
        assert both[0] is False


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.startswith("firm")])
def test_a_heap_moved_between_loose_and_firm_or_too_low_a_bound_is_refuted(kind):
    right = right_file(kind)
    bound, loose = right["rule"]["from"], right["rule"]["loose"]
    moved = [sorted({*loose} ^ {heap}) for heap in range(bound + 3)]
    wrong = [(heaps, start) for heaps in moved for start in {bound, heaps[-1] + 1}]
    wrong += [([heap for heap in loose if heap < start], start) for start in range(bound)]
    for heaps, start in wrong:
        file = edited(right, [("rule.loose", heaps), ("rule.from", start)])
        assert answers(file) == (False, False), file["rule"]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.startswith(("firm", "tame", "period"))])
def test_a_false_status_is_refused(kind):
    right = right_file(kind)
    for status in {"solved", "infinite"} - {right["status"]}:
        for file in (right, right | {"period": None, "preperiod": None}):
            both = answers(file | {"status": status})
            assert True not in both, status
            assert both[0] is (None if right["status"] == "relative" else False), status


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.startswith(("firm", "tame"))])
def test_relative_claims_only_the_rule(kind):
    file = right_file(kind) | {"status": "relative", "period": None, "preperiod": None}
    assert answers(file) == (True, True)
    assert True not in answers(file | {"rule": None})


def with_a_key_that_no_position_has():
    """Its total weight is 0, and odd."""
    file = right_file("leader")
    return edited(file, [("rule.p_keys", sorted([*file["rule"]["p_keys"], [0, 0, 1, 0, 0]]))])


def with_unreachable_cycles():
    """Together they repeat only after 323 sizes, which would swamp a proof that counted them."""
    file = copy.deepcopy(right_file("automaton"))
    for length in (17, 19):
        first = len(file["rule"]["next_size"])
        file["rule"]["next_size"] += [first + (step + 1) % length for step in range(length)]
        file["rule"]["add_heap"] += range(first, first + length)
    return file


@pytest.mark.parametrize("make", [with_a_key_that_no_position_has, with_unreachable_cycles])
def test_an_idle_part_does_not_refute_a_right_rule(make):
    assert answers(make())[0] is True
    with contextlib.suppress(mexwell.NotDetermined):
        assert mexwell.check("q.json", threads=1)


def test_a_rule_that_does_not_show_infinity_does_not_refute_it():
    """The rule is the last finite quotient of 0.76, and `infinite_from` is true."""
    quotient = mexwell.quotient("0.76")
    heaps = range(quotient.heaps + 1)
    rule = {"kind": "counter", "heaps": quotient.heaps, "weights": [0] * len(heaps), "clip": 1}
    rule["action"] = [[(quotient.phi(heap) * x).index for x in quotient] for heap in heaps]
    rule["p_totals"] = [[-1, 0, 1] if x.in_p else [] for x in quotient]
    assert quotient.infinite_from == quotient.heaps + 1
    assert answers(json.loads(quotient.to_json()) | {"rule": rule}) == (None, None)
    with pytest.raises(mexwell.NotDetermined):
        mexwell.check("q.json")
