"""Tables of values or outcomes over some variables."""

from __future__ import annotations

import functools
import inspect
import itertools
import json
import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, Unpack

from . import _display, _figures, _native
from ._display import FilePath
from ._errors import NotDetermined, Stop
from ._limits import Limits, compute, count
from ._own_games import Game
from ._positions import Groups, Position, as_position, convention
from ._results import Patterns, TableVerdict
from ._states import States, sharing_games
from .typing import GraphReading

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy.typing import NDArray

Show = Literal["outcome", "value", "genus", "tame"]

_MOST_VALUES = 2**20
_MOST_CELLS_SHOWN = 2500
_RULES_ADVICE = "to tabulate rules, give mexwell.Game(rules)"


class Table:
    """The values, outcomes or genera that `table` gives. `str` is the grid."""

    position: str
    """The position with its variables, or the name of your game or function."""
    play: Literal["normal", "misere"]
    show: Show
    """What `cells` has."""
    variables: dict[str, list[int]]
    """The values of each variable, in the order of the axes of `cells`."""
    undetermined: int
    """The number of cells that are not determined."""
    notes: list[str]
    """Why some values give no position."""
    stopped_by: Stop | None
    """The limit that left cells undetermined."""
    graphs: list[GraphReading]
    """How each `@file` was read."""

    _handle: _native.Table
    _readings: list[tuple[str, str]]

    def __init__(self) -> None:
        raise TypeError("a Table comes from mexwell.table")

    @classmethod
    def _of(cls, native: _native.Table, readings: Iterable[tuple[str, str]] = ()) -> Table:
        made, fields = cls.__new__(cls), json.loads(native.write("heading"))
        made._handle, made._readings = native, list(readings)
        made.position, made.play, made.notes = fields["position"], fields["play"], fields["notes"]
        made.undetermined, made.stopped_by, made.show = (
            fields["undetermined"],
            fields["stopped_by"],
            fields["show"],
        )
        made.variables = {variable["name"]: variable["values"] for variable in fields["variables"]}
        made.graphs = [json.loads(graph) for graph, _ in made._readings]
        return made

    def _write(self, form: str) -> str:
        return self._handle.write(form)

    @property
    def _shape(self) -> list[int]:
        return [len(values) for values in self.variables.values()]

    @functools.cached_property
    def _signs(self) -> str:
        return self._write("outcomes")

    def _places_of(self, sign: str) -> list[tuple[int, ...]]:
        cells = itertools.product(*self.variables.values())
        return list(itertools.compress(cells, map(sign.__eq__, self._signs))) if sign in self._signs else []

    @functools.cached_property
    def p_positions(self) -> list[tuple[int, ...]]:
        """The variables' values wherever the player to move is known to lose."""
        return self._places_of("P")

    @functools.cached_property
    def not_positions(self) -> list[tuple[int, ...]]:
        """Those that give no position."""
        return self._places_of("-")

    @functools.cached_property
    def cells(self) -> NDArray[Any]:
        """A NumPy array of what the table shows, with an axis for each variable. Any gaps are masked."""
        if self.show == "genus":
            return self._of_genera(0, "?")
        return self.values if self.show == "value" else self.outcomes if self.show == "outcome" else self.tame

    @functools.cached_property
    def values(self) -> NDArray[Any]:
        """As `cells`, with the Grundy values or, in misère play, the misère Grundy values."""
        import numpy as np  # only here, so that the command starts fast

        values = np.frombuffer(self._handle.values(), dtype="<i8").copy()
        return self._array(values, values < 0, -1)

    @functools.cached_property
    def outcomes(self) -> NDArray[Any]:
        """As `cells`, with "P" where the player to move loses, "N" where they win, and "D" for a draw."""
        import numpy as np

        signs = np.frombuffer(self._signs.replace("-", "?").encode("utf-32-le"), dtype="<U1").copy()
        return self._array(signs, signs == "?", "?")

    @functools.cached_property
    def tame(self) -> NDArray[Any]:
        """As `cells`, with whether each position is tame. The table must show "genus" or "tame"."""
        return self._of_genera(1, False)

    def _of_genera(self, field: int, blank: str | bool) -> NDArray[Any]:
        import numpy as np

        if not (genera := json.loads(self._write("genera"))):
            raise ValueError('only a table with show="genus" or show="tame" knows what is tame')
        cells = np.array([genus[field] if genus else blank for genus in genera])
        return self._array(cells, np.array([genus is None for genus in genera]), blank)

    def _array(self, flat: NDArray[Any], is_gap: NDArray[Any], blank: int | str) -> NDArray[Any]:
        import numpy as np

        array = np.ma.array(flat, mask=is_gap, fill_value=blank) if is_gap.any() else flat
        return array.reshape(self._shape)

    def patterns(self, **limits: Unpack[Limits]) -> Patterns:
        """The period and saltus that each row, column and diagonal seems to have. They are not proved."""
        answer = compute(self._handle.patterns, limits, open_ended=False)
        return Patterns._of(answer)

    def test(self, claim: str | Callable[..., object], **limits: Unpack[Limits]) -> TableVerdict:
        """Test a conjecture on every cell, and give the least counterexample.

        `claim` is a formula for the value, such as "i xor j", or a condition for P, such as "i = j". Or it is
        a function of the variables that gives the value, True or False for P or not, or None to skip a cell.
        """
        if isinstance(claim, str):
            return TableVerdict._of(
                compute(lambda run: self._handle.test_formula(run, claim), limits, open_ended=False)
            )
        call = _by_values(claim, list(self.variables), "give a value, or True for P")

        def predict(values: list[int]) -> int | None:
            said = call(values)
            said = said.item() if hasattr(said, "item") else said
            if isinstance(said, float) and said.is_integer():
                return int(said)
            if isinstance(said, str) and said in ("P", "N"):
                return said == "P"
            if said is not None and not isinstance(said, int):
                raise TypeError(f"a conjecture gives a whole number, True, False or None; not {said!r}")
            return said

        job = functools.partial(self._handle.test_function, function=predict)
        return TableVerdict._of(compute(job, limits, open_ended=False, calls_python=True))

    def csv(self) -> str:
        """The table for a spreadsheet."""
        return self._write("csv")

    def latex(self) -> str:
        """A LaTeX document with the table."""
        return self._write("latex")

    def plot(self, path: FilePath, *, p_only: bool = False) -> None:
        """Draw a heat map, or only the P-positions of two variables, to an .svg, .png, .pdf or .tex file."""
        _native.save_picture(path, self._write("p-svg" if p_only else "svg"))

    def figure(self, *, p_only: bool = False, ax: Axes | None = None) -> Figure:
        """A matplotlib figure to go on editing, or that of `ax`, with the origin at the bottom left.

        The first variable runs right, and the second up. With `p_only` there may be a third.
        """
        return _figures.figure(self, p_only, ax)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        # A plain array would show a gap as if it were an answer.
        if self.undetermined:
            raise NotDetermined(f"{self.undetermined} cells are not determined; `cells` has them masked")
        if hasattr(self.cells, "mask"):
            raise ValueError("some cells have no position, or no finite value; `cells` has them masked")
        return self.cells.astype(dtype or self.cells.dtype, copy=bool(copy))

    def __eq__(self, other: object) -> bool:
        return self._write("packed") == other._write("packed") if isinstance(other, Table) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.position)

    def __str__(self) -> str:
        return "".join(f"{line}\n" for _, line in self._readings) + self._write("text").rstrip("\n")

    def __repr__(self) -> str:
        if math.prod(self._shape) <= _MOST_CELLS_SHOWN:
            return str(self)
        shape = " by ".join(map(str, self._shape))
        return f"<Table of {self.position}: {shape} cells, {self.undetermined} not determined>"

    def _repr_html_(self) -> str:
        return _display.preformatted(repr(self)) + _display.image(
            self._write("svg"), "A heat map of the table"
        )

    def __getstate__(self) -> dict[str, Any]:
        return {"packed": self._write("packed"), "readings": self._readings}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = Table._of(_native.Table.unpacked(state["packed"]), state["readings"]).__dict__


