"""Finite commutative monoids with a P-portion, and their elements."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Unpack

from . import _native
from ._display import Diagram
from ._limits import Limits, T, compute, count
from ._positions import WithGraphs
from ._results import Isomorphism, Realization, Structure

# A notebook typesets the presentation up to this order.
MOST_TYPESET = 200

Names = str | Iterable[str] | None


def joined(names: Names) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)


@dataclass(frozen=True, repr=False)
class Element:
    """An element of a `Monoid`. Elements multiply with `*` and `**`, and print as their least word."""

    monoid: Monoid
    index: int

    @property
    def in_p(self) -> bool:
        """Whether the player to move loses the positions of this value."""
        return self.monoid._handle.is_p(self.index)

    def __mul__(self, other: Element) -> Element:
        if not isinstance(other, Element):
            return NotImplemented
        return Element(self.monoid, self.monoid._handle.product(self.index, self.monoid[other].index))

    def __pow__(self, exponent: int) -> Element:
        return Element(self.monoid, self.monoid._handle.power(self.index, count("an exponent", exponent)))

    def __repr__(self) -> str:
        return self.monoid._handle.word(self.index)

    def _repr_latex_(self) -> str:
        return f"${self.monoid._handle.latex_word(self.index)}$"


class Monoid(WithGraphs):
    """A finite commutative monoid, such as `Monoid("<a,b | a^2=1, b^3=b> P={a,b^2}")`.

    It iterates over its elements, the identity first, and `monoid["ab^2"]` is the element of a word.
    Two are `==` when they have the same presentation; `isomorphism` looks past the names.
    """

    _handle: _native.Monoid

    def __init__(self, presentation: str, **limits: Unpack[Limits]) -> None:
        self._handle = compute(lambda run: _native.Monoid.parse(run, presentation), limits)

    @property
    def order(self) -> int:
        """The number of elements."""
        return self._handle.order()

    @property
    def p_size(self) -> int:
        """The number of elements in P."""
        return len(self._handle.p_portion())

    @property
    def identity(self) -> Element:
        """The element 1, which is the value of the empty position."""
        return Element(self, 0)

    @property
    def generators(self) -> list[Element]:
        """The generators a, b, c, … in order."""
        return self._elements(self._handle.generators())

    @property
    def p_portion(self) -> list[Element]:
        """The values of the P-positions."""
        return self._elements(self._handle.p_portion())

    @functools.cached_property
    def presentation(self) -> str:
        """The reduced confluent presentation, with the P-portion."""
        return self._handle.presentation()

    def structure(self, *, full: bool = False, **limits: Unpack[Limits]) -> Structure:
        """Idempotents, kernel, periods, regularity and more. With `full`, its text leaves nothing out."""
        answer = self._compute(lambda run: self._handle.structure(run, full), limits)
        return Structure._of(self._above(answer), _readings=self._readings)

    def reduced(self, **limits: Unpack[Limits]) -> Monoid:
        """The monoid in which the elements that no product tells apart are one."""
        reduced = Monoid.__new__(Monoid)
        reduced._handle = self._compute(self._handle.reduced, limits)
        return reduced

    def isomorphism(self, other: Monoid, **limits: Unpack[Limits]) -> Isomorphism:
        """Whether some map takes this monoid onto `other`, and P onto P."""
        return Isomorphism._of(
            self._compute(lambda run: self._handle.isomorphism(run, other._handle), limits)
        )

    def meximal_sets(self, **limits: Unpack[Limits]) -> dict[Element, list[Element]]:
        """For each element, the values that the options of a position of that value may have."""
        sets = self._compute(self._handle.meximal_sets, limits)
        return {x: self._elements(indices) for x, indices in zip(self, sets, strict=True)}

    def realize(self, **limits: Unpack[Limits]) -> Realization:
        """A game whose misère quotient this is, or the reason that there is none."""
        return Realization._of(self._above(self._compute(self._handle.realize, limits)))

    def diagram(self, *, names: Names = None) -> Diagram:
        """The order of the divisibility classes, for up to 500 of them. `names` is as for `latex`."""
        return Diagram(*self._handle.diagram(joined(names)))

    def latex(self, *, names: Names = None, **limits: Unpack[Limits]) -> str:
        """A LaTeX document whose body is a paper's section. `names`, as "x,z,w", renames generators."""
        return self._compute(lambda run: self._handle.latex(run, joined(names)), limits)

    def gap(self, *, names: Names = None) -> str:
        """GAP input that defines the monoid `Q`, the list `P` and, for a game, the function `phi`."""
        return self._handle.gap(joined(names))

    def _compute(self, job: Callable[[_native.Run], T], limits: Limits) -> T:
        return compute(job, limits)

    def _elements(self, indices: Iterable[int]) -> list[Element]:
        return [Element(self, index) for index in indices]

    def _indices(self, words: str | Iterable[Element | str]) -> list[int]:
        if isinstance(words, str):
            return self._handle.parse_elements(words.strip().removeprefix("{").removesuffix("}"))
        return [self[word].index for word in words]

    def __getitem__(self, word: Element | str) -> Element:
        if isinstance(word, Element):
            if word.monoid != self:
                raise ValueError(f"{word} belongs to another monoid")
            return word
        if not isinstance(word, str):
            raise TypeError(f'an element is written as a word, such as "ab^2"; not {word!r}')
        match self._handle.parse_elements("".join(word.split())):
            case [index]:
                return Element(self, index)
        raise ValueError(f"{word!r} is not one word")

    def __len__(self) -> int:
        return self.order

    def __iter__(self) -> Iterator[Element]:
        return (Element(self, index) for index in range(self.order))

    def __contains__(self, x: object) -> bool:
        return isinstance(x, Element) and x.monoid == self

    @functools.cached_property
    def _key(self) -> str:
        return self.presentation

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Monoid):
            return NotImplemented
        return self is other or (type(self) is type(other) and self._key == other._key)

    def __hash__(self) -> int:
        return self.order

    def __repr__(self) -> str:
        return f"Monoid({self.presentation!r})"

    def _repr_latex_(self) -> str | None:
        if self.order > MOST_TYPESET:
            return None
        formulas = self._handle.latex_formulas()
        return "\n\n".join("$" + formula.replace("\\allowbreak\n", " ") + "$" for formula in formulas)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return Monoid, (self.presentation,)
