"""What one file may hold. Readers check a count before they spend time or memory on it."""

from typing import NamedTuple

from shapeseek.readers.refusal import Refusal


class Limit(NamedTuple):
    most: int
    things: str

    def check(self, count: int) -> None:
        if count > self.most:
            raise self.refusal()

    def refusal(self) -> Refusal:
        return Refusal(f"too large: over the limit of {self.most:,} {self.things}")


FACES = Limit(25_000_000, "faces")
POINTS = Limit(100_000_000, "points")
CORNERS = Limit(100_000, "corners in one polygon")
PIXELS = Limit(160_000_000, "pixels")
FILE_BYTES = Limit(4_000_000_000, "bytes")
UNPACKED_BYTES = Limit(2_000_000_000, "bytes when unpacked")
PACKING = Limit(200, "unpacked bytes per packed byte")
MEMBERS = Limit(200_000, "files in an archive")
ARCHIVE_NESTING = Limit(3, "levels of nested archives")
SCENE_NESTING = Limit(200, "levels of nested parts")
PLACEMENTS = Limit(1_000_000, "placed parts")


def check_unpacking(unpacked: int, packed: int) -> None:
    UNPACKED_BYTES.check(unpacked)
    check_packing(unpacked, packed)


def check_packing(unpacked: int, packed: int) -> None:
    if unpacked > 50_000_000:  # small files may pack as well as they like
        PACKING.check(unpacked // max(packed, 1))
