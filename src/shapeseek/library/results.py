"""What the library answers with."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from shapeseek.matching.results import relation_text
from shapeseek.text import MOST_IN_A_ROW, size_text, thumbnail_row

VERDICTS = ("copy", "near", "new", "failed")


@dataclass(frozen=True)
class Entry:
    """One indexed model."""

    id: int  # never given to another path
    path: Path  # for a model in an archive, kit.zip/inner/part.stl
    file: Path  # the file on disk: `path` itself, or the archive
    member: str  # the name inside the archive, or ""
    format: str  # the extension, in lower case and without its dot
    file_size: int  # in bytes; for a model in an archive, its own when unpacked
    modified: float  # when `file` was last changed, in seconds since 1970
    digest: str  # SHA-256 of the content, shared by byte-identical copies
    kind: str  # "mesh" or "cloud"
    faces: int  # 0 for a cloud
    points: int  # the vertices of a mesh, or the points of a cloud
    units: str | None  # "mm" if the file states its unit: all lengths are then in millimetres
    extents: tuple[float, float, float]  # of the bounding box along the file's own axes
    size: float  # the first of the dimensions
    dimensions: tuple[float, float, float]  # of its own box however it is turned, longest first
    area: float | None  # of a mesh
    predicted_class: str | None  # by a model that was trained on classes


@dataclass(frozen=True)
class Part:
    """One of the different things that a file holds."""

    number: int  # in its file, from 1 for the largest; 0 for a file that is one thing
    name: str  # as the file calls it, or ""
    names: tuple[str, ...]  # `name`, and any others that its occurrences have
    count: int  # how often it occurs, in any pose
    extents: tuple[float, float, float]
    size: float
    dimensions: tuple[float, float, float]
    area: float | None
    faces: int
    units: str | None
    matches: list["Use"] = field(default_factory=list, hash=False)  # from `Library.parts`

    @property
    def label(self) -> str:
        return self.name or f"part {self.number}"


@dataclass(frozen=True)
class Fit:
    """How a scan or a piece lies on a match. Lengths are in the match's units."""

    share: float  # of the scan, from 0 to 1, that lies on the match
    error: float  # the root mean square distance of that share
    coverage: float  # about how much of the match's surface the scan shows, from 0 to 1
    scale: float  # what the scan's lengths were multiplied by: 1000 from metres to millimetres
    object: int  # 0 for all of the scan; else which thing on its table, from 1 for the central one
    # The rows of a 4 x 4 matrix that lays the scan on the file. A part may lie in many places,
    # so for one it leads only to the library's own copy.
    transform: tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Match(Entry):
    """One result of a search."""

    score: float  # from 0 to 1, by its evidence; never higher than that of the match before
    evidence: str  # why it stands there: "copy", "near", "length", "fit", "part", "name" or "looks"
    is_query: bool  # this is the very file that was asked with
    is_close: bool  # really alike, and not just the best that the library has
    # How it relates to the query, if it is a verified copy: "identical" (the same bytes), "same",
    # "scaled", "mirrored" or "scaled and mirrored". Its file must be seen to be unchanged.
    copy: str | None
    turned: bool  # a copy that lies another way round than the query
    identical_to: Path | None  # an earlier match with the same bytes, both seen to be unchanged
    part: Part | None  # what matched, unless that is the whole file
    query_part: Part | None  # and what it matched, unless that is the whole query
    count: int  # how often the file holds it
    fit: Fit | None  # if the query is a scan or a piece, and could be laid on it
    difference: str | None  # how it differs from the query, if that was measured: "4 mm longer"
    # If it passes `same_size` only by a slip of the unit: the factor on the query's lengths.
    assumed_scale: float | None


@dataclass(frozen=True)
class Found(Match):
    """One result of `find`."""

    found_by: str  # "name" or "meaning"


@dataclass(frozen=True)
class Use(Match):
    """A file that holds a part, or is that part."""

    # "same", "mirrored" or "near". For a query of several parts also "pieces": the file holds a
    # verified copy of each, but how they are arranged is not compared.
    relation: str
    parts: list[Part] = field(hash=False)  # all that matched, of which `part` is the first


