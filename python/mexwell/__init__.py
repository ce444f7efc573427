"""Impartial combinatorial games: exact misère quotients, Grundy sequences and winning moves.

>>> import mexwell
>>> mexwell.quotient("0.77").order
40
>>> mexwell.solve("kayles(4,5)", misere=True).outcome
'P'
>>> mexwell.sequence("kayles", heaps=5).values.tolist()
[0, 1, 2, 3, 1, 4]

Every call that may take long has the keywords of `Limits`. A game of your own is a `Game`.
"""

from . import _native
from ._algebra import algebra, census, check, mex, normal_form, realize
from ._display import Diagram
from ._errors import Interrupted, NotationError, NotDetermined, RulesError, StoppedWarning
from ._limits import Limits, partial_result
from ._monoids import Element, Monoid
from ._own_games import Game
from ._play import Match, compare, genus, genus_table, move_graph, play, solve
from ._positions import Move, Position
from ._quotients import Quotient, load, quotient
from ._results import (
    Census,
    Comparison,
    ConjectureVerdict,
    Genus,
    GenusTable,
    Isomorphism,
    MexVerdict,
    Patterns,
    Realization,
    Reduction,
    Review,
    Sheet,
    Slip,
    Solution,
    Structure,
    TableVerdict,
    TransitionAlgebra,
    Verdict,
)
from ._sequences import Sequence, SequenceSummary, conjecture, sequence
from ._strategy import strategy
from ._surveys import Survey, survey
from ._tables import Table, table

__version__ = _native.VERSION

__all__ = [
    "Census",
    "Comparison",
    "ConjectureVerdict",
    "Diagram",
    "Element",
    "Game",
    "Genus",
    "GenusTable",
    "Interrupted",
    "Isomorphism",
    "Limits",
    "Match",
    "MexVerdict",
    "Monoid",
    "Move",
    "NotDetermined",
    "NotationError",
    "Patterns",
    "Position",
    "Quotient",
    "Realization",
    "Reduction",
    "Review",
    "RulesError",
    "Sequence",
    "SequenceSummary",
    "Sheet",
    "Slip",
    "Solution",
    "StoppedWarning",
    "Structure",
    "Survey",
    "Table",
    "TableVerdict",
    "TransitionAlgebra",
    "Verdict",
    "algebra",
    "census",
    "check",
    "compare",
    "conjecture",
    "genus",
    "genus_table",
    "load",
    "mex",
    "move_graph",
    "normal_form",
    "partial_result",
    "play",
    "quotient",
    "realize",
    "sequence",
    "solve",
    "strategy",
    "survey",
    "table",
]

# Tracebacks, help and pickles then name what users import, and the modules behind it are free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
