"""Makes the tables and notable.md. The surveys stay in target/atlas, so that a killed run goes on."""

import argparse
import csv
import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from confirm import confirmations

import mexwell

Row = dict[str, Any]

ATLAS = Path(__file__).parent
WORK = ATLAS.parent / "target" / "atlas"

COLUMNS = (
    "game,status,heaps,order,p_size,period,preperiod,next_order_at_least,stopped_by,tame,regular,faithful,"
    "element_periods,same_as,check_status,sequence_period,sequence_preperiod,sequence_heaps,"
    "rule_kind,infinite_from,whole_game"
)
SECONDS = 20
SEARCH_MEMORY = "4 MiB"
SEED = 1
SEQUENCE_COLUMNS = "game,alike,time_limit,heaps,period,preperiod,largest,rare_heaps,last_rare_heap"
SEQUENCE_SECONDS = 60
COMPARED_VALUES = 5900
SOUGHT_PERIODS = range(3, 13)


@dataclass(frozen=True)
class Search:
    db: str
    family: str
    sample: int | None = None
    heaps: int | None = None

    def run(self) -> list[Row]:
        survey = mexwell.survey(
            self.family,
            WORK / self.db,
            sample=self.sample,
            seed=SEED,
            heaps=self.heaps,
            time_limit=SECONDS,
            memory_limit=SEARCH_MEMORY,
        )
        return survey.rows(columns="game,status,heaps,growth,element_periods,regular,faithful")

    def describe(self, rows: list[Row]) -> str:
        chosen = "all" if self.sample is None else f"a sample, with seed {SEED}"
        extent = "" if self.heaps is None else f", to heap {self.heaps}"
        unfinished = sum(row["status"] in ("stopped", "infinite") for row in rows)
        return f"| `{self.family}` | {chosen}{extent} | {len(rows):,} | {unfinished:,} |"


SEARCHES = [
    Search("braces.db", "braces(3,5)"),
    Search("braces.db", "braces(4,4)", sample=200_000),
    Search("braces.db", "braces(5,4)", sample=200_000),
    Search("codes.db", "0.xxxxx", heaps=64),
    Search("codes.db", "4.xxxx", heaps=64),
]


TABLES = {"octal": "x.xxx", "quaternary": "quaternary(0.xxxx)"}


def solve_family(name: str) -> mexwell.Survey:
    return mexwell.survey(TABLES[name], WORK / f"{name}.db", time_limit=SECONDS, memory_limit="512MiB")


def make_table(name: str) -> None:
    family, db = TABLES[name], WORK / f"{name}.db"
    solve_family(name)
    mexwell.survey(family, db, steps="sequence", time_limit=5)
    survey = mexwell.survey(family, db, steps="check", time_limit=math.inf)
    if unproved := survey.rows("check_status!=valid", columns="game,check_error"):
        raise SystemExit(f"these quotients did not pass the check: {unproved}")
    confirmed = confirmations(survey, WORK / "confirmed")
    heading, *rows = survey.to_csv(columns=COLUMNS).splitlines()
    checkers = (" ".join(["check", *confirmed[row.split(",")[0].lstrip("'")]]) for row in rows)
    lines = map(",".join, zip([heading, *rows], ["confirmed_by", *checkers], strict=True))
    (ATLAS / f"{name}.csv").write_text("".join(f"{line}\n" for line in lines))


def make_sequences() -> None:
    """Runs the games without a period in octal.csv, one for each sequence, but not those in sequences.csv."""
    with (ATLAS / "octal.csv").open() as table:
        unsolved = [
            row["game"] for row in csv.DictReader(table) if not row["sequence_period"] and not row["same_as"]
        ]
    alike: dict[tuple[int, ...], list[str]] = {}
    for game in unsolved:
        values = itertools.dropwhile(lambda value: value == 0, mexwell.sequence(game, 2 * COMPARED_VALUES))
        alike.setdefault(tuple(itertools.islice(values, COMPARED_VALUES)), []).append(game)
    path = ATLAS / "sequences.csv"
    lines = path.read_text().splitlines()[1:] if path.exists() else []
    rows = {line.partition(",")[0]: line for line in lines}
    for game, *others in alike.values():
        if game not in rows:
            rows[game] = ",".join(map(str, [game, " ".join(others), *sequence_reach(game)]))
            path.write_text("\n".join([SEQUENCE_COLUMNS, *sorted(rows.values()), ""]))


