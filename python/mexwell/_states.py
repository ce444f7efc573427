"""The positions of a user's game, numbered for the library as its search meets them."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from . import _native
from ._errors import RulesError
from ._limits import Limits, compute

Rules = Callable[[Any], Iterable[Any]]
Notation = Callable[[Any], str]
Describe = Callable[[Any, list[Any]], str]
Numbered = tuple[int, int]
"""A state's number, and the memory that it holds."""

_MOST_LISTED = 10**6


@dataclass(frozen=True)
class Definition:
    """What the user gave."""

    name: str
    options: Rules
    notation: Notation | None
    describe: Describe | None
    cycles: bool = False

    def options_of(self, state: Hashable) -> Iterable[Any]:
        options: Iterable[Any] | None = self.options(state)
        if options is None:
            raise TypeError(f"{self.name} returns None for {state!r}; where there is no move, return []")
        if not hasattr(options, "__iter__") and not hasattr(options, "__getitem__"):
            raise TypeError(
                f"{self.name} returns {options!r} for {state!r}; return a list of all the options"
            )
        return options

    def moves_from_zero(self) -> bool:
        return any(True for _ in self.options_of(0))

    def write(self, state: Hashable) -> str:
        if self.notation is not None:
            return str(self.notation(state))
        return f"{self.name}({state if isinstance(state, Integral) else repr(state)})"


class States:
    """The library uses all its public names, and leaves an exception in `fault`."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.states: list[Hashable] = []
        self.names: list[str] = []
        self.fault: BaseException | None = None
        self.numbers: dict[Hashable, Numbered] = {}
        self._taken_names: set[str] = set()

    @functools.cached_property
    def zero_is_empty(self) -> bool:
        return not self.definition.moves_from_zero()

    def numbered(self, states: Iterable[Hashable]) -> list[Numbered]:
        return [
            self.number(state)
            for state in states
            if not (type(state) is int and state == 0 and self.zero_is_empty)
        ]

    def number(self, state: Hashable) -> Numbered:
        try:
            known = self.numbers.get(state)
        except TypeError as error:
            error.add_note(f"A position must be hashable, and {state!r} is not: use a tuple or a frozenset.")
            raise
        return known or self._add(state)

    def _add(self, state: Hashable) -> Numbered:
        number, name = len(self.states), self.definition.write(state)
        # An answer must tell apart two states that print alike. Lone surrogates cannot reach the library.
        name = (f"{name}#{number}" if name in self._taken_names else name).encode().decode()
        self._taken_names.add(name)
        self.states.append(state)
        self.names.append(name)
        return self.numbers.setdefault(state, (number, sys.getsizeof(state) + sys.getsizeof(name)))

    @staticmethod
    def is_heap(state: Hashable) -> bool:
        return isinstance(state, Integral)

    def advise(self, error: BaseException, state: Hashable) -> None:
        if isinstance(error, TypeError) and self.is_heap(state):
            error.add_note(
                f"The rules were asked about the position {state}. game(3, 5) is the sum of 3 and 5;"
                " one position of two numbers is game((3, 5))."
            )

    def describe(self, number: int, parts: list[int]) -> str | None:
        describe = self.definition.describe
        return describe and str(describe(self.states[number], [self.states[part] for part in parts]))


_shared: ContextVar[dict[Hashable, OwnGame] | None] = ContextVar("shared_games", default=None)


@contextlib.contextmanager
def sharing_games() -> Iterator[dict[Hashable, OwnGame]]:
    """Meanwhile all positions with the same rules are of one game, so a solver's tables serve them all."""
    games: dict[Hashable, OwnGame] = {}
    token = _shared.set(games)
    try:
        yield games
    finally:
        _shared.reset(token)


class OwnGame:
    """The game of the positions that one call of a `Game` gives, and of all that they lead to."""

    def __init__(self, definition: Definition, starts: list[Hashable], limits: Limits) -> None:
        self.definition, self._starts, self._limits = definition, starts, limits
        self._states = States(definition)
        self._handle = _native.OwnGame(definition.name, self._states, definition.cycles)

    @classmethod
    def starting(cls, definition: Definition, starts: list[Hashable], limits: Limits) -> OwnGame:
        """A new game, since the function may have changed its mind; but see `sharing_games`."""
        shared = _shared.get()
        functions = (definition.options, definition.notation, definition.describe)
        key = (definition.name, definition.cycles, *map(id, functions))
        if shared is None or key not in shared:
            game = cls(definition, starts, limits)
            return game if shared is None else shared.setdefault(key, game)
        return shared[key]

    def position(self, states: Iterable[Hashable]) -> _native.Position:
        terms = [self._handle.position(state) for state in self._states.numbered(states)]
        return functools.reduce(_native.Position.plus, terms) if terms else _native.Position("*0")

    def find(self, term: _native.Position) -> tuple[Hashable, int] | None:
        """The state of a term of this game, and the number of its copies."""
        found = self._handle.components(term)
        return next(((self._states.states[number], copies) for number, copies in found), None)

    def raise_fault(self) -> None:
        fault, self._states.fault = self._states.fault, None
        if fault is not None:
            raise fault

    def fingerprint(self, state: Hashable) -> bytes:
        """A digest of the state's name and all play from it."""
        if self.definition.cycles:
            moves = self._moves_from([state])
            named = {
                self._states.names[number]: sorted(
                    sorted(self._states.names[part] for part in parts) for parts in options
                )
                for number, options in moves.items()
            }
            return hashlib.sha256(
                repr((self.definition.write(state), sorted(named.items()))).encode()
            ).digest()
        game = self._listed([state])
        digests = [b""]
        for heap, name in enumerate(game.components()[1:], 1):
            options = {tuple(sorted(digests[part] for part in parts)) for parts in game.options(heap)}
            digests.append(hashlib.sha256(repr((name, sorted(options))).encode()).digest())
        return digests[-1]

    def _moves_from(self, starts: list[Hashable]) -> dict[int, list[list[int]]]:
        """The options of all that play can reach, by their numbers."""
        moves: dict[int, list[list[int]]] = {}
        waiting = [number for number, _ in self._states.numbered(starts)]
        while waiting:
            if len(moves) > _MOST_LISTED:
                raise RulesError(f"the game is too large: it has over {_MOST_LISTED} positions")
            if (number := waiting.pop()) not in moves:
                moves[number] = self._handle.options(number)
                waiting += {part for parts in moves[number] for part in parts}
        return moves

    def _listed(self, starts: list[Hashable]) -> _native.Game:
        position = self.position(starts)
        return compute(lambda run: _native.Game.from_position(run, position), self._limits, open_ended=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # A function may not pickle, and a table of its answers does. The library's listing keeps the limits.
        if not self.definition.cycles:
            self._listed(self._starts)
        states = self._states.states
        options = {
            states[number]: [[states[part] for part in parts] for parts in moves]
            for number, moves in self._moves_from(states[:]).items()
        }
        names = dict(zip(states, self._states.names, strict=True))
        table = replace(self.definition, options=options.__getitem__, notation=names.__getitem__)
        return OwnGame, (table, self._starts, {})
