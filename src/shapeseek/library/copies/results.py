"""What a search for duplicates answers with."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from shapeseek.library.results import Entry, Failure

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

_UNIT_CHANGES = {
    25.4: ("inches", "millimetres"),
    2.54: ("inches", "centimetres"),
    304.8: ("feet", "millimetres"),
    1000: ("metres", "millimetres"),
}


class Verdict(NamedTuple):
    """How one shape is a copy of another. Lengths are in the other's units."""

    scale: float
    mirrored: bool
    deviation: float
    tolerance: float

    @property
    def relation(self) -> str:
        if self.scale != 1:
            return "scaled and mirrored" if self.mirrored else "scaled"
        return "mirrored" if self.mirrored else "same"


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


def relation_text(scale: float, mirrored: bool) -> str:
    if scale == 1:
        return "mirrored" if mirrored else "same shape and size"
    return scale_text(scale) + (" and mirrored" if mirrored else "")


def scale_text(scale: float) -> str:
    """As in "scaled x2", naming a change of units that the factor suggests."""
    for factor, (large, small) in _UNIT_CHANGES.items():
        if abs(scale / factor - 1) < 1e-3:
            return f"scaled x{factor:g} ({large} to {small})"
        if abs(scale * factor - 1) < 1e-3:
            return f"scaled x1/{factor:g} ({small} to {large})"
    return f"scaled x{scale:.6g}" if abs(scale - 1) < 0.01 else f"scaled x{scale:.4g}"
