"""The package gives what the command line gives."""

import dataclasses
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import reference

import mexwell
from mexwell import Monoid, Position

T2 = "<a,b | a^2=1, b^3=b> P={a,b^2}"


def command(*args):
    return subprocess.run(["mexwell", *args], capture_output=True, text=True)


def plain(value):
    if isinstance(value, Position):
        return str(value)
    if dataclasses.is_dataclass(value):
        fields = (field.name for field in dataclasses.fields(value) if not field.name.startswith("_"))
        return {name: plain(getattr(value, name)) for name in fields}
    return [plain(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("call", "args"),
    [
        (lambda: mexwell.solve("kayles(4,5)", misere=True), ["solve", "kayles(4,5)", "--misere"]),
        (lambda: mexwell.solve("0.137(4,10,16)", explain=True), ["solve", "0.137(4,10,16)", "--explain"]),
        (
            lambda: mexwell.solve("*1 + misere(*2)", groups="extra-move"),
            ["solve", "*1 + misere(*2)", "--groups", "extra-move"],
        ),
        (lambda: mexwell.genus("kayles(5)"), ["genus", "kayles(5)"]),
        (lambda: mexwell.genus_table("kayles", 6), ["genus", "kayles", "--heaps", "6"]),
        (lambda: mexwell.compare("0.161", "0.36"), ["compare", "0.161", "0.36"]),
        (lambda: mexwell.compare("*2+*2", "*0", misere=True), ["compare", "*2+*2", "*0", "--misere"]),
        (
            lambda: mexwell.compare("kayles(2)", "kayles(5)", within="kayles"),
            ["compare", "kayles(2)", "kayles(5)", "--within", "kayles"],
        ),
        (lambda: mexwell.algebra("guiles"), ["algebra", "guiles"]),
        (lambda: mexwell.algebra(T2), ["algebra", T2]),
        (lambda: Monoid(T2).isomorphism(mexwell.quotient("0.33")), ["algebra", T2, "--isomorphic", "0.33"]),
        (lambda: mexwell.quotient("0.33").transitions(), ["algebra", "0.33", "--transitions"]),
        (lambda: mexwell.mex("nim", "1,a,b", heaps=2), ["mex", "nim", "--heaps", "2", "--options", "1,a,b"]),
        (lambda: mexwell.realize(T2), ["realize", T2]),
        (lambda: mexwell.census(8), ["enumerate", "8"]),
        (
            lambda: mexwell.conjecture("cut{1,2j,2k+1}", "(01)^j (+2)", {"j": range(2, 4)}, heaps=40),
            ["conjecture", "cut{1,2j,2k+1}", "(01)^j (+2)", "--for", "j=2..3", "--heaps", "40"],
        ),
        (
            lambda: mexwell.check("0.33", presentation=T2, phi="a b a", period=3),
            ["check", "0.33", "--presentation", T2, "--phi", "a b a", "--period", "3"],
        ),
    ],
)
def test_fields_and_text_are_the_command_lines(call, args):
    result = call()
    assert plain(result) == json.loads(command(*args, "--json").stdout)
    assert str(result) == command(*args).stdout.rstrip("\n")


def test_quotients_are_those_of_the_reference():
    for row in reference("quotients.tsv")[::7]:
        quotient = mexwell.quotient(row["game"], int(row["heaps"]))
        assert (quotient.order, quotient.p_size) == (int(row["order"]), int(row["p_size"]))
        assert " ".join("{}:{}/{}".format(*step) for step in quotient.growth) == row["growth"]


def test_a_quotient_has_the_fields_of_its_file():
    quotient = mexwell.quotient("0.07", memory_limit="1MB")
    saved = json.loads(quotient.to_json())
    for name in [
        "game",
        "status",
        "heaps",
        "order",
        "p_size",
        "period",
        "tame",
        "next_order_at_least",
        "stopped_by",
    ]:
        assert getattr(quotient, name) == saved[name]
    assert quotient.stopped_by == "memory"
    with pytest.raises(mexwell.NotDetermined, match="heap 1000 is past"):
        quotient.phi(1000)


def test_elements_multiply():
    kayles = mexwell.quotient("kayles")
    a, b, *_ = kayles.generators
    assert (a * a, b**3, a**0) == (kayles.identity, b, kayles["1"])
    assert kayles["a b^2"] == a * b * b
    assert {x for x in kayles if x.in_p} == set(kayles.p_portion)
    assert kayles.phi(10**15 + 12) == kayles.phi(10**15)
    for heaps in [(4, 5), (5, 5), (1, 9, 25)]:
        outcome = mexwell.solve(f"kayles{heaps}", misere=True).outcome
        assert kayles.phi(*heaps).in_p == (outcome == "P")
    with pytest.raises(ValueError, match="another monoid"):
        a * Monoid(T2)["a"]


def test_monoids_answer_the_other_questions():
    monoid = Monoid("<a,b | a^2=1, b^5=b^3> P={a,b^2,b^4}")
    assert (monoid.order, monoid.reduced().order) == (10, 6)
    assert Monoid(T2).meximal_sets()[Monoid(T2)["a"]][0] == Monoid(T2).identity
    assert monoid.latex() == command("algebra", monoid.presentation, "--format", "latex").stdout
    assert monoid.gap() == command("algebra", monoid.presentation, "--format", "gap").stdout
    assert mexwell.normal_form("<a,b | a^2=1>", "a^3b^9").normal_form == "ab^9"


def test_positions_add():
    assert Position("kayles(4)") + "kayles(5)" == Position("Kayles(4, 5)")
    assert str("*1" + 3 * Position("*2")) == "*1 + 3 x *2"
    assert sum(Position("*1 + chomp(2x2)").summands) == Position("*1 + chomp(2x2)")
    assert [str(move.to) for move in Position("*2").moves()] == ["*0", "*1"]
    with pytest.raises(ValueError, match="more than max_moves"):
        Position("*9").moves(max_moves=8)


def test_values_are_a_signed_array():
    sequence = mexwell.sequence("kayles", heaps=1e5)
    assert (sequence.values.shape, sequence.values.dtype) == ((10**5 + 1,), np.int32)
    assert np.diff(sequence.values).min() < 0
    assert (sequence.proved, sequence.period, sequence.preperiod, sequence[10**18]) == (True, 12, 71, 1)
    wide = mexwell.sequence("0.007", 20_000)
    assert (
        list(wide)
        == wide.values.tolist()
        == json.loads(command("sequence", "0.007", "--heaps", "2e4", "--json").stdout)["values"]
    )
    assert wide.largest == np.max(wide) > 255


def test_files_go_both_ways():
    assert command("quotient", "guiles", "--heaps", "20", "--out", "a.json").returncode == 0
    loaded = mexwell.load("a.json")
    assert (
        mexwell.quotient("0.15", resume="a.json").order == mexwell.quotient("0.15", resume=loaded).order == 42
    )
    loaded.save("b.msv")
    assert command("check", "b.msv").returncode == 0
    assert mexwell.check("b.msv")
    assert mexwell.algebra("a.json").order == mexwell.algebra(Path("b.msv")).order == 20

    saved = json.loads(loaded.to_json())
    Path("wrong.json").write_text(json.dumps(saved | {"phi": [*saved["phi"][:-1], 0]}))
    assert not mexwell.check("wrong.json")
    with pytest.raises(ValueError, match="wrong"):
        mexwell.load("wrong.json")

    first = mexwell.sequence("0.6", 500, checkpoint="a.mex")
    assert json.loads(command("sequence", "--resume", "a.mex", "--heaps", "500", "--json").stdout)[
        "values"
    ] == list(first)
    assert mexwell.sequence("0.6", 900, checkpoint="a.mex") == mexwell.sequence("0.6", 900)
    first.plot("a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    mexwell.move_graph("*2").save("a.dot")
    assert Path("a.dot").read_text().startswith("digraph")
    Path("board.txt").write_text("B A\nC B\n")
    assert mexwell.solve("coins(@board.txt; B)").grundy == 1


@pytest.mark.parametrize("misere", [False, True])
def test_a_match_is_won_by_the_hints(misere):
    match = mexwell.play("kayles(7) + *1", misere=misere)
    match.move(0)
    match.undo()
    assert mexwell.solve(match.position, misere=misere).outcome == "N"
    while match.winner is None:
        match.move(match.hint())
    assert match.winner == "you"

    match = mexwell.play("kayles(7) + *1", misere=misere, second=True)
    while match.winner is None:
        match.move(0)
    assert match.winner == "mexwell"


def test_the_command_has_its_exit_status():
    assert command("quotient", "0.8.").returncode == 2
    assert command("--version").stdout == f"mexwell {mexwell.__version__}\n"


def test_the_stub_is_that_of_the_native_module():
    Path("allowed").write_text("mexwell._native.__all__\n")
    stubtest = [sys.executable, "-m", "mypy.stubtest", "mexwell._native", "--allowlist", "allowed"]
    # The stub needs neither, and reading them takes most of the time.
    skip = "[mypy-numpy.*,distributed.*]\nfollow_imports = skip\nfollow_imports_for_stubs = True\n"
    Path("mypy.ini").write_text("[mypy]\n" + skip)
    stubtest += ["--mypy-config-file", "mypy.ini"]
    result = subprocess.run(stubtest, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_lean_files_are_those_of_the_command():
    for command, result in [("quotient", mexwell.quotient("4.7")), ("sequence", mexwell.sequence("4.7"))]:
        printed = subprocess.check_output(["mexwell", command, "4.7", "--format", "lean"], text=True)
        assert result.lean() == printed
    own = mexwell.Game(lambda heap: range(heap), name="-/ axiom false : False")
    with pytest.raises(ValueError, match="without a code"):
        mexwell.quotient(own, 3).lean()


def test_a_strategy_sheet_serves_named_games_and_ones_own():
    sheet = mexwell.strategy("kayles", misere=True)
    assert (sheet.short, sheet.last_heap, sheet.sections[-1]["title"]) == (True, None, "A worked move")
    assert "one heap of 25" in str(sheet)
    assert sheet.latex().startswith("\\documentclass")
    own = mexwell.strategy(lambda heap: [[heap - take] for take in (1, 2) if take <= heap], 9)
    assert own.sections[1]["blocks"][1]["content"][1] == ["0", *"0120120120"]


def test_a_review_finds_the_move_that_threw_the_win_away():
    match = mexwell.play("nim(1,2,4)")
    assert match.review().start is None
    match.move("nim(1,2,2)")
    (slip,) = match.review().slips
    assert (slip.turn, slip.played, slip.better.to) == (
        1,
        mexwell.Position("nim(1,2,2)"),
        mexwell.Position("nim(1,2,3)"),
    )
