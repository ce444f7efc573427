"""Who wins a position, and how."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, Literal, Unpack

from . import _display, _native
from ._display import Diagram, FilePath
from ._errors import NotationError
from ._limits import Limits, T, compute, count, optional_count
from ._own_games import Game, as_own_game, heap_game, refuse_checkpoint
from ._positions import Groups, Move, Position, as_position, convention
from ._results import Comparison, Genus, GenusTable, Review, Slip, Solution
from ._states import Rules


def solve(
    position: Position | str,
    *,
    misere: bool = False,
    groups: Groups = "lose",
    explain: bool = False,
    max_moves: int | None = None,
    checkpoint: FilePath | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Who wins a position such as "kayles(4,5) + *2", and every winning move, up to `max_moves` or 1,000.

    `groups` is the rule for a misère group that runs out of moves, and `explain` says why, in `working`.
    `checkpoint` is a file to save the search to as it goes, and to go on from if it is there; the solution
    is then `stated`.
    """
    start, rule = as_position(position), convention(misere, groups)
    refuse_checkpoint(checkpoint, _calls_python(start))

    def job(run: _native.Run) -> Solution:
        solver = _native.Solver(explain, optional_count("max_moves", max_moves))
        (answer, latex), moves = solver.solve(run, start._handle, rule, checkpoint)
        winning_moves = [start._move(*move) for move in moves]
        return Solution._of(start._above(answer), position=start, winning_moves=winning_moves, _latex=latex)

    return compute(job, limits, calls_python=_calls_python(start))


def move_graph(
    position: Position | str, *, misere: bool = False, groups: Groups = "lose", **limits: Unpack[Limits]
) -> Diagram:
    """All the positions that play can reach, up to 200, each with its outcome."""
    start, rule = as_position(position), convention(misere, groups)

    def job(run: _native.Run) -> Diagram:
        return Diagram(*_native.Solver().move_graph(run, start._handle, rule))

    return compute(job, limits, calls_python=_calls_python(start))


def genus(position: Position | str, **limits: Unpack[Limits]) -> Genus:
    """The genus and the misère canonical form of a position."""
    start = as_position(position)

    def job(run: _native.Run) -> Genus:
        answer, latex = _native.Solver().genus(run, start._handle)
        return Genus._of(start._above(answer), position=start, _latex=latex)

    return compute(job, limits, calls_python=_calls_python(start))


def genus_table(game: str | Game | Rules, heaps: int = 20, **limits: Unpack[Limits]) -> GenusTable:
    """The genus of each heap of a game such as "kayles", or of a heap game of your own."""
    (native, is_own), own = heap_game(game, limits), as_own_game(game)

    def row(heap: int, answer: tuple[str, str], latex: str) -> Genus:
        return Genus._of(answer, _latex=latex, **({"position": own(heap)} if own and is_own else {}))

    def job(run: _native.Run) -> GenusTable:
        (answer, latex), rows = _native.Solver().genus_table(run, native, count("heaps", heaps))
        return GenusTable._of(
            answer, heaps=[row(heap, *each) for heap, each in enumerate(rows)], _latex=latex
        )

    return compute(job, limits, calls_python=is_own)


def compare(
    a: Position | str,
    b: Position | str,
    *,
    misere: bool = False,
    groups: Groups = "lose",
    within: str | None = None,
    heaps: int | None = None,
    **limits: Unpack[Limits],
) -> Comparison:
    """Whether two positions, or two heap games up to `heaps`, are equal; and if not, what tells them apart.

    `within` compares in misère play, with only the positions of that game as summands.
    """
    rule, solver = convention(misere or within is not None, groups), _native.Solver()
    first, second = _heap_game(a), _heap_game(b)

    def job(run: _native.Run) -> Comparison:
        if first and second and within is None:
            answer, summand = solver.compare_games(run, first, second, rule, optional_count("heaps", heaps))
            return Comparison._of(answer, distinguisher=summand and Position._of(summand, ()))
        x, y = as_position(a), as_position(b)
        if heaps is not None:
            raise ValueError('heaps is for two heap games, such as "0.161" and "0.36"')
        game = None if within is None else _native.Game.parse(run, within)
        answer, summand = solver.compare(run, x._handle, y._handle, rule, game)
        distinguisher = summand and Position._of(summand, x._games + y._games)
        return Comparison._of(x._above(y._above(answer)), distinguisher=distinguisher)

    return compute(job, limits, open_ended=heaps is None, calls_python=_calls_python(a, b))


