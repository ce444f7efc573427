"""A table as a matplotlib figure."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from ._tables import Table

_P_COLOUR = "#b91c1c"


def figure(table: Table, p_only: bool, axes: Axes | None) -> Figure:
    count = len(table.variables)
    if count > 3 or (count == 3 and not p_only):
        raise ValueError("a figure takes up to two variables, or three with p_only=True")
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError("a figure needs matplotlib: pip install matplotlib") from error
    ax: Any = axes or pyplot.figure().add_subplot(projection="3d" if count == 3 else None)
    (_points if p_only else _cells)(table, ax)
    for label, name in zip(("xlabel", "ylabel", "zlabel"), table.variables, strict=False):
        getattr(ax, f"set_{label}")(name, parse_math=False)
    subject = {"outcome": "outcomes", "tame": "tameness"}.get(table.show, "Grundy values")
    subject = (
        "P-positions"
        if p_only
        else f"misère {subject}"
        if table.play == "misere" and "values" in subject
        else subject
    )
    gaps = f"\n{table.undetermined} cells are not determined" * bool(table.undetermined)
    play = "misère" if table.play == "misere" else "normal"
    ax.set_title(f"The {subject} of {table.position} in {play} play{gaps}", parse_math=False, wrap=True)
    made: Figure = ax.figure
    return made


def _points(table: Table, ax: Any) -> None:
    import numpy as np

    points = np.array(table.p_positions, dtype=float).reshape(-1, len(table.variables)).T
    side = max(map(len, table.variables.values()))
    ax.scatter(
        *points,
        *([0 * points[0]] * (len(points) == 1)),
        s=min(36, max(1, (300 / side) ** 2)),
        color=_P_COLOUR,
    )
    for limit, values in zip(("xlim", "ylim", "zlim"), table.variables.values(), strict=False):
        getattr(ax, f"set_{limit}")(min(values) - 0.5, max(values) + 0.5)


def _cells(table: Table, ax: Any) -> None:
    import numpy as np

    sides = [np.array(values, dtype=float) for values in table.variables.values()]
    if table.show == "outcome":
        outcomes = table.outcomes
        cells, names = (outcomes == "N") + 2 * (outcomes == "D"), ["P", "N", "D"][: 2 + ("D" in outcomes)]
    elif table.show == "tame":
        cells, names = 1 * table.cells, ["not tame", "tame"]
    else:
        cells, names = table.values, []
    if len(sides) == 1:
        ax.plot(sides[0], cells, ".")
        scale = ax.yaxis
    else:
        orders = [np.argsort(side) for side in sides]
        rising = [side[order] for side, order in zip(sides, orders, strict=True)]
        mesh = ax.pcolormesh(*rising, cells[np.ix_(*orders)].T, shading="nearest", rasterized=True)
        if names:
            mesh.set_clim(0, len(names) - 1)
        scale = ax.figure.colorbar(mesh, ax=ax)
    if names:
        scale.set_ticks(range(len(names)), labels=names)
