"""Answers that are plain data, with the fields of the command line's JSON. `str` gives its text."""

import json
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, Self, dataclass_transform

from . import _display, typing
from ._errors import Stop
from ._positions import Move, Position, WithGraphs


def summarised(name: str, meaning: str) -> Any:
    """A read-only attribute: one field of its owner's `_summary`."""
    return property(lambda self: self._summary[name], doc=meaning)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    _text: str = field(compare=False)

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, repr=False)(cls)

    @classmethod
    def _of(cls, answer: tuple[str, str], **objects: Any) -> Self:
        """`objects` replace the JSON's fields of their names."""
        values = json.loads(answer[0]) | objects | {"_text": answer[1].rstrip("\n")}
        for known in fields(cls):
            if known.type in (Position, Position | None) and isinstance(values[known.name], str):
                values[known.name] = Position(values[known.name])
            elif known.type == list[Position] | None and values[known.name] is not None:
                values[known.name] = [Position(text) for text in values[known.name]]
        return cls(**{known.name: values[known.name] for known in fields(cls)})

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return _display.preformatted(self._text)


class Typeset(Result):
    _latex: str = field(default="", compare=False)

    def latex(self) -> str:
        """A LaTeX document whose body can go into a paper."""
        return self._latex


class Solution(Typeset):
    """Who wins, and how. `outcome` is "P" if the player to move loses, "N" if they win, "D" or None."""

    position: Position
    play: Literal["normal", "misere"]
    outcome: Literal["P", "N", "D"] | None
    grundy: int | None
    generalised_grundy: str | None = None
    winning_moves: list[Move]
    winning_move_count: int | None
    truncated: bool
    method: str | None
    groups_rule: str | None
    groups: list[typing.GroupValue]
    working: list[str] | None
    notes: list[str]
    stated: bool = False
    stopped_by: Stop | None

    def _repr_html_(self) -> str:
        rows = [{"winning move": move.description, "leaves": move.to} for move in self.winning_moves]
        if not rows:
            return super()._repr_html_()
        return _display.preformatted(self._text[: self._text.rindex("\n\n")]) + _display.records(
            rows, self.winning_move_count
        )


class Sheet(Typeset):
    """A strategy for the heaps up to `last_heap`, or for all. Unless it is `short`, it has long tables."""

    game: str
    play: Literal["normal", "misere"]
    short: bool
    last_heap: int | None
    sections: list[typing.Section]
    stopped_by: Stop | None


class Slip(NamedTuple):
    """Your move number `turn`, from `position` to `played`, lost the `outcome` that `better` keeps."""

    turn: int
    position: Position
    outcome: Literal["N", "D"]
    played: Position
    better: Move


class Review(Result):
    """Where you threw away a win or a draw. `start` is the outcome of the position before your first move."""

    start: Literal["P", "N", "D"] | None
    slips: list[Slip]


class Verdict(Result):
    """What `check` found. It is true exactly when the claim is proved."""

    valid: bool
    reason: str
    counterexample: str | None
    counterexample_heaps: list[int] | None

    def __bool__(self) -> bool:
        return self.valid


class Comparison(Result):
    """Whether two games are equal, or what tells them apart. `equal` is None if it is not determined."""

    equal: bool | None
    first_difference: int | None
    distinguisher: Position | None
    linked: bool | None
    link: Position | None
    reason: str
    stopped_by: Stop | None

    def __bool__(self) -> bool:
        raise TypeError("a comparison may be undetermined; look at its `equal`")


class Genus(Typeset):
    """The genus of a position, such as "4^146", and its misère canonical form."""

    position: Position
    genus: str
    grundy: int
    misere_grundy: int
    canonical: Position | None
    tame: bool
    kind: Literal["tame", "generally-tame", "restive", "generally-restive", "restless", "wild"]
    tameable: bool
    birthday: int | None
    mate: Position | None
    parts: list[Position] | None
    prime: bool | None


class GenusTable(Typeset):
    """The genus of each heap, from heap 0."""

    heaps: list[Genus]
    stopped_by: Stop | None

    def _repr_html_(self) -> str:
        return _display.records(
            [{"heap": row.position, "genus": row.genus, "kind": row.kind} for row in self.heaps]
        )


class Structure(Result, WithGraphs):
    """The structure of a monoid. Elements are given as words, and what does not apply is None."""

    game: str | None
    heaps: int | None
    caveat: str | None
    order: int
    p_size: int
    presentation: str
    reduced: bool | None
    reduction: str | None
    family: str | None
    idempotents: list[str]
    lattice: list[typing.Idempotent]
    divisibility_classes: list[list[str]]
    kernel_identity: str
    kernel: list[str]
    periods: list[int]
    regular: bool | None
    normal: bool | None
    faithful: bool | None
    normal_embedding: bool | None
    strategy: typing.Strategy | None
    witnesses: dict[str, str]
    elements: list[typing.ElementFacts]
    _readings: tuple[tuple[str, str], ...] = field(default=(), compare=False)


class Reduction(Result):
    """A word, its normal form, and each relation used with the word that it left."""

    word: str
    steps: list[list[str]]
    normal_form: str
    in_p: bool | None


class Isomorphism(Result):
    """A map of one monoid onto another that keeps P, as pairs of words. It is true if there is one."""

    isomorphic: bool
    map: list[list[str]] | None
    reason: str

    def __bool__(self) -> bool:
        return self.isomorphic


class MexVerdict(Result):
    """The value of a new game as a word; or None, and the nearest candidates, if the quotient must grow."""

    value: str | None
    candidates: list[typing.MexCandidate]
    caveat: str | None


class TransitionAlgebra(Result):
    """A game's pairs of a value and the values of its options."""

    pairs: list[typing.Transition] | None
    products: list[list[int]] | None
    minimal: list[typing.Transition]


class Realization(Result):
    """A game with a given quotient, or the reason that there is none. It is true if there is one."""

    realizable: bool
    game: Position | None
    reason: str

    def __bool__(self) -> bool:
        return self.realizable


class Census(Result):
    """The misère quotients of one order, each a `game` and a `presentation`. `count` is None if stopped."""

    order: int
    count: int | None
    quotients: list[typing.CensusEntry]
    stopped_by: Stop | None

    def _repr_html_(self) -> str:
        return _display.preformatted(self._text.partition("\n")[0]) + _display.records(self.quotients)


class ConjectureVerdict(Result):
    """How many games were tested, and those whose values are not as conjectured."""

    heaps: int
    tested: int
    counterexamples: list[typing.Counterexample]
    fits_from_zero: bool
    stopped_by: Stop | None


class TableVerdict(Result):
    """What `Table.test` found: the least `counterexample`, or None. Agreement is no proof."""

    tested: int
    failed: int
    undetermined: int
    counterexample: dict[str, int] | None
    found: str | None
    conjectured: str | None
    stopped_by: Stop | None

    def __bool__(self) -> bool:
        raise TypeError("a test proves nothing; look at its `counterexample`")


class Patterns(Result):
    """The `lines` of a table that seem to repeat. They are seen, and `proved` is always false."""

    lines: list[typing.Line]
    proved: bool
    stopped_by: Stop | None
