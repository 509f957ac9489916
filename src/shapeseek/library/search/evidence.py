"""What retrieval yields, and what the verifiers attach to it. Nothing here knows of the order."""

from dataclasses import dataclass

from shapeseek.library.results import Fit, Part
from shapeseek.library.store.holdings import Holding
from shapeseek.matching.results import Change, Verdict


@dataclass(frozen=True)
class Copy:
    """Proved, at any size and in either hand."""

    verdict: Verdict
    share: float  # the largest distance, over the query's size


@dataclass(frozen=True)
class Near:
    """Aligned at true size, and measured."""

    verdict: Verdict
    share: float


@dataclass(frozen=True)
class Measures:
    """It has the query's stored measures, at some size. That proves nothing, and needs no file."""

    gap: float


@dataclass(frozen=True)
class Fits:
    """A scan or a piece was laid on a model, or on another scan."""

    fit: Fit | None  # None if it is the match that was laid on the query
    cost: float
    is_close: bool
    is_scan: bool  # the match is


@dataclass(frozen=True)
class Length:
    """The query's section and ends, at another length."""

    change: Change
    share: float  # of the query's size


@dataclass(frozen=True)
class Shares:
    """It is or holds some of the query's parts."""

    share: float  # of the query's area


@dataclass(frozen=True)
class Name:
    tier: int  # from 0 for the best kind of match


Evidence = Copy | Near | Measures | Fits | Length | Shares | Name


@dataclass(frozen=True, eq=False)
class Candidate:
    """One reason to list a file. A file may have several, of which the best counts."""

    holding: Holding
    similarity: float  # from 0 to 1
    is_alike: bool  # by its embedding, whatever else the library holds
    size_gap: float  # how far its dimensions are from the query's, as logs; infinite if unknown
    evidence: Evidence | None = None
    query_part: Part | None = None
