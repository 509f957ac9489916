"""What a search for duplicates answers with."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from shapeseek.library.results import Entry, Failure
from shapeseek.matching.results import relation_text

CSV_COLUMNS = (
    "group",
    "path",
    "relation",
    "scale",
    "deviation",
    "tolerance",
    "units",
    "file_size",
    "identical_to",
    "reachable",
)


@dataclass(frozen=True)
class Member(Entry):
    """One file of a group, and how it relates to the group's reference."""

    # "reference", "identical" (the same bytes), "same" (shape, size and hand), "scaled",
    # "mirrored" or "scaled and mirrored"
    relation: str
    scale: float  # its size over the reference's
    mirrored: bool
    deviation: float  # the largest distance between the surfaces, in the reference's units
    tolerance: float  # what was allowed at that place
    identical_to: Path | None  # an earlier member with the same bytes
    reachable: bool  # False if its drive is away, so that it could not be seen to be still there

    @property
    def is_variant(self) -> bool:
        return self.mirrored or self.scale != 1

    def describe(self) -> str:
        """The relation in words, as in "scaled x25.4 (inches to millimetres)"."""
        if self.relation in ("reference", "identical"):
            return "identical bytes" if self.relation == "identical" else self.relation
        return relation_text(self.scale, self.mirrored)


@dataclass(frozen=True)
class DuplicateGroup:
    """Files that were each proved to match one reference file."""

    members: tuple[Member, ...]  # the reference, its copies, then its variants

    @property
    def paths(self) -> list[Path]:
        return [member.path for member in self.members]

    @property
    def reference(self) -> Member:
        return self.members[0]

    @property
    def copies(self) -> list[Member]:
        """The other members of the reference's size and hand."""
        return [member for member in self.members[1:] if not member.is_variant]

    @property
    def variants(self) -> list[Member]:
        """The scaled and mirrored members."""
        return [member for member in self.members if member.is_variant]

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


class Duplicates(list[DuplicateGroup]):
    """The groups, and in `unchecked` the likely copies that could not be compared, and why."""

    def __init__(
        self, groups: Iterable[DuplicateGroup] = (), unchecked: Iterable[Failure] = ()
    ) -> None:
        super().__init__(groups)
        self.unchecked = list(unchecked)


def report_rows(groups: Iterable[DuplicateGroup]) -> Iterator[tuple[object, ...]]:
    """A row of CSV_COLUMNS for each member."""
    for number, group in enumerate(groups, 1):
        for m in group.members:
            measured = (float(f"{value:.6g}") for value in (m.scale, m.deviation, m.tolerance))
            about_file = (m.file_size, m.identical_to, m.reachable)
            yield number, m.path, m.relation, *measured, group.units, *about_file
