"""The types of the dictionaries in results. Each has the fields of the command line's JSON."""

from typing import Literal, TypedDict


class LeaderRule(TypedDict):
    kind: Literal["leader"]
    preperiod: int
    period: int
    saltus: int
    grundy: list[int]
    weights: list[int]
    total_clip: int
    lead_clip: int
    p_keys: list[list[int]]


class AutomatonRule(TypedDict):
    kind: Literal["automaton"]
    next_size: list[int]
    add_heap: list[int]
    p_states: list[int]


class CounterRule(TypedDict):
    kind: Literal["counter"]
    heaps: int
    action: list[list[int]]
    weights: list[int]
    clip: int
    p_totals: list[list[int]]
    outside: int | None


# `from` is a keyword, so it cannot be a field of a class.
FirmRule = TypedDict("FirmRule", {"kind": Literal["firm"], "from": int, "loose": list[int]})


class TameRule(TypedDict):
    kind: Literal["tame"]


Rule = FirmRule | TameRule | LeaderRule | AutomatonRule | CounterRule


class Lasso(TypedDict):
    heap: int
    length: int


class GraphReading(TypedDict):
    file: str
    format: str
    vertices: int
    edges: int
    remarks: list[str]


class GroupValue(TypedDict):
    position: str
    value: int


class Idempotent(TypedDict):
    word: str
    covers: list[str]
    subgroup: list[int]
    archimedean_size: int


class Strategy(TypedDict):
    target: int
    exceptional_p: list[str]
    exceptional_n: list[str]
    exceptional_p_sums: list[str] | None
    exceptional_n_sums: list[str] | None


class ElementFacts(TypedDict):
    word: str
    in_p: bool
    index: int
    period: int
    idempotent: str
    kernel_image: str
    grundy: int | None


class MexCandidate(TypedDict):
    value: str
    reason: str


class Transition(TypedDict):
    value: str
    options: list[str]


class CensusEntry(TypedDict):
    game: str
    presentation: str


class Counterexample(TypedDict):
    game: str
    parameters: dict[str, int]
    heap: int
    value: int
    conjectured: int


class ApTest(TypedDict):
    period: int
    saltus: int
    applies: bool
    ap1: bool
    ap2: bool
    ap3: bool


class RareHeaps(TypedDict):
    mask: int
    flipped_parity: int | None
    heaps: list[int]


Line = TypedDict(
    "Line",
    {"along": list[str], "start": dict[str, int], "period": int, "saltus": int, "from": int, "to": int},
)


class Block(TypedDict):
    """A paragraph; items, one under or after the other; rows of cells; or pictures, each as its lines."""

    kind: Literal["text", "list", "run", "table", "pictures"]
    content: str | list[str] | list[list[str]]


class Section(TypedDict):
    title: str
    blocks: list[Block]
