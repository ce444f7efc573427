"""Misère quotients."""

from __future__ import annotations

import functools
import json
import math
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, Self, Unpack

from . import _display, _native
from ._display import Diagram, FilePath
from ._errors import NotDetermined, Stop
from ._heaps import Declared, Heaps
from ._limits import Limits, T, compute, count, optional_count
from ._monoids import Element, Monoid, Names, joined
from ._own_games import Game, as_own_game
from ._positions import Position
from ._results import MexVerdict, TransitionAlgebra, Verdict, summarised
from ._states import Rules
from .typing import Lasso, Rule


class _GameInFile(NamedTuple):
    """A game with rules of its own, known only by the options that a quotient file lists."""

    text: str


GameLike = str | Position | Game | Rules
Source = str | Position | Game | _GameInFile | Declared

_PHI_COLUMNS = 12
# The checker has this long for a quotient from a pickle or a database. A larger one waits for `verified`.
_QUICK_CHECK: Limits = {"time_limit": 2, "progress": False}


class Quotient(Monoid):
    """The misère quotient of a game's heaps up to `heaps`, as `quotient` gives it.

    A sum of heaps is a P-position exactly when the product of their values is in the P-portion.
    If the status is "infinite" or "relative", this is a partial quotient, and `outcome` also uses the `rule`.
    """

    game: str = summarised("game", "The game, as it prints.")
    status: Literal["solved", "partial", "stopped", "infinite", "relative"] = summarised(
        "status",
        "It covers all heaps; those asked for; those finished within a limit; it is infinite; "
        "or it is finite exactly if the Grundy values are bounded.",
    )
    proved: bool = summarised("proved", "Whether it is proved. If not, all is only stated, until `verified`.")
    heaps: int = summarised("heaps", "The last heap that was worked out.")
    period: int | None = summarised("period", "The least period of Φ, if it is proved.")
    preperiod: int | None = summarised("preperiod", "The least heap, 1 or more, from which Φ repeats.")
    tame: bool = summarised("tame", "Whether this is the quotient of some nim-heaps.")
    growth: list[tuple[int, int, int]] = summarised(
        "growth", "The heap, the order and the size of P, for each heap that enlarges the quotient."
    )
    generator_heaps: list[int] = summarised("generator_heaps", "The heap of each generator.")
    next_order_at_least: int | None = summarised(
        "next_order_at_least", "If stopped, a lower bound on the order with the next heap."
    )
    bound_proved: bool = summarised(
        "bound_proved", "Whether that bound is proved. One from a pickle or a database is only stated."
    )
    stopped_by: Stop | None = summarised("stopped_by", "The limit that ended the run early.")
    longest_lassos: list[Lasso] | None = summarised(
        "longest_lassos", "If stopped, the heaps whose outcomes were slowest to repeat."
    )
    infinite_from: int | None = summarised(
        "infinite_from", "The first heap whose partial quotient is infinite, if there is one and it is known."
    )
    rule_kind: Literal["firm", "tame", "leader", "automaton", "counter"] | None = summarised(
        "rule_kind", "That of `rule`."
    )
    rule_text: str | None = summarised(
        "rule_text", "A proved firm, tame or leader rule as a player reads it."
    )
    whole_game: bool = summarised("whole_game", "Whether the monoid or the rule decides every sum.")
    statements: list[str] = summarised("statements", "What is proved and what is not, in sentences.")

    _summary: dict[str, Any]
    _source: Source
    _game: _native.Game

    def __init__(self) -> None:
        raise TypeError("a Quotient comes from mexwell.quotient or mexwell.load")

    @classmethod
    def _of(cls, native: _native.Monoid, game: _native.Game, source: Source) -> Quotient:
        made = cls.__new__(cls)
        made._handle, made._game, made._summary = native, game, json.loads(native.summary())
        made._summary["growth"] = [tuple(step) for step in made.growth or ()]
        made._source = made.game if isinstance(source, str) else source
        return made

    @classmethod
    def _restore(cls, source: Source, saved: str) -> Quotient:
        game = compute(lambda run: native_game(run, source), {}, open_ended=False)
        try:
            return cls._verify(source, game, saved, _QUICK_CHECK)
        except NotDetermined:
            return cls._of(_native.Monoid.restore(game, saved), game, source)

    @classmethod
    def _verify(cls, source: Source, game: _native.Game, saved: str, limits: Limits) -> Quotient:
        def job(run: _native.Run) -> _native.Monoid:
            return _native.Monoid.verify(run, game, saved)

        native = compute(job, limits, open_ended=False, calls_python=isinstance(source, Game))
        return cls._of(native, game, source)

    def verified(self, **limits: Unpack[Limits]) -> Quotient:
        """Itself if it is `proved`, or else a checked copy. A wrong one raises ValueError."""
        if self.proved:
            return self
        checked = self._verify(self._source, self._game, self.to_json(), limits)
        checked._readings = self._readings
        return checked

    @functools.cached_property
    def _heaps(self) -> Heaps:
        return Heaps(self._game, self._source)

    @property
    def components(self) -> list[Any] | None:
        """For a finite game, the position that each heap stands for, from heap 0.

        Those of your own game are its states, and heap 0 is then the empty sum `[]`. Any other is text.
        """
        return self._heaps.components()

    @property
    def rule(self) -> Rule | None:
        """The rule that gives outcomes, if there is one, with the fields that a file has."""
        rule: Rule | None = json.loads(self._handle.rule())
        return rule

    def phi(self, *heaps: Any) -> Element:
        """The value of a heap or a position, or of their sum. Raises NotDetermined if that is not covered.

        Each is a heap's number, a `Position`, text such as "kayles(4,5)", or a state of your own game.
        """
        value = self.identity
        for heap, copies in self._heaps.of(list(heaps)):
            value *= self._phi(heap) ** copies
        return value

    def _phi(self, heap: int) -> Element:
        index = self._handle.phi(heap)
        if index is None:
            raise NotDetermined(f"heap {heap} is past {self.heaps}, the last of this quotient")
        return Element(self, index)

    def outcome(self, heaps: Any, **limits: Unpack[Limits]) -> Literal["P", "N"]:
        """The misère outcome of a sum: a position, a list as for `phi`, or a mapping to numbers of copies.

        It is "P" if the player to move loses. Raises NotDetermined for a sum that is not covered.
        The limits are for the Grundy values that a firm or tame rule needs.
        """
        parts = self._heaps.parts_of(heaps)
        terms = parts.items() if isinstance(parts, Mapping) else ((part, 1) for part in parts)
        counted = [
            (heap, count("a number of copies", own * count("a number of copies", copies)))
            for part, copies in terms
            for heap, own in self._heaps.of(part)
        ]
        if not self.proved:
            raise NotDetermined("this quotient is only stated; `verified()` gives a proved one")
        is_p = self._compute(lambda run: self._handle.is_p_position(run, counted), limits)
        if is_p is None:
            raise NotDetermined("this quotient does not cover that sum")
        return "P" if is_p else "N"

    def check(self, **limits: Unpack[Limits]) -> Verdict:
        """Prove or refute it without the solver."""
        return Verdict._of(self._compute(self._handle.check, limits, open_ended=False))

    def mex(self, options: str | Iterable[Element | str], **limits: Unpack[Limits]) -> MexVerdict:
        """The value of a new game whose options have these values, if the quotient stays as it is."""
        indices = self._indices(options)
        answer = self._compute(lambda run: self._handle.mex(run, indices), limits, open_ended=False)
        return MexVerdict._of(self._above(answer))

    def transitions(self, max_pairs: int = 20_000, **limits: Unpack[Limits]) -> TransitionAlgebra:
        """The transition algebra: its minimal pairs and, if there are at most `max_pairs`, all of them."""
        most = count("max_pairs", max_pairs)
        return TransitionAlgebra._of(self._compute(lambda run: self._handle.transitions(run, most), limits))

    def board(self, *, names: Names = None) -> Diagram:
        """For a coin game, its board with Φ of a coin on each vertex."""
        return Diagram(*self._handle.board(joined(names)))

    def report(self, *, full: bool = False) -> str:
        """The text that the command line prints."""
        return self._headed(self._handle.report(full))

    def lean(self, **limits: Unpack[Limits]) -> str:
        """A Lean file that proves it and its rule. Raises ValueError for a kind that Lean does not cover."""
        return self._compute(self._handle.lean, limits, open_ended=False)

    def to_json(self, *, with_options: bool = False) -> str:
        """The text of its file, as `save` writes it."""
        if with_options:
            return self._compute(lambda run: self._handle.with_options(run, None), {}, open_ended=False)
        return self._handle.to_json()

    def save(self, path: FilePath, *, with_options: bool = False) -> None:
        """Write a quotient file: as JSON, or for MisereSolver if the name ends in .msv.

        `with_options` lists each heap's options too, so that the file can be checked without your rules.
        One that was loaded without your rules keeps them.
        """
        if with_options or isinstance(self._source, _GameInFile):
            self._compute(lambda run: self._handle.with_options(run, path), {}, open_ended=False)
        elif warning := self._handle.save(path):
            warnings.warn(warning, stacklevel=2)

    def _compute(self, job: Callable[[_native.Run], T], limits: Limits, *, open_ended: bool = True) -> T:
        return compute(job, limits, open_ended=open_ended, calls_python=isinstance(self._source, Game))

    @functools.cached_property
    def _key(self) -> str:
        return self.to_json()

    def __str__(self) -> str:
        return self.report().rstrip("\n")

    def __repr__(self) -> str:
        return self._headed(self._handle.headline().rstrip("\n"))

    def _repr_html_(self) -> str:
        formulas = "".join(f"<p>{formula}</p>" for formula in (self._repr_latex_() or "").split("\n\n"))
        rule = _display.preformatted(self.rule_text) if self.rule_text else ""
        return _display.preformatted(repr(self)) + rule + formulas + self._phi_table()

    def _phi_table(self) -> str:
        end = self.preperiod + self.period if self.preperiod and self.period else self.heaps + 1
        names = self._game.components()
        shown = min(end, _display.MOST_ROWS if names else 20 * _PHI_COLUMNS)
        words = [self._phi(heap)._repr_latex_() for heap in range(shown)]
        if names:
            return _display.table(
                ["position", "Φ"], zip(map(_display.code, names), words, strict=False), end - shown
            )
        rows = ([str(first), *words[first : first + _PHI_COLUMNS]] for first in range(0, shown, _PHI_COLUMNS))
        return _display.table(["Φ", *(f"+{n}" for n in range(min(shown, _PHI_COLUMNS)))], rows, end - shown)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        source = self._source
        if isinstance(source, Game) and source.takes is not None:
            source = Declared(source.name, source.takes, self.game)
        elif isinstance(source, Game):  # a function may not pickle, and a table of its answers does
            rule = self.rule
            last = max(self.heaps, rule["heaps"] if rule and rule["kind"] == "counter" else 0)
            options = functools.partial(_entry, [self._game.options(heap) for heap in range(last + 1)])
            names = ["", *map(source._definition().write, range(1, last + 1))]
            source = Game(options, source.name, notation=functools.partial(_entry, names))
        restoring = Quotient._restore, (source, self.to_json())
        return (*restoring, {"_readings": self._readings}) if self._readings else restoring