@dataclass(frozen=True)
class Picture:
    """Two shapes side by side in one pose, each coloured by its distance from the other."""

    webp: bytes = field(repr=False)
    full_scale: float  # the distance that is red


@dataclass(frozen=True)
class Finding:
    """What `check` made of one incoming file."""

    path: Path  # for what came from memory, a name such as "mesh 3"
    verdict: str  # one of VERDICTS
    match: Match | None = None  # what it is a copy of, or near; if it is new, the nearest there is
    difference: str | None = None  # for a near one, from its match: "4 mm longer"
    reason: str | None = None  # why it failed
    copy_of: Path | None = None  # an earlier file of the batch, of which it is a verified copy
    dimensions: tuple[float, float, float] | None = None
    units: str | None = None
    thumbnail: bytes | None = field(default=None, repr=False)  # WebP
    match_thumbnail: bytes | None = field(default=None, repr=False)
    picture: Picture | None = None  # of a near one, and then of its match
    # If it is near a part of another size: one that looks like it at its own size.
    lookalike: Match | None = None


@dataclass(frozen=True)
class Failure:
    """A file that gave no shape."""

    path: Path
    reason: str
    transient: bool  # it is tried again at the next `add`


@dataclass(frozen=True)
class Unreachable:
    """A folder that could not be looked into. What the library holds from it is kept."""

    path: Path
    reason: str
    kept: int


@dataclass
class Report:
    """What one `add` did. Each model found counts under one of the first five."""

    added: int = 0
    updated: int = 0
    moved: int = 0
    unchanged: int = 0
    failed: int = 0  # now, or earlier and unchanged since
    removed: int = 0
    encoded: int = 0  # shapes that went through the network
    failures: list[Failure] = field(default_factory=list)
    unreachable: list[Unreachable] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)  # other files, by extension (".blend")
    online_only: int = 0  # files in a cloud that were not fetched; any indexed before stay
    with_too_many_parts: list[Path] = field(default_factory=list)  # their smallest are left out
    seconds: float = 0.0


@dataclass(frozen=True)
class Progress:
    """How far an `add` or a `check` has come. Whatever counts as done is safely stored."""

    stage: str  # "scanning" (`done` models found, `total` 0), then "indexing", then any "words"
    done: int
    total: int  # models that have to be read; for words, shapes
    failed: int = 0
    path: Path | None = None  # the last one done


@dataclass(frozen=True)
class Info:
    """What a library holds."""

    path: Path
    format_version: int
    model: str | None  # the encoder's name; None until something is added
    model_folder: Path | None  # None for the default model
    files: int  # that can be found
    shapes: int  # distinct geometries among them and their parts
    failed: int
    stale: int  # files that cannot be found until `add` has encoded them again, after an upgrade
    folders: dict[Path, int]  # as given to `add`, with the files under each
    formats: dict[str, int]
    disk_bytes: int


@dataclass(frozen=True)
class Member(Entry):
    """One file of a group, and how it relates to the group's reference."""

    # "reference", "identical" (the same bytes), "same" (shape, size and hand), "scaled",
    # "mirrored", "scaled and mirrored", "supported" (on print supports) or "near"
    relation: str
    scale: float  # its size over the reference's
    mirrored: bool
    turned: bool  # it lies another way round
    deviation: float  # the largest distance between the surfaces, in the reference's units
    tolerance: float  # what rounding and facets explain there
    difference: str | None  # for a near copy, in words: "bore 0.2 mm wider"
    identical_to: Path | None  # an earlier member with the same bytes
    copy_of: Path | None  # for a near copy: an earlier one of which it is a verified copy
    reachable: bool  # False if its drive is away, so that it could not be seen to be still there

    @property
    def is_variant(self) -> bool:
        return self.mirrored or self.scale != 1 or self.relation == "supported"

    def describe(self) -> str:
        """The relation in words, as in "scaled x25.4 (inches to millimetres)"."""
        if self.relation in ("reference", "identical"):
            return "identical bytes" if self.relation == "identical" else self.relation
        if self.relation == "supported":
            is_other = self.mirrored or self.scale != 1
            other = self.difference or (is_other and relation_text(self.scale, self.mirrored))
            return f"on print supports; {other}" if other else "on print supports"
        return self.difference or relation_text(self.scale, self.mirrored, self.turned)


