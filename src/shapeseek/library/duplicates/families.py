"""A group of copies while it is being gathered."""

from collections.abc import Container
from dataclasses import replace
from math import log
from pathlib import Path
from typing import NamedTuple

from shapeseek.library.results import DuplicateGroup, Member
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.matching.results import Verdict

Twins = list[KeyedEntry]  # files with the same bytes


class _Relative(NamedTuple):
    twins: Twins
    verdict: Verdict
    copy_of: Path | None = None  # for a near one: the near file that it is a verified copy of


class Family:
    def __init__(self, twins: Twins) -> None:
        self.reference = twins[0]
        self._relatives = [_Relative(twins, Verdict())]

    @property
    def has_variants(self) -> bool:
        return any(one.verdict.scale != 1 or one.verdict.mirrored for one in self._relatives)

    def absorb(self, other: "Family", verdict: Verdict) -> None:
        """`verdict` is on the other's reference. Its copies come along, and share that verdict."""
        first, *copies = other._relatives
        self._relatives.append(_Relative(first.twins, verdict))
        for copy in copies:
            shared = replace(verdict, turned=verdict.turned or copy.verdict.turned)
            self._relatives.append(_Relative(copy.twins, shared, other.reference.path))

    def group(self, away: Container[int]) -> DuplicateGroup:
        reference, members = self.reference, []
        firsts: dict[str, Path] = {}

        def place(one: _Relative) -> tuple[bool, bool, bool]:
            relation = one.verdict.relation
            return one.twins[0].digest != reference.digest, relation == "near", relation != "same"

        for twins, verdict, copy_of in sorted(self._of_one_stated_size(), key=place):
            for file in twins:
                relation = "identical" if file.digest == reference.digest else verdict.relation
                members.append(
                    Member(
                        **file.public(),
                        relation="reference" if file is reference else relation,
                        scale=verdict.scale,
                        mirrored=verdict.mirrored,
                        turned=verdict.turned,
                        deviation=verdict.deviation,
                        tolerance=verdict.tolerance,
                        difference=verdict.difference(reference.units),
                        identical_to=firsts.get(file.digest),
                        copy_of=copy_of,
                        reachable=file.id not in away,
                    )
                )
                firsts.setdefault(file.digest, file.path)
        return DuplicateGroup(tuple(members))

    def _of_one_stated_size(self) -> list[_Relative]:
        """A reference without a unit may match both 100 mm and 100 inches. Only one can stay."""
        sizes = {
            n: log(one.twins[0].size / self.reference.size)
            for n, one in enumerate(self._relatives)
            if one.twins[0].units and one.verdict.scale == 1
        }
        kept = min(sizes.values(), key=abs, default=0)
        return [
            one for n, one in enumerate(self._relatives) if abs(sizes.get(n, kept) - kept) < 0.5
        ]
