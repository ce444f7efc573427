"""Grundy sequences."""

from __future__ import annotations

import functools
import json
import math
import os
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack, overload

from . import _display, _native
from ._display import FilePath
from ._errors import NotDetermined, Stop
from ._limits import Limits, compute, count, optional_count
from ._own_games import Game, heap_game, refuse_checkpoint
from ._results import ConjectureVerdict, summarised
from ._states import Rules
from ._tables import Table
from .typing import ApTest, RareHeaps

if TYPE_CHECKING:
    import numpy as np
    from distributed import Client
    from numpy.typing import NDArray

_MISERE_HEAPS = 30


class SequenceSummary:
    """What the Grundy values of heaps 0 to `heaps` come to, as `sequence` gives it with `summary=True`."""

    game: str = summarised("game", "The game, as it prints.")
    proved: bool = summarised("proved", "Whether the period holds for all heaps. If not, it is only seen.")
    proof: str | None = summarised("proof", "The test that proves it.")
    period: int | None = summarised("period", "The least period, if one is proved or seen.")
    preperiod: int | None = summarised("preperiod", "The least heap from which it holds.")
    saltus: int | None = summarised("saltus", "What each period adds to the values.")
    largest: int = summarised("largest", "The largest value that is listed.")
    first_heap_of_largest: int = summarised("first_heap_of_largest", "The first heap that has it.")
    closed_form: str | None = summarised("closed_form", "For a CUT game of a solved family, its values.")
    ap_test: ApTest | None = summarised("ap_test", "For a CUT game, the verdicts of the AP-test.")
    rare: RareHeaps | None = summarised("rare", "The rare heaps, if they are under a quarter of all.")

    heaps: int
    """The last heap that is listed."""
    stopped_by: Stop | None
    """The limit that ended the run early."""

    _handle: _native.Sequence
    _is_own: bool

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from mexwell.sequence")

    @classmethod
    def _of(cls, native: _native.Sequence, *, is_own: bool) -> Self:
        made = cls.__new__(cls)
        made._handle, made._is_own = native, is_own
        made.heaps, made.stopped_by = native.heaps(), json.loads(native.stop_json())
        return made

    @functools.cached_property
    def _summary(self) -> Any:
        return json.loads(self._handle.summary())

    @functools.cached_property
    def _headline(self) -> str:
        return self._handle.outline().rstrip("\n")

    @property
    def stated_up_to(self) -> int | None:
        """The last heap whose value is stated in a checkpoint and not checked. Nothing is then `proved`."""
        heap: int | None = self._summary.get("stated_up_to")  # the pickles of 0.1.0 lack it
        return heap

    @functools.cached_property
    def crc32(self) -> int | None:
        """The CRC-32 of the values, as little-endian 32-bit numbers; None if a period gave some."""
        return self._handle.checksum()

    def __str__(self) -> str:
        return self._headline

    def __repr__(self) -> str:
        return self._headline

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in ("heaps", "stopped_by", "_summary", "_headline", "crc32")
        }