@dataclass(frozen=True)
class DuplicateGroup:
    """Files that were each measured against one reference file."""

    members: tuple[Member, ...]  # the reference, its copies, its variants, then its near copies

    @property
    def paths(self) -> list[Path]:
        return [member.path for member in self.members]

    @property
    def reference(self) -> Member:
        return self.members[0]

    @property
    def copies(self) -> list[Member]:
        """The verified copies of the reference's size and hand."""
        return [member for member in self.members if member.relation in ("identical", "same")]

    @property
    def variants(self) -> list[Member]:
        """The scaled, mirrored and supported members."""
        return [member for member in self.members if member.is_variant]

    @property
    def near(self) -> list[Member]:
        """The members that align closely, but are not proved to be the same design."""
        return [member for member in self.members if member.relation == "near"]

    @property
    def units(self) -> str | None:
        """Of the deviations and tolerances: "mm", or None for the reference's own numbers."""
        return self.reference.units

    @property
    def freeable_bytes(self) -> int:
        """The size of the loose files whose very bytes another loose file holds too."""
        loose = Counter(
            (m.digest, m.file_size) for m in self.members if m.reachable and not m.member
        )
        return sum(size * (count - 1) for (_, size), count in loose.items())


class Matches(list[Match]):
    """The best first. A notebook shows them as a row of thumbnails."""

    def __init__(
        self, matches: Iterable[Match], thumbnails: list[bytes], unchecked: Iterable[Failure] = ()
    ) -> None:
        super().__init__(matches)
        self.unchecked = list(unchecked)  # likely copies that could not be compared, and why
        self._thumbnails = dict(zip(self, thumbnails, strict=False))  # of the first few

    def _repr_html_(self) -> str:
        shown = [match for match in self if match in self._thumbnails]
        return thumbnail_row([_card(m, self._thumbnails[m]) for m in shown], len(self))


class Findings(list[Finding]):
    """One for each file, in order. `skipped` counts by extension the files that are no models."""

    def __init__(self, findings: Iterable[Finding], skipped: dict[str, int]) -> None:
        super().__init__(findings)
        self.skipped = skipped

    def _repr_html_(self) -> str:
        cards = [(one.thumbnail, [one.path.name, one.verdict, one.difference]) for one in self]
        return thumbnail_row(cards[:MOST_IN_A_ROW], len(self))


def _card(match: Match, thumbnail: bytes) -> tuple[bytes, list[str | None]]:
    size = size_text((match.part or match).dimensions, match.units)
    return thumbnail, [match.path.name, f"{match.score:.3f}", size]


class Uses(list[Use]):
    """The files that hold a verified copy of a part. What else was found is listed apart."""

    def __init__(self, uses: list[Use], thumbnail: bytes, unchecked: Iterable[Failure]) -> None:
        super().__init__(use for use in uses if use.relation in ("same", "pieces"))
        self.mirrored = [use for use in uses if use.relation == "mirrored"]
        self.near = [use for use in uses if use.relation == "near"]
        self.thumbnail = thumbnail  # WebP, of the part
        self.unchecked = list(unchecked)  # likely holders that could not be compared, and why


class Parts(list[Part]):
    """A file's parts, the largest first."""

    def __init__(
        self,
        parts: Iterable[Part],
        thumbnails: list[bytes],
        is_supported: bool,
        left_out: int,
        unchecked: Iterable[Failure],
    ) -> None:
        super().__init__(parts)
        self.thumbnail, *self.thumbnails = thumbnails  # WebP: of the whole, and of each part
        self.is_supported = is_supported  # they stand on print supports, which are not listed
        self.left_out = left_out  # the smallest, beyond the most that a file may have
        self.unchecked = list(unchecked)


class Duplicates(list[DuplicateGroup]):
    """The groups, and in `unchecked` the likely copies that could not be compared, and why."""

    def __init__(
        self, groups: Iterable[DuplicateGroup] = (), unchecked: Iterable[Failure] = ()
    ) -> None:
        super().__init__(groups)
        self.unchecked = list(unchecked)
