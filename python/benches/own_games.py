"""Times tables of a Wythoff variant against a plain loop over the same function, and as a vector game."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import mexwell

Square = tuple[int, int]
Rules = Callable[[Square], Iterable[Square]]

SIDE = 120
RUNS = 9


def listed(square: Square) -> list[Square]:
    """Maharaja Nim: the moves of a queen and of a knight."""
    x, y = square
    queen = (
        [(a, y) for a in range(x)]
        + [(x, b) for b in range(y)]
        + [(x - k, y - k) for k in range(1, min(x, y) + 1)]
    )
    return queen + [(x - a, y - b) for a, b in ((1, 2), (2, 1)) if a <= x and b <= y]


def yielded(square: Square) -> Iterator[Square]:
    x, y = square
    yield from ((a, y) for a in range(x))
    yield from ((x, b) for b in range(y))
    yield from ((x - k, y - k) for k in range(1, min(x, y) + 1))
    yield from ((x - a, y - b) for a, b in ((1, 2), (2, 1)) if a <= x and b <= y)


def plain_values(rules: Rules) -> list[Any]:
    values: dict[Square, int] = {}
    for square in ((x, y) for x in range(SIDE) for y in range(SIDE)):
        met, least = {values[option] for option in rules(square)}, 0
        while least in met:
            least += 1
        values[square] = least
    return list(values.values())


def plain_misere_outcomes(rules: Rules) -> list[Any]:
    outcomes: dict[Square, str] = {}
    for square in ((x, y) for x in range(SIDE) for y in range(SIDE)):
        outcome = "N"
        for option in rules(square):
            if outcomes[option] == "P":
                outcome = "N"
                break
            outcome = "P"
        outcomes[square] = outcome
    return list(outcomes.values())


def timed(job: Callable[..., Any], *arguments: Any, **keywords: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = job(*arguments, **keywords)
    return time.perf_counter() - start, result


def race(rules: Rules, misere: bool) -> None:
    pairs = []
    for _ in range(RUNS):
        ours, table = timed(
            mexwell.table, mexwell.Game(rules), x=range(SIDE), y=range(SIDE), misere=misere, progress=False
        )
        theirs, expected = timed(plain_misere_outcomes if misere else plain_values, rules)
        assert table.cells.ravel().tolist() == expected
        pairs.append((ours, theirs, theirs / ours))
    ours, theirs, ratio = map(statistics.median, zip(*pairs, strict=True))
    print(f"| {rules.__name__} | {table.play} | {ours:.3f} | {theirs:.3f} | {ratio:.2f}× |")


if __name__ == "__main__":
    print("| options | play | Mexwell, s | plain loop, s | ratio |\n|---|---|---|---|---|")
    for function in (listed, yielded):
        race(function, misere=False)
        race(function, misere=True)
    game, sides = "vector{(k,0),(0,k),(k,k),(1,2),(2,1)}(x,y)", {"x": range(2000), "y": range(2000)}
    runs = [timed(mexwell.table, game, **sides) for _ in range(3)]
    assert runs[0][1].cells[:SIDE, :SIDE].ravel().tolist() == plain_values(listed)
    print(f"\n2,000 by 2,000 as a vector game: {statistics.median(seconds for seconds, _ in runs):.2f} s")