class Sequence(SequenceSummary):
    """The Grundy values of heaps 0 to `heaps`, as `sequence` gives them.

    `sequence[n]` is the value of heap n; with a proved period, of any heap.
    """

    @functools.cached_property
    def _headline(self) -> str:
        return str(self)

    @functools.cached_property
    def values(self) -> NDArray[np.signedinteger[Any]]:
        """A read-only NumPy array: int32, so that differences are right, or int64 if need be."""
        import numpy as np  # only here, so that the command starts fast

        data = self._handle.values()
        return np.frombuffer(data, dtype=f"<i{len(data) // len(self)}")

    def report(self, *, full: bool = False) -> str:
        """The text that the command line prints."""
        return self._handle.report(full)

    def latex(self) -> str:
        """A LaTeX document with what is proved or seen, and the values."""
        return self._handle.latex()

    def lean(self) -> str:
        """A Lean file that proves the values. Raises ValueError for a kind that Lean does not cover."""
        return self._handle.lean()

    def plot(self, path: FilePath) -> None:
        """Draw the values to an .svg, .png, .pdf or .tex (TikZ) file."""
        _native.save_picture(path, self._handle.plot())

    def __getitem__(self, heap: int) -> int:
        value = self._handle.value(count("a heap", heap))
        if value is None:
            raise NotDetermined(f"heap {heap} is past {self.heaps}, and no period is proved")
        return value

    def __len__(self) -> int:
        return self.heaps + 1

    def __iter__(self) -> Iterator[int]:
        return map(self.__getitem__, range(len(self)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(dtype or self.values.dtype, copy=bool(copy))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        # Where the values came from is no part of them.
        mine, theirs = (sequence._summary | {"stated_up_to": None} for sequence in (self, other))
        return mine == theirs and self._handle.values() == other._handle.values()

    def __hash__(self) -> int:
        return self.heaps

    def __str__(self) -> str:
        return self.report().rstrip("\n")

    def _repr_html_(self) -> str:
        return _display.preformatted(repr(self)) + _display.image(
            self._handle.plot(), "Grundy value against heap"
        )

    def __getstate__(self) -> dict[str, Any]:
        kept = ("_is_own", "heaps", "stopped_by", "_summary", "_headline")
        return {name: getattr(self, name) for name in kept} | {"computed": self._handle.computed()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        width, data = state.pop("computed")
        self.__dict__ = state
        # All values are there, so rules of the user's own are not needed again.
        game = (
            _native.Game.from_heap_rules(self.game, None)
            if self._is_own
            else _native.Game.parse_heap_game(self.game)
        )
        limits = Limits(time_limit=math.inf, memory_limit=2**62, threads=1, progress=False)
        self._handle = compute(
            lambda run: _native.Sequence.restore(run, game, self.heaps, width, data), limits
        )


@overload
def sequence(
    game: str | Game | Rules,
    heaps: int | None = None,
    *,
    misere: Literal[False] = False,
    summary: Literal[False] = False,
    checkpoint: FilePath | None = None,
    confirm: bool = False,
    client: Client | None = None,
    compute_all: bool = False,
    **limits: Unpack[Limits],
) -> Sequence: ...
@overload
def sequence(
    game: str | Game | Rules,
    heaps: int | None = None,
    *,
    summary: Literal[True],
    checkpoint: FilePath | None = None,
    confirm: bool = False,
    client: Client | None = None,
    compute_all: bool = False,
    **limits: Unpack[Limits],
) -> SequenceSummary: ...
@overload
def sequence(
    game: str | Game | Rules, heaps: int | None = None, *, misere: Literal[True], **limits: Unpack[Limits]
) -> Table: ...
def sequence(
    game: str | Game | Rules,
    heaps: int | None = None,
    *,
    misere: bool = False,
    summary: bool = False,
    checkpoint: FilePath | None = None,
    confirm: bool = False,
    client: Client | None = None,
    compute_all: bool = False,
    **limits: Unpack[Limits],
) -> SequenceSummary | Table:
    """The Grundy values of a heap game up to `heaps` or, without that, until a period is proved.

    On a limit, the result has the values so far. `compute_all` computes even the values that a proved period
    gives. With `summary` the result is a `SequenceSummary`, without values, so that a game with few rare
    heaps can run in constant memory.

    `checkpoint` is a file to save the run to as it goes, and to go on from if it is there; see
    `Sequence.stated_up_to`. `confirm` first computes all that the file states again. So does a Dask `client`,
    on its workers if the file is from a run in constant memory.

    With `misere` it is a `Table` of the misère Grundy values and outcomes of single heaps, to 30 by default.
    """
    (native, is_own), last_heap = heap_game(game, limits), optional_count("heaps", heaps)
    refuse_checkpoint(checkpoint, is_own)

    confirms = confirm or client is not None
    if confirms and checkpoint is None:
        raise ValueError("confirm and client need a checkpoint, whose values they compute again")
    if misere:
        if checkpoint is not None or compute_all or summary:
            raise ValueError("checkpoint, compute_all and summary are for normal play")
        last = _MISERE_HEAPS if last_heap is None else last_heap
        return compute(
            lambda run: Table._of(_native.Table.of_misere_heaps(run, native, last)),
            limits,
            calls_python=is_own,
        )

    confirmed = None
    if client is not None and checkpoint is not None and os.path.exists(checkpoint):
        from ._cluster import confirm_checkpoint  # Dask is optional

        confirmed = confirm_checkpoint(str(native), checkpoint, client, limits)

    def job(run: _native.Run) -> SequenceSummary:
        choices = (compute_all, summary, confirms)
        computed = _native.Sequence.compute(run, native, last_heap, choices, checkpoint, confirmed)
        return (SequenceSummary if summary else Sequence)._of(computed, is_own=is_own)

    return compute(job, limits, open_ended=heaps is None, calls_python=is_own)


def conjecture(
    family: str | Game | Rules | Callable[..., str | Game | Rules],
    values: str,
    ranges: Mapping[str, range] | None = None,
    heaps: int = 300,
    *,
    first_heap: int = 1,
    **limits: Unpack[Limits],
) -> ConjectureVerdict:
    """Test a conjectured sequence on a family of games, such as "(01)^j (+2)" on "cut{1,2j,2k+1}".

    A family may also be of subtraction games, as "subtract{1..k}", or of codes, as "0.k7" or "0.0^k7". The
    values start at `first_heap`, 0 or 1. A parameter runs from 1 to 8, or as a digit from 0 to 7, unless
    `ranges` has it, as in `{"j": range(2, 7)}`.

    `family` may also be one heap game: text, a `Game`, or its rules. With `ranges`, it may be a function that
    takes those parameters by name and gives such a game.
    """
    if first_heap not in (0, 1):
        raise ValueError(f"first_heap must be 0 or 1, not {first_heap!r}")
    if any(not isinstance(span, range) or span.step != 1 or not span for span in (ranges or {}).values()):
        raise ValueError("each parameter needs a range with steps of 1, such as range(2, 7)")
    ends = [(name, count(name, span[0]), count(name, span[-1])) for name, span in (ranges or {}).items()]
    if any(len(name) != 1 or not "a" <= name.lower() <= "z" for name, *_ in ends):
        raise ValueError("the name of a parameter is one letter")
    ends = [(name.lower(), first, last) for name, first, last in ends]

    def game_of(parameters: dict[str, int]) -> _native.Game:
        if not ranges:
            return heap_game(family, limits)[0]
        if isinstance(family, Game | str):
            raise TypeError(
                "a Game has no parameters; give a function from them to a game, such as lambda k: Game(…)"
            )
        make: Callable[..., object] = family
        return heap_game(make(**{name: parameters[name.lower()] for name in ranges}), limits)[0]

    def job(run: _native.Run) -> ConjectureVerdict:
        games = family if isinstance(family, str) else game_of
        answer = _native.conjecture(run, games, values, ends, count("heaps", heaps), first_heap == 0)
        return ConjectureVerdict._of(answer)

    return compute(job, limits, open_ended=False, calls_python=not isinstance(family, str))
