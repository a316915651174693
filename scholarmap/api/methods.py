"""What a training method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa

from scholarmap.api.backend import Backend
from scholarmap.model.seeds import check_seed
from scholarmap.model.selection import PaperFilter
from scholarmap.model.space import Indexes, Vectors

if TYPE_CHECKING:
    from scholarmap.analytics.networks import Links

FEWEST_ITEMS = 3


class Network(NamedTuple):
    links: "Links"
    keys: Sequence[str]  # of the lowest node numbers, which are the ones that can get vectors


@dataclass(frozen=True)
class Request:
    seed: int = 0
    scheme: str | None = None  # None leaves the choice to the method
    papers: PaperFilter = field(default_factory=PaperFilter)
    options: Mapping[str, Any] = field(default_factory=dict)  # all that the method declares

    def __post_init__(self) -> None:
        check_seed(self.seed)


@dataclass(frozen=True, eq=False)
class Trained:
    keys: list[str]  # sorted
    vectors: Vectors  # of unit length
    needs: str  # why an item may have no vector: "a venue needs 10 citations"
    parameters: dict[str, Any] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    quality: dict[str, float] = field(default_factory=dict)
    scheme: str | None = None
    # Kept in the home by name. Two names also reach the graph: `spaces.PERIODS` (field, start, end,
    # papers, embedding) and `spaces.MARKS` (a concept's key, and the kind's CONCEPT_MARKS).
    tables: Mapping[str, pa.Table] = field(default_factory=dict)
    # Each item's cluster name from its cluster, where the method knows better than fields do.
    name_clusters: Callable[[Indexes], list[str]] | None = None
    network: Network | None = None  # if the method has read it, PageRank need not


@dataclass(frozen=True)
class Method:
    """`train` reads the graph and writes nothing. It may raise NotEnoughDataError."""

    train: Callable[[Backend, Request], Trained]
    options: Mapping[str, Any] = field(default_factory=dict)  # with their defaults