def sequence_reach(game: str) -> list[object]:
    run = mexwell.sequence(game, summary=True, time_limit=SEQUENCE_SECONDS, threads=1)
    rare = run.rare["heaps"] if run.rare else []
    period = [run.period, run.preperiod] if run.proved else ["", ""]
    return [SEQUENCE_SECONDS, run.heaps, *period, run.largest, len(rare) or "", rare[-1] if rare else ""]


def scan_subgroups() -> None:
    """Prints each maximal subgroup that has no element of P."""
    quotients = subgroups = 0
    for survey in map(solve_family, TABLES):
        for row in survey.rows("order>1", columns="game"):
            structure = survey.quotient(row["game"]).structure()
            met = {x["idempotent"] for x in structure.elements if x["in_p"] and x["index"] <= 1}
            quotients, subgroups = quotients + 1, subgroups + len(structure.idempotents)
            if missed := set(structure.idempotents) - met:
                print(f"{row['game']}: the subgroups of {sorted(missed)} miss P")
    print(f"scanned {subgroups} maximal subgroups of {quotients} quotients")


def stages(row: Row) -> Iterator[tuple[int, range]]:
    """Each order of a game, with the heaps that have it."""
    ends = [heap for heap, _, _ in row["growth"][1:]] + [row["heaps"] + 1]
    for (start, order, _), end in zip(row["growth"], ends, strict=False):
        yield order, range(start, end)


def smallest(rows: Iterable[Row], has_it: Callable[[mexwell.Structure], bool]) -> mexwell.Quotient | None:
    """The smallest quotient with a property, among those that these games have on their way."""
    candidates = [(order, row["game"], heaps) for row in rows for order, heaps in stages(row)]
    candidates.sort(key=lambda candidate: (candidate[0], len(candidate[1]), candidate[1]))
    for _, game, heaps in candidates:
        # A heap that leaves the order as it is can still break faithfulness.
        if has_it(mexwell.quotient(game, heaps[-1], threads=1).structure()):
            quotients = (mexwell.quotient(game, heap, threads=1) for heap in heaps)
            return next(quotient for quotient in quotients if has_it(quotient.structure()))
    return None


def describe(name: str, quotient: mexwell.Quotient | None) -> str:
    if quotient is None:
        return f"| {name} | none found | | | | |"
    if not quotient.check():
        raise SystemExit(f"the quotient of {quotient.game} did not pass the check")
    heaps = "all" if quotient.status == "solved" else quotient.heaps
    periods = ", ".join(map(str, quotient.structure().periods))
    return f"| {name} | `{quotient.game}` | {heaps} | {quotient.order:,} | {quotient.p_size} | {periods} |"


def make_notable() -> None:
    searched = [search.run() for search in SEARCHES]
    rows = [row for rows in searched for row in rows if row["element_periods"]]

    def with_period(period: int) -> str:
        # An earlier quotient is an image of a submonoid of a later one, so its periods divide the later ones.
        multiples = (row for row in rows if any(other % period == 0 for other in row["element_periods"]))
        return describe(
            f"an element of period {period}", smallest(multiples, lambda found: period in found.periods)
        )

    def without(trait: str, name: str) -> str:
        return describe(
            name, smallest((row for row in rows if not row[trait]), lambda found: not getattr(found, trait))
        )

    periods = {period for row in rows for period in row["element_periods"] if period > 2}.union(
        SOUGHT_PERIODS
    )
    found = [
        *map(with_period, sorted(periods)),
        without("faithful", "unfaithful"),
        without("regular", "irregular"),
    ]
    bounds = map(Search.describe, SEARCHES, searched)
    template = (ATLAS / "notable.md.in").read_text()
    page = template.format(
        found="\n".join(found), bounds="\n".join(bounds), memory=SEARCH_MEMORY, seconds=SECONDS
    )
    (ATLAS / "notable.md").write_text(page)


if __name__ == "__main__":
    parts: dict[str, Callable[[], None]] = {name: functools.partial(make_table, name) for name in TABLES}
    parts |= {"notable": make_notable, "sequences": make_sequences, "subgroups": scan_subgroups}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="do only this")
    part = parser.parse_args().part
    WORK.mkdir(parents=True, exist_ok=True)
    for make in [parts[part]] if part else parts.values():
        make()
