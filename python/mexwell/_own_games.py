"""Games whose rules are a Python function."""

from __future__ import annotations

import inspect
import pkgutil
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Unpack

from . import _native
from ._errors import RulesError
from ._limits import Limits, compute, optional_count
from ._positions import Position
from ._states import Definition, Describe, Notation, OwnGame, Rules


class Game:
    """A game of your own, from a function that takes a position and returns or yields its options.

    A position is anything hashable, and a list of positions is their sum. If the position is a whole
    number, a tuple of whole numbers is a sum too. Calling the game gives a `Position`:

    >>> import mexwell
    >>> @mexwell.Game
    ... def half(n):
    ...     return [n - taken for taken in range(1, n // 2 + 1)]
    >>> mexwell.solve(half(12) + "*2").winning_moves[0].to
    Position('half(9) + *2')

    If every move leaves smaller whole numbers, the game is a heap game, for `sequence` and `quotient`.
    `notation(position)` may say how a position prints, and `describe(position, parts)` may put into words
    the move that leaves that list of positions.

    `takes` declares that a move of a heap game takes at most so many tokens, and that the same moves are
    allowed in heaps of every size. `sequence` and `quotient` then work on its `code`, and can prove a period.

    `cycles` declares that play may come back to a position, and so end in a draw. Play must then reach only
    finitely many positions, and no cycle may pass through a move that leaves a sum.
    """

    def __init__(
        self,
        options: Rules,
        name: str | None = None,
        *,
        notation: Notation | None = None,
        describe: Describe | None = None,
        takes: int | Iterable[int] | None = None,
        cycles: bool = False,
    ) -> None:
        if not callable(options):
            raise TypeError(f"a game's rules are a function from a position to its options, not {options!r}")
        _require_parameters(
            options, "the rules take one argument, the position, and give its options", "position"
        )
        _require_parameters(
            notation, "`notation` takes one argument, the position, and gives text", "position"
        )
        _require_parameters(
            describe,
            "`describe` takes two arguments, a position and the list that a move leaves",
            "position",
            "parts",
        )
        self.takes = optional_count("takes", max(takes, default=0) if isinstance(takes, Iterable) else takes)
        own_name = getattr(options, "__name__", "")
        self.options, self.cycles = options, bool(cycles)
        self.name = name or (own_name if own_name.isidentifier() else "game")
        self._notation, self._describe = notation, describe

    def __call__(self, *positions: Hashable | list[Hashable], **limits: Unpack[Limits]) -> Position:
        """The sum of these positions. The rules are asked later, about those that a search meets.

        The limits are for listing all that play can reach, which pickling does.
        """
        starts = [part for one in positions for part in (one if isinstance(one, list) else [one])]
        game = OwnGame.starting(self._definition(), starts, limits)
        return Position._of(game.position(starts), (game,))

    @property
    def code(self) -> str | None:
        """If `takes` is declared, the game in the notation, such as "0.77". A false one is a RulesError."""
        return None if self.takes is None else self._code({})

    def _code(self, limits: Limits) -> str:
        rules, takes = self._heap_rules(), self.takes or 0
        return str(compute(lambda run: rules.declared(run, takes), limits, calls_python=True))

    def __reduce__(self) -> tuple[Any, ...]:
        # As a decorator, the game has taken the name by which its function would be pickled.
        module, name = (getattr(self.options, part, "") for part in ("__module__", "__qualname__"))
        if getattr(sys.modules.get(module), name, None) is self:
            return pkgutil.resolve_name, (f"{module}:{name}",)
        return Game, (self.options, self.name), self.__dict__

    def __repr__(self) -> str:
        return f"Game({self.name})"

    def _heap_rules(self) -> _native.Game:
        definition = self._definition()
        try:
            moves_from_zero = definition.moves_from_zero()
        except TypeError as error:
            error.add_note(
                f"{self.name} was asked about heap 0, since a heap game is wanted here. If its positions"
                " are not whole numbers, start from one of them, as in mexwell.quotient(game(start)),"
                " or make a table, as in mexwell.table(lambda n: game((n, 3)), n=range(20))."
            )
            raise
        if moves_from_zero:
            raise RulesError(
                f"{self.name}(0) has a move, but in a heap game every move leaves smaller heaps;"
                f" mexwell.table({self.name}, n=range(20)) takes any Game on whole numbers"
            )
        return _native.Game.from_heap_rules(self.name, definition.options_of)

    def _definition(self) -> Definition:
        return Definition(self.name, self.options, self._notation, self._describe, self.cycles)


def _require_parameters(function: Callable[..., object] | None, expected: str, *names: str) -> None:
    if function is None:
        return
    if not callable(function):
        raise TypeError(f"{expected}; {function!r} is no function")
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # some built-in functions do not tell
        return
    try:
        signature.bind(*names)
    except TypeError:
        name = getattr(function, "__name__", "this function")
        advice = "; give a position of several numbers as one tuple, as in game((3, 5))"
        is_spread = len(names) == 1 and len(signature.parameters) > 1
        raise TypeError(f"{expected}, but {name} takes {signature}{advice * is_spread}") from None


def heap_game(game: object, limits: Limits) -> tuple[_native.Game, bool]:
    """The game that text, a `Game` or a function gives, and whether it will call Python."""
    own = as_own_game(game)
    if own is not None and own.takes is None:
        return own._heap_rules(), True
    text = game if own is None else own._code(limits)
    if not isinstance(text, str):
        raise TypeError(f'a heap game is text such as "0.77", a Game or a function; not {game!r}')
    return _native.Game.parse_heap_game(text), False


def refuse_checkpoint(checkpoint: object, calls_python: bool) -> None:
    if checkpoint is not None and calls_python:
        raise ValueError(
            "a checkpoint cannot tell whether a function has changed, so it needs games in the notation"
        )


def as_own_game(game: object) -> Game | None:
    return game if isinstance(game, Game) else Game(game) if callable(game) else None