def table(
    position: str | Game | Callable[..., Position | str | None],
    /,
    *,
    misere: bool = False,
    groups: Groups = "lose",
    show: Show | None = None,
    **variables: Any,
) -> Table:
    """The Grundy value or misère outcome of a position, for all values of some variables.

    Each variable is a keyword, as in `table("wythoff(i,j)", i=range(36), j=range(36))`; the first is that of
    the rows. `position` may also be a `Game`, whose position is then `(i, j)`, or `i` alone; or a function of
    the variables that gives a position, or None where there is none. The keywords of `Limits` apply too.

    `show` may ask for the "outcome", the "value" (with `misere`, the misère Grundy value), the "genus", or
    whether each position is "tame".
    """
    limits: Limits = {}
    limits.update({name: variables.pop(name) for name in Limits.__annotations__ if name in variables})  # type: ignore[typeddict-item]
    ranges = [(name, _values(name, given)) for name, given in variables.items()]
    question = (
        ranges,
        convention(misere, groups),
        show and show.lower().replace("values", "value").replace("outcomes", "outcome"),
    )
    if isinstance(position, str):
        return compute(lambda run: Table._of(*_native.Table.of_text(run, position, question)), limits)
    if not callable(position):
        raise TypeError(f'a table is of text such as "wythoff(i,j)", a Game or a function; not {position!r}')
    listed, states = ", ".join(variables), None
    position_at: Callable[[list[int]], Any]
    if isinstance(position, Game):
        own_name, states = position.name, None if position.cycles else States(position._definition())
        position_at = functools.partial(_cell_of, position)
    else:
        advice = f"give a position, as `lambda {listed}: game(({listed}))` does; {_RULES_ADVICE}"
        own_name, position_at = (
            getattr(position, "__name__", ""),
            _by_values(position, list(variables), advice),
        )

    def handle(values: list[int]) -> _native.Position | None:
        found = position_at(values)
        if isinstance(found, Iterable) and not isinstance(found, str | Position):
            raise TypeError(f"the function must give a position; {_RULES_ADVICE}")
        return None if found is None else as_position(found)._handle

    with sharing_games() as games:

        def name() -> str:
            if isinstance(position, Game) or own_name.isidentifier():
                return f"{own_name}({listed})"
            names = " and ".join(dict.fromkeys(game.definition.name for game in games.values()))
            return f"position({listed})" + f" of {names}" * bool(names)

        return compute(
            lambda run: Table._of(_native.Table.of_function(run, name, handle, states, question)),
            limits,
            calls_python=True,
        )


def _cell_of(game: Game, values: list[int]) -> Position:
    return game(tuple(values) if values[1:] else values[0])


def _values(name: str, given: object) -> list[int]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"a variable takes whole numbers, such as {name}=range(36); not {name}={given!r}")
    return [count(f"a value of {name}", value) for value in itertools.islice(given, _MOST_VALUES + 1)]


def _by_values(function: Callable[..., Any], names: list[str], task: str) -> Callable[[list[int]], Any]:
    """`function`, for a list of the variables' values."""
    try:
        inspect.signature(function).bind(**dict.fromkeys(names))
    except TypeError:
        raise TypeError(f"the function must take the variables by name and {task}") from None
    return lambda values: function(**dict(zip(names, values, strict=True)))
