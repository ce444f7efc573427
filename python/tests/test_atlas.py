"""A seeded sample of the atlas is what solving again gives."""

import csv
import random
import re
from collections import Counter

import pytest
from support import ROOT

import mexwell


def rows_of(text):
    return list(csv.DictReader(text.replace("'", "").splitlines()))


ROWS = rows_of((ROOT / "atlas" / "octal.csv").read_text())


def sample(status, rule_kind, size):
    """Of the rows with small quotients, since the others had up to 20 seconds each."""
    alike = (row for row in ROWS if (row["status"], row["rule_kind"]) == (status, rule_kind))
    small = [row for row in alike if int(row["order"]) < 160 and int(row["heaps"]) < 500]
    return random.Random(1).sample(small, size)


@pytest.mark.parametrize(
    ("status", "rule_kind", "size"),
    [
        ("solved", "", 50),
        ("solved", "firm", 50),
        ("solved", "tame", 3),
        ("relative", "firm", 1),
        ("infinite", "leader", 10),
        ("infinite", "automaton", 1),
        ("infinite", "counter", 10),
    ],
)
def test_rows_are_what_a_survey_gives(status, rule_kind, size):
    rows = sample(status, rule_kind, size)
    games = [row["game"] for row in rows]
    mexwell.survey(games, "a.db", steps=["quotient", "check"], time_limit=600, memory_limit="512MiB")
    periodic = [row["game"] for row in rows if row["sequence_period"]]
    mexwell.survey(periodic, "a.db", steps="sequence", time_limit=600)
    # `same_as` depends on the other games of a survey, and `sequence_heaps` on a time limit.
    columns = [name for name in ROWS[0] if name not in ("same_as", "sequence_heaps", "confirmed_by")]
    again = {row["game"]: row for row in rows_of(mexwell.Survey("a.db").to_csv(columns=columns))}
    assert again == {row["game"]: {name: row[name] for name in columns} for row in rows}


def test_the_stated_counts_are_those_of_the_checked_rows():
    kinds = Counter((row["status"], row["whole_game"]) for row in ROWS if row["check_status"] == "valid")
    assert kinds.total() == len(ROWS) == 2 * 8**3
    order = [
        ("solved", "true"),
        ("relative", "true"),
        ("infinite", "true"),
        ("infinite", "false"),
        ("stopped", "false"),
    ]
    counts = [str(kinds[kind]) for kind in order]
    assert re.findall(r"(\d+) are (?:solved|proved|open)", (ROOT / "README.md").read_text()) == counts
    assert re.findall(r"\| (\d+) \| `", (ROOT / "atlas" / "README.md").read_text()) == counts


def test_every_row_has_a_second_checker():
    rows = ROWS + rows_of((ROOT / "atlas" / "quaternary.csv").read_text())
    assert {row["confirmed_by"] for row in rows} == {"check lean verify", "check lean"}


def test_notable_quotients_have_their_properties():
    page = (ROOT / "atlas" / "notable.md").read_text()
    notable = re.findall(r"^\| ([\w ]+) \| `(.+)` \| (\w+) \| ([\d,]+) \|", page, re.M)
    assert len(notable) >= 6
    for name, game, heaps, order in notable:
        structure = mexwell.algebra(game, None if heaps == "all" else int(heaps))
        assert structure.order == int(order.replace(",", ""))
        lacks = {"unfaithful": structure.faithful, "irregular": structure.regular}
        assert lacks[name] is False if name in lacks else int(name.split()[-1]) in structure.periods


def test_a_maximal_subgroup_of_4_726_misses_p():
    quotient = mexwell.quotient("4.726", 10)
    assert quotient.check()
    identity = quotient.phi(10) ** 8
    group = [x for x in quotient.structure().elements if (x["idempotent"], x["index"]) == (str(identity), 1)]
    assert [(x["word"], x["in_p"]) for x in group] == [
        (word, False) for word in ["j^8", "aj^8", "j^9", "aj^9"]
    ]
