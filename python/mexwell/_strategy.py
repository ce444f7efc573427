"""A strategy that a person can use."""

from typing import Unpack

from . import _native
from ._limits import Limits, compute, optional_count
from ._own_games import Game
from ._positions import convention
from ._quotients import GameLike, as_source, native_game
from ._results import Sheet

SEARCH_SECONDS = 10


def strategy(
    game: GameLike, heaps: int | None = None, *, misere: bool = False, **limits: Unpack[Limits]
) -> Sheet:
    """All that a player needs to win a game such as "kayles", "wythoff" or your own, without a computer.

    A position stands for all sums of what can arise from it. Without `heaps` or a `time_limit`, it looks for
    10 seconds for a strategy for all heaps, and otherwise gives one for those that it has solved.
    """
    source, rule, last = as_source(game), convention(misere, "lose"), optional_count("heaps", heaps)
    if heaps is None and limits.get("time_limit") is None:
        limits["time_limit"] = SEARCH_SECONDS

    def job(run: _native.Run) -> Sheet:
        if isinstance(source, str):
            answer, latex = _native.Game.strategy_of(run, source, rule, last)
        else:
            answer, latex = native_game(run, source).strategy(run, rule, last)
        return Sheet._of(answer, _latex=latex)

    return compute(job, limits, open_ended=heaps is None, calls_python=isinstance(source, Game))