def _calls_python(*positions: Position | str) -> bool:
    return any(isinstance(position, Position) and position._games for position in positions)


def _heap_game(text: Position | str) -> _native.Game | None:
    try:
        return _native.Game.parse_heap_game(text) if isinstance(text, str) else None
    except NotationError:
        return None


class Match:
    """A game against a perfect opponent, as `play` starts it. It is always your turn."""

    position: Position
    """The position in which you are to move."""
    reply: Move | None
    """Mexwell's last move."""

    def __init__(self, start: Position, misere: bool, groups: Groups, second: bool, limits: Limits) -> None:
        self._misere, self._groups, self._limits = misere, groups, limits
        self._solver = _native.Solver()
        self._history: list[tuple[Position, Move | None, Position]] = []
        self._is_opponent_stuck = False
        self.position, self.reply = start, None
        if second:
            self._answer(start)
        else:
            self._best(start)  # refuses a position that cannot be solved before the game starts

    @property
    def moves(self) -> list[Move]:
        """Your legal moves."""
        return self.position.moves(misere=self._misere, groups=self._groups, **self._limits)

    @property
    def winner(self) -> Literal["you", "mexwell"] | None:
        """None while the game goes on."""
        if self.moves:
            return None
        return "mexwell" if self._is_opponent_stuck == self._misere else "you"

    def move(self, choice: int | Move | Position | str) -> Move | None:
        """Make a move, by its index in `moves` or the position that it leaves, and return the reply."""
        moves, before = self.moves, (self.position, self.reply)
        if isinstance(choice, Move | Position | str):
            wanted = choice.to if isinstance(choice, Move) else as_position(choice)
            chosen = next((move for move in moves if move.to == wanted), None)
        else:
            chosen = moves[choice] if 0 <= choice < len(moves) else None
        if chosen is None:
            raise ValueError(f"{choice} is none of the moves from {self.position}")
        self._answer(chosen.to)
        self._history.append((*before, chosen.to))
        return self.reply

    def hint(self) -> Move | None:
        """A winning move if there is one, and otherwise the hardest to answer. Its `reason` says why."""
        hint = self._ask(self._solver.hint, self.position)
        return hint and self.position._move(*hint[0], reason=hint[1])

    def review(self) -> Review:
        """Which of your moves threw away a win, and what would have kept it."""
        turns = [(before._handle, after._handle) for before, _, after in self._history]
        answer, moves = self._ask(lambda run, _, rule: self._solver.review(run, turns, rule), self.position)
        slips = []
        for slip, move in zip(json.loads(answer[0])["slips"], moves, strict=True):
            before, _, after = self._history[slip["turn"] - 1]
            slips.append(Slip(slip["turn"], before, slip["outcome"], after, before._move(*move)))
        return Review._of(answer, slips=slips)

    def undo(self) -> None:
        """Take back your last move, and the reply."""
        if not self._history:
            raise ValueError("there is nothing to undo")
        self.position, self.reply, _ = self._history.pop()
        self._is_opponent_stuck = False

    def _ask(
        self, question: Callable[[_native.Run, _native.Position, tuple[bool, bool]], T], position: Position
    ) -> T:
        rule, is_own = convention(self._misere, self._groups), _calls_python(position)
        return compute(lambda run: question(run, position._handle, rule), self._limits, calls_python=is_own)

    def _best(self, position: Position) -> Move | None:
        move = self._ask(self._solver.choose_move, position)
        return move and position._move(*move)

    def _answer(self, position: Position) -> None:
        self.reply = self._best(position)
        self._is_opponent_stuck = self.reply is None
        self.position = position if self.reply is None else self.reply.to

    def __repr__(self) -> str:
        moves = self.moves
        listed = [f"{index:>4}  {move}" for index, move in enumerate(moves[: _display.MOST_ROWS])]
        end = ["Your move:", *listed] if moves else ["You win." if self.winner == "you" else "Mexwell wins."]
        return "\n".join([f"Mexwell: {self.reply}"] * (self.reply is not None) + [self.position.draw(), *end])

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_solver": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"_solver": _native.Solver()}


def play(
    position: Position | str,
    *,
    misere: bool = False,
    groups: Groups = "lose",
    second: bool = False,
    **limits: Unpack[Limits],
) -> Match:
    """Start a game against a perfect opponent, who moves first if `second`. The limits are for each move."""
    return Match(as_position(position), bool(misere), groups, second, limits)