def _entry(table: list[T], heap: int) -> T:
    if heap >= len(table):
        raise NotDetermined(f"heap {heap} is past {len(table) - 1}, the last of this quotient")
    return table[heap]


def as_source(game: GameLike) -> Source:
    source = game if isinstance(game, str | Position) else as_own_game(game)
    if source is None:
        raise TypeError(f'a game is text such as "0.77", a Position, a Game or a function; not {game!r}')
    return source


def native_game(run: _native.Run, source: Source) -> _native.Game:
    if isinstance(source, Game):
        rules = source._heap_rules()
        return rules if source.takes is None else rules.declared(run, source.takes)
    if isinstance(source, Declared):
        return _native.Game.parse(run, source.code)
    if isinstance(source, _GameInFile):
        return _native.Game.of_file(run, source.text)
    if isinstance(source, Position):
        return _native.Game.from_position(run, source._handle)
    return _native.Game.parse(run, source)


def quotient(
    game: GameLike,
    heaps: int | None = None,
    *,
    resume: Quotient | FilePath | None = None,
    **limits: Unpack[Limits],
) -> Quotient:
    """The misère quotient of a game's heaps up to `heaps` or, without that, of the whole game.

    `game` is a heap game such as "0.77", your own, or a position, which stands for all sums of its
    subpositions. `resume` goes on from an earlier quotient or its file. On a limit, the result is the last
    finished quotient.
    """
    if resume is None or isinstance(resume, Quotient):
        saved = None if resume is None else resume.to_json()
    else:
        saved = _read(resume, limits)[2]
    return _solve(as_source(game), optional_count("heaps", heaps), saved, limits)


