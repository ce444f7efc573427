"""`verify/verify.py` agrees with the checker and with plain search, on right files and on corrupted ones."""

import ast
import copy
import functools
import itertools
import json
import operator
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, fixture, letters, pickled, reference, relative, saved

import mexwell

SCRIPT = ROOT / "verify" / "verify.py"
PROVED, REFUTED, UNREADABLE, UNDECIDED = range(4)

verify_path = runpy.run_path(str(SCRIPT))["verify"]


def verify(file):
    Path("q.json").write_text(json.dumps(file))
    return verify_path("q.json")


def solved(game, heaps=None):
    return saved(game, heaps, options=True)


def options_in(file):
    """The options of a heap: by the octal code if there is one, since a leader rule goes past any list."""
    if not re.fullmatch(r"[04]\.[0-7]+", file["game"]):
        return lambda heap: [tuple(option) for option in file["options"][heap]]

    def options(heap):
        for taken, digit in enumerate(map(int, file["game"].replace(".", ""))):
            left = heap - taken
            yield from [()] if digit & 1 and left == 0 else []
            yield from [(left,)] if digit & 2 and left > 0 else []
            yield from [(a, left - a) for a in range(1, left // 2 + 1) if digit & 4]

    return options


def plain_search(file):
    """The options of a sum, and whether it is P."""
    of_heap = options_in(file)

    def options(heaps):
        return {
            tuple(sorted(heaps[:i] + o + heaps[i + 1 :])) for i, h in enumerate(heaps) for o in of_heap(h)
        }

    @functools.cache
    def is_p(heaps):
        return bool(options(heaps)) and not any(map(is_p, options(heaps)))

    return options, is_p


def by_tables(file, heaps):
    """Whether the file calls a sum P. Each element is spelt in generators, so that it can be applied."""
    words = {0: []}
    while len(words) < file["order"]:
        words = {row[x]: [*word, row] for x, word in words.items() for row in file["action"]} | words
    rows = [row for heap in heaps for row in words[file["phi"][heap]]]
    return functools.reduce(lambda x, row: row[x], rows, 0) in file["p_portion"]


def by_counter(file, heaps):
    rule = file["rule"]
    product = functools.reduce(lambda x, heap: rule["action"][heap][x], heaps, 0)
    total = max(-rule["clip"], min(rule["clip"], sum(rule["weights"][heap] for heap in heaps)))
    return None if product == rule["outside"] else total in rule["p_totals"][product]


def leader_key(rule, heaps):
    start, period = rule["preperiod"], rule["period"]
    types = [h if h < start else start + (h - start) % period for h in heaps]
    weights = [
        rule["weights"][t] + (h - t) // period * rule["saltus"] for h, t in zip(heaps, types, strict=True)
    ]
    xor, total = functools.reduce(operator.xor, (rule["grundy"][t] for t in types), 0), sum(weights)
    leads = [
        (t, min(2 * w - total, rule["lead_clip"]))
        for t, w in zip(types, weights, strict=True)
        if 2 * w > total
    ]
    return [xor, min(total, rule["total_clip"]), total % 2, *(leads[0] if leads else (0, 0))]


def by_leader(file, heaps):
    key = leader_key(file["rule"], heaps)
    return (
        key[0] == 0 if key[1] == file["rule"]["total_clip"] and key[4] == 0 else key in file["rule"]["p_keys"]
    )


def by_automaton(file, heaps):
    rule, state = file["rule"], 0
    for size in range(1, max(heaps, default=0) + 1):
        for _ in range(heaps.count(size)):
            state = rule["add_heap"][state]
        state = rule["next_size"][state]
    return state in rule["p_states"]


def checker_proves():
    try:
        return bool(mexwell.check("q.json", threads=1))
    except (ValueError, mexwell.NotDetermined):
        return False


def compare(file, calls_p, last_heap):
    """All three must agree. Gives "proved", "violation", or "refuted" for any other fault."""
    status, last_line = verify(file)
    assert status in (PROVED, REFUTED) or "DECIDED: the counter rule:" in last_line, (last_line, file)
    assert checker_proves() == (status == PROVED), (last_line, file)
    options, is_p = plain_search(file)
    if status == PROVED:
        sums = itertools.combinations_with_replacement(range(1, min(last_heap, 7) + 1), 3)
        assert all(calls_p(file, s[:n]) in (is_p(s[:n]), None) for s in sums for n in range(4))
        return "proved"
    if violation := re.match(r"REFUTED: the sum (\[.*?\]) is called", last_line):
        heaps = tuple(ast.literal_eval(violation[1]))
        if sum(heaps) <= 45:  # A longer search would take minutes.
            assert any(calls_p(file, s) != is_p(s) for s in [heaps, *options(heaps)]), last_line
            return "violation"
    return "refuted"


def toggled(items, item):
    return [other for other in items if other != item] if item in items else sorted([*items, item])


def random_game(rng):
    heaps = [[]] + [
        [
            tuple(rng.choices(range(1, h), k=rng.randint(0, 2) if h > 1 else 0))
            for _ in range(rng.randint(0, 3))
        ]
        for h in range(1, 8)
    ]
    return mexwell.Game(heaps.__getitem__, "random")


def test_corrupted_quotients():
    rng, seen = random.Random(1), []
    for _ in range(40):
        game = rng.choice([random_game(rng), f"{rng.choice('04')}.{rng.randrange(1, 512):o}"])
        found = mexwell.quotient(game, 7, threads=1, memory_limit="2MB", time_limit=60)
        right = json.loads(found.to_json(with_options=True))
        if right["order"] > 100 or right["rule"] or right["period"]:
            continue
        assert compare(right, by_tables, right["heaps"]) == "proved"
        for _ in range(8):
            file, heap = copy.deepcopy(right), rng.randint(1, right["heaps"])
            match rng.randrange(4):
                case 0:
                    file["p_portion"] = toggled(file["p_portion"], rng.randrange(file["order"]))
                    file["p_size"] = len(file["p_portion"])
                case 1 if file["action"]:
                    rng.choice(file["action"])[rng.randrange(file["order"])] = rng.randrange(file["order"])
                case 2:
                    file["options"][heap] = toggled(file["options"][heap], [heap - 1] if heap > 1 else [])
                case _:
                    file["phi"][heap] = rng.randrange(file["order"])
            seen.append(compare(file, by_tables, file["heaps"]))
    assert min(map(seen.count, ["proved", "violation", "refuted"])) > 20


@pytest.mark.parametrize("game", ["0.0107", "0.354", "4.76"])
def test_corrupted_counter_rules(game):
    rng, right, seen = random.Random(game), solved(game), []
    assert compare(right, by_counter, right["rule"]["heaps"]) == "proved"
    for _ in range(20):
        file = right | {"rule": copy.copy(right["rule"])}
        rule = file["rule"]
        if rng.random() < 0.2:
            rule["weights"] = [w + (rng.random() < 0.1) for w in rule["weights"]]
        else:
            # The entry of a small sum, or one at random, which may belong to no sum or only to large ones.
            heaps = rng.choices(range(1, rule["heaps"] + 1), k=rng.choice([2, 3, 12]))
            x = functools.reduce(lambda x, heap: rule["action"][heap][x], heaps, 0)
            total = rng.choice([sum(rule["weights"][h] for h in heaps), rng.randint(-20, 20)])
            total = max(-rule["clip"], min(rule["clip"], total))
            rule["p_totals"] = [
                toggled(row, total) if y == x else row for y, row in enumerate(rule["p_totals"])
            ]
        seen.append(compare(file, by_counter, rule["heaps"]))
    assert "violation" in seen


def test_a_counter_rule_covers_all_heaps_only_if_it_repeats_through_the_window():
    file = solved("0.31011")
    assert file["whole_game"]
    assert verify(file)[0] == PROVED
    rule = file["rule"]
    rule |= {"heaps": 19, "action": rule["action"][:20], "weights": rule["weights"][:20]}
    assert verify(file)[0] == UNDECIDED


def test_every_entry_of_a_small_counter_rule_is_judged_as_by_the_checker():
    file, last_lines = solved("0.76"), []
    p_totals, clip = file["rule"]["p_totals"], file["rule"]["clip"]
    for x, total in itertools.product(range(len(p_totals)), range(-clip, clip + 1)):
        p_totals[x] = toggled(p_totals[x], total)
        status, last_line = verify(file)
        assert status == (PROVED if mexwell.check("q.json", threads=1).valid else REFUTED), (x, total)
        p_totals[x] = toggled(p_totals[x], total)
        last_lines.append(last_line)
    for words in ["PROVED", "it has no move", "so is its option", "none of its options"]:
        assert any(words in line for line in last_lines), words


@pytest.mark.parametrize("game", ["4.7", "0.337"])
def test_corrupted_leader_rules(game):
    rng, right, seen = random.Random(game), solved(game), []
    assert compare(right, by_leader, 7) == "proved"
    for _ in range(25):
        file = copy.deepcopy(right)
        rule = file["rule"]
        if rng.random() < 0.2:
            rule[rng.choice(["weights", "grundy"])][rng.randrange(len(rule["weights"]))] ^= 1
        else:
            key = leader_key(rule, [rng.randint(1, 16), *rng.choices(range(1, 6), k=rng.randrange(3))])
            if key[1] == rule["total_clip"] and key[4] == 0:
                continue
            rule["p_keys"] = toggled(rule["p_keys"], key)
        seen.append(compare(file, by_leader, 7))
    assert seen.count("violation") > 8


def test_corrupted_automaton_rules():
    """A wrong successor, chosen so that a further U still changes no verdict."""
    rng, right, seen = random.Random(54), fixture("1-automaton"), []
    for _ in range(6):
        file = copy.deepcopy(right)
        rule = file["rule"]
        state = rng.randrange(40)
        is_p = rule["add_heap"][state] in rule["p_states"]
        rule["add_heap"][state] = rng.choice([q for q in range(40) if (q in rule["p_states"]) != is_p])
        seen.append(compare(file, by_automaton, 7))
    assert seen.count("violation") > 3


@pytest.mark.parametrize("game", ["0.3", "0.7", "0.5", "0.1", "0.33", "0.03", "4.0", "4.3", "0.4", "0.6"])
def test_small_automata_are_judged_as_by_plain_search(game, capsys):
    """Each calls a sum by the parity of its heaps of odd size, of even size, or of size 1 or more."""
    _, is_p = plain_search({"game": game})
    sums = [s for n in range(4) for s in itertools.combinations_with_replacement(range(1, 9), n)]
    no_heaps = solved(game, 0) | {"status": "infinite", "whole_game": True}
    automaton = {"kind": "automaton", "next_size": [2, 3, 4, 5, 2, 3], "p_states": [1, 3, 5]}
    # Whether heap 1, even heaps and later odd ones count.
    for counted in itertools.product([0, 1], repeat=3):
        file = no_heaps | {"rule": automaton | {"add_heap": [q ^ counted[q // 2] for q in range(6)]}}
        status, last_line = verify(file)
        is_right = all(by_automaton(file, heaps) == is_p(heaps) for heaps in sums)
        assert ("the automaton rule gives the right outcome" in capsys.readouterr().out) == is_right
        assert status == (UNDECIDED if is_right else REFUTED), last_line


WHOLE_GAMES = ["0.77", "0.0", "0.[5]", "0.[70]", "cut{1,3}", "cut{3}", "G0.0", "0.[7=]", "0.[V]"]
CODES = ["0.8F", "nim", "grundy", "lasker", "0.1[37]", "8?.0", "C=.3", "0.F!7="]
MANY_PARTS = [("cut{2,5}", 17), ("0.{1,5}!", 17), ("0.{2!,3=}[0K]", 9), ("G0.3", 9)]
NAMED_SETS = ["squares", "cubes", "primes", "fibonacci", "proper divisors"]
OTHER_SETS = ["all but 1,primes", "2..sqrt(n),n-1", "2n/3+1"]


@pytest.mark.parametrize(
    ("game", "heaps"),
    [
        *((game, None) for game in WHOLE_GAMES),
        *((code, 8) for code in CODES),
        *MANY_PARTS,
        *((f"subtract{{{amounts}}}", 14) for amounts in NAMED_SETS + OTHER_SETS),
    ],
)
def test_right_files_of_each_kind_of_game_are_proved(game, heaps):
    assert verify(solved(game, heaps)) == (PROVED, "PROVED")


@pytest.mark.parametrize(
    "amounts", ["1,3..5", "2..5", "all but 2,3", "powers of 4", "powers of 7", "1..n", "1..n/3", "divisors"]
)
def test_right_files_of_subtraction_games_are_proved(amounts):
    file = solved(f"subtract{{{amounts}}}")
    assert file["status"] in ("solved", "infinite")
    assert verify(file) == (PROVED, "PROVED")


def firm(loose):
    return {"kind": "firm", "from": max(loose) + 1, "loose": loose}


def test_the_firm_rules_of_the_reference_are_proved():
    rows = [row for row in reference("firm-heaps.tsv") if int(row["from"]) < 100]
    assert len(rows) >= 17
    for row in rows:
        rule = firm([int(heap) for heap in row["loose"].split(",")])
        assert rule["from"] == int(row["from"])
        assert verify(relative(row["game"], 2 * rule["from"] + 5, rule)) == (PROVED, "PROVED"), row
        if "[" in row["game"]:
            file = solved(row["game"])
            assert (file["status"], file["rule"], verify(file)[0]) == ("infinite", rule, PROVED)


def grundy_values(file):
    options = options_in(file)

    @functools.cache
    def value(heaps):
        if len(heaps) != 1:
            return functools.reduce(operator.xor, (value((heap,)) for heap in heaps), 0)
        return next(n for n in itertools.count() if n not in set(map(value, options(heaps[0]))))

    return value


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("0.77", firm([0, 1, 4, 5, 12, 17, 20, 25])),
        ("0.776", firm([0, 1, 4, 5])),
        ("0.776", firm([0, 1, 5, 10])),
        ("0.33", firm([0, 1])),
        ("0.77", {"kind": "tame"}),
        ("0.123", {"kind": "tame"}),
    ],
)
def test_a_false_firm_or_tame_rule_is_refuted_by_a_sum_that_it_misjudges(game, rule):
    file = relative(game, 30, rule)
    status, last_line = verify(file)
    found = re.fullmatch(r"REFUTED: the sum (.*) is called (.) by the rule, but is (.)", last_line)
    heaps, value = tuple(ast.literal_eval(found[1])), grundy_values(file)
    assert not set(heaps) <= set(rule.get("loose", []))
    is_fickle = rule["kind"] == "tame" and all(value((heap,)) < 2 for heap in heaps)
    assert status == REFUTED
    assert (found[2] == "P") == (value(heaps) == is_fickle) != plain_search(file)[1](heaps)


@pytest.mark.parametrize(
    ("game", "heaps", "rule", "status", "words"),
    [
        ("0.77", 24, firm([0, 1, 4, 5, 9, 12, 17, 20]), UNDECIDED, "heap 25 is firm"),
        ("0.77", 30, firm([0, 1, 4, 5, 9, 12, 17, 20, 25]), UNDECIDED, "heap 31 is firm"),
        ("0.[3]", 1, firm([0, 1]), PROVED, "PROVED"),
        ("0.[3]", 4, firm([0, 1, 2]), REFUTED, "the loose heaps are [0, 1]"),
        ("0.[3]", 4, firm([0, 1]) | {"from": 3}, REFUTED, "`from`"),
        ("0.[3]", 4, firm([1]), REFUTED, "the sum [] is called P"),
        ("0.[3]", 4, firm([-1, 0, 1]), UNREADABLE, "negative"),
        ("0.[3]", 4, firm([0, 1]) | {"also": 1}, UNDECIDED, "unknown fields"),
        ("0.[3]", 4, {"kind": "oracle"}, UNDECIDED, '"oracle"'),
        ("0.[5]", 4, firm([0, 1, 2, 3, 4]), UNDECIDED, "heap 5 is firm"),
        ("0.1", 1, firm([0, 1]), REFUTED, "the sum [2] is called P by the rule, but it has no move"),
        ("subtract{1..n/2}", 3, firm([0, 1, 2, 3]), UNDECIDED, "for codes"),
        ("subtract{all but squares}", 9, {"kind": "tame"}, PROVED, "PROVED"),
        ("subtract{2,primes,powers of 3}", 9, {"kind": "tame"}, PROVED, "PROVED"),
        ("subtract{proper divisors}", 2, {"kind": "tame"}, UNDECIDED, "Ferguson"),
        ("subtract{1,n}", 3, {"kind": "tame"}, UNDECIDED, "Ferguson"),
        ("0.77", 3, {"kind": "tame"}, UNDECIDED, "Ferguson"),
        ("0.123", 3, {"kind": "tame"}, UNDECIDED, "Ferguson"),
        ("0.[5]", 4, {"kind": "tame"}, PROVED, "PROVED"),
    ],
)
def test_firm_and_tame_rules_are_proved_only_by_their_theorems(game, heaps, rule, status, words):
    answer = verify(relative(game, heaps, rule))
    assert (answer[0], words in answer[1]) == (status, True), answer


@pytest.mark.parametrize(("game", "heaps"), [("0.[5]", 4), ("0.[70]", 7), ("subtract{powers of 4}", 9)])
def test_a_period_needs_its_whole_window(game, heaps):
    right = solved(game)
    ends = [right | {"heaps": h, "phi": right["phi"][: h + 1]} for h in (heaps, heaps - 1)]
    assert [verify(file)[0] for file in ends] == [PROVED, UNDECIDED]


@pytest.mark.parametrize("game", ["0.[3]", "4!.0"])
def test_the_periodicity_theorem_is_not_used_on_other_codes(game):
    """Grundy's game repeats up to heap 12, and heap 13 enlarges its quotient."""
    file = solved(game, 12) | {"status": "solved", "whole_game": True}
    assert verify(file)[0] == UNDECIDED
    assert verify(file | {"period": 3, "preperiod": 3})[0] != PROVED


def test_a_game_that_it_does_not_know_is_proved_only_as_listed(capsys):
    file = solved("chomp(2x3)")
    status, last_line = verify(file)
    assert (status, 'the true heaps and options of "chomp(2x3)"' in last_line) == (UNDECIDED, True)
    assert verify(file | {"p_size": 1})[0] == REFUTED
    assert verify(file | {"game": "own:chomp(2x3)"}) == (PROVED, "PROVED")
    assert capsys.readouterr().out.endswith("The game is the one that the file lists, whatever its name.\n")


def test_dawsons_kayles_is_proved_infinite_at_heap_34(capsys):
    assert verify(solved("0.07", 34)) == (PROVED, "PROVED")
    assert "verified: the quotient of the heaps up to 34 is infinite" in capsys.readouterr().out


def test_a_monoid_that_is_not_reduced_is_refuted():
    """It counts the tokens of 0.3 modulo 4, where 2 would do."""
    file = solved("0.3", 1) | {"heaps": 1, "phi": [0, 1], "period": None, "preperiod": None}
    file |= {"order": 4, "p_size": 2, "action": [[1, 2, 3, 0]], "p_portion": [1, 3]}
    assert verify(file) == (REFUTED, "REFUTED: two elements can be merged")


@pytest.mark.parametrize(
    ("name", "changes", "status", "words"),
    [
        ("1-solved", {"period": 5}, REFUTED, "does not have period 5"),
        ("1-solved", {"preperiod": 65}, REFUTED, "does not have period 10 from heap 65"),
        ("1-solved", {"preperiod": 67}, REFUTED, "from heap 66 on"),
        ("1-solved", {"preperiod": None}, UNREADABLE, "go together"),
        ("1-solved", {"next_order_at_least": 43}, REFUTED, "no later heap enlarges"),
        ("1-solved", {"stopped_by": "time"}, UNREADABLE, "only a stopped file"),
        ("1-solved", {"theorem": "0.15 is tame"}, UNDECIDED, 'unknown fields "theorem"'),
        ("1-solved", {"period": None, "preperiod": None}, UNDECIDED, "covers the whole game"),
        ("1-solved", {"tame": True}, REFUTED, "`tame`"),
        ("1-solved", {"growth": [[1, 2, 1]]}, REFUTED, "`growth`"),
        ("1-solved", {"order": 41}, REFUTED, "no map on 41 elements"),
        ("1-solved", {"p_portion": [-1]}, REFUTED, "not there"),
        ("1-solved", {"status": "infinite"}, REFUTED, "is finite"),
        ("1-solved", {"heaps": True}, UNREADABLE, "`heaps` must be"),
        ("1-solved", {"format": 3}, UNREADABLE, "format 3"),
        ("1-stopped", {}, UNDECIDED, "save the file with its options"),
        ("1-automaton", {"rule": {"kind": "oracle"}}, UNDECIDED, '"oracle"'),
        ("1-leader", {"infinite_from": 9}, REFUTED, "every partial quotient is finite"),
        ("1-leader", {"rule": None, "whole_game": False}, UNDECIDED, "its kind is null"),
        ("1-leader", {"status": "partial"}, UNREADABLE, "only an infinite file"),
        ("1-counter", {"infinite_from": 16}, REFUTED, "`infinite_from`"),
        ("1-counter", {"infinite_from": 18}, REFUTED, "infinite before that heap"),
        ("1-counter", {"whole_game": True}, UNDECIDED, "covers the whole game"),
        ("2-heaps", {}, PROVED, "PROVED"),
        ("2-heaps", {"status": "solved", "whole_game": True}, UNDECIDED, "covers the whole game"),
        ("2-heaps", {"next_order_at_least": 3}, PROVED, "PROVED"),
        ("2-heaps", {"next_order_at_least": 15}, UNDECIDED, "has order 15 or more"),
        ("2-heaps", {"game": "0.77"}, REFUTED, "are not those of 0.77"),
        ("2-heaps", {"options": [[], [[1]]] + [[]] * 7}, UNREADABLE, "options of heap 1"),
        ("2-heaps", {"options": []}, UNREADABLE, "must start with []"),
        ("2-heaps", {"game": "0.33", "options": [[], [[]]]}, UNREADABLE, "ends before heap 8"),
        ("2-heaps", {"options": [[], []]}, UNREADABLE, "ends before heap 8"),
        ("2-finite", {}, PROVED, "PROVED"),
    ],
)
def test_each_other_claim_is_judged(name, changes, status, words):
    answer = verify(fixture(name) | changes)
    assert (answer[0], words in answer[1]) == (status, True), answer


def test_a_period_must_be_the_least():
    right = solved("0.123", 60)
    assert verify(right)[0] == PROVED
    for change in [{"period": 10}, {"preperiod": 6}]:
        assert verify(right | change) == (REFUTED, "REFUTED: the least period is 5, from heap 5 on")


def test_a_true_period_without_its_window_is_not_decided():
    file = solved("0.77", 100) | {"period": 12, "preperiod": 71, "whole_game": None}
    assert verify(file)[0] == UNDECIDED


def test_a_right_rule_does_not_make_a_finite_quotient_infinite():
    file = solved("0.77", 3) | {"status": "infinite"}
    one = file["action"][0]
    elements = [list(range(6)), one, file["action"][1], [one[x] for x in file["action"][1]]]
    file["rule"] = {"kind": "counter", "heaps": 3, "action": elements, "weights": [0, 1, -1, 0], "clip": 1}
    file["rule"]["p_totals"] = [[-1, 0, 1] if x in file["p_portion"] else [] for x in range(6)]
    status, last_line = verify(file)
    assert (status, "that the quotient is infinite" in last_line) == (UNDECIDED, True)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("\ufeff" + json.dumps(fixture("2-heaps"), indent=1).replace("\n", "\r\n"), PROVED),
        (json.dumps(fixture("2-heaps") | {"p_size": 1}), REFUTED),
        (json.dumps(fixture("2-heaps")).replace("{", '{"order": 2, ', 1), UNREADABLE),
        (json.dumps(fixture("2-heaps"))[:100], UNREADABLE),
        ("[" * 100_000, UNREADABLE),
        ("[]", UNREADABLE),
    ],
    ids=range(6),
)
def test_it_runs_alone_and_gives_its_exit_status(text, status):
    Path("q.json").write_bytes(text.encode())
    ran = subprocess.run([sys.executable, "-I", "-S", SCRIPT, "q.json"], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (status, "")
    assert ran.stdout.endswith("whatever its name.\nPROVED\n") == (status == PROVED)


@pytest.mark.parametrize("bad", [b"\xff", b"\xc3", b"\xed\xa0\x80"])
def test_bytes_that_are_not_utf_8_are_refused(bad):
    Path("q.json").write_bytes(json.dumps(fixture("2-heaps")).encode().replace(b"divide", bad))
    assert verify_path("q.json")[0] == UNREADABLE


def divide(heap):
    return [heap - taken for taken in range(1, heap) if heap % taken == 0]


def test_an_own_game_travels_in_its_file():
    mexwell.quotient(divide, 8).save("q.json", with_options=True)
    assert json.loads(Path("q.json").read_text()) == fixture("2-heaps")
    loaded = pickled(mexwell.load("q.json"))
    loaded.save("q.json")
    assert (loaded.order, loaded.proved, mexwell.check("q.json").valid) == (14, True, True)
    assert mexwell.load("q.json", 9, game=divide).heaps == 9
    with pytest.raises(ValueError, match="options of heap 1 are not those of divide"):
        mexwell.load("q.json", game=mexwell.Game(lambda heap: [heap - 1] * (heap % 2), "divide"))


def test_an_own_finite_game_with_a_counter_rule_travels_too():
    file = solved(letters())
    assert (file["status"], file["whole_game"]) == ("infinite", True)
    assert compare(file, by_counter, file["rule"]["heaps"]) == "proved"
    assert mexwell.load("q.json").whole_game