def load(
    path: FilePath, heaps: int | None = None, *, game: GameLike | None = None, **limits: Unpack[Limits]
) -> Quotient:
    """The quotient in a JSON or .msv file, or up to other `heaps`. A wrong one raises ValueError.

    Unless the file was saved `with_options`, it does not hold rules of your own: give those again as `game`.
    """
    named, last_heap, saved = _read(path, limits)
    in_file = _GameInFile(saved) if named.startswith("own:") else named
    source = in_file if game is None else as_source(game)
    return _solve(source, last_heap if heaps is None else count("heaps", heaps), saved, limits)


def _read(path: FilePath, limits: Limits) -> tuple[str, int | None, str]:
    return compute(lambda run: _native.Monoid.read(run, path), {**limits, "time_limit": math.inf})


def _solve(source: Source, heaps: int | None, saved: str | None, limits: Limits) -> Quotient:
    def job(run: _native.Run) -> Quotient:
        read, readings = _native.Position.expand(source) if isinstance(source, str) else (source, [])
        game = native_game(run, read)
        made = Quotient._of(_native.Monoid.solve(run, game, heaps, saved), game, source)
        made._readings = source._readings if isinstance(source, Position) else tuple(readings)
        return made

    return compute(job, limits, open_ended=heaps is None, calls_python=isinstance(source, Game))
