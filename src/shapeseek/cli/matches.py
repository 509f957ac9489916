"""A search's matches for people: copies folded together, as a table or as cards on a sheet."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shapeseek.cli.files import write_csv
from shapeseek.cli.output import print_table, short_path
from shapeseek.text import counted, length_text, size_text

if TYPE_CHECKING:
    from shapeseek.evaluation.sheet import Card
    from shapeseek.library import Library, Match
    from shapeseek.library.results import Failure, Matches
    from shapeseek.library.search.queries import Query

# Files with the same bytes. The first speaks for them, and is the query's own if that is one.
Copies = list["Match"]

MOST_ON_A_SHEET = 100
_CSV_COLUMNS = ("rank", "score", "path", "is_query", "is_close", "copy", "predicted_class")
_LAST_COLUMNS = ("evidence", "difference", "assumed_scale")
_COPIES_SHOWN = 3
_RELATIONS = {
    "identical": "identical file",
    "same": "verified copy",
    "scaled": "scaled copy",
    "mirrored": "mirrored copy",
    "scaled and mirrored": "scaled, mirrored copy",
}


def folded(best: Callable[[int], "Matches"], k: int) -> tuple[list[Copies], list["Failure"]]:
    """The best `k` different contents, each with all its files; and what was not compared."""
    asked = k + 1
    while True:
        matches = best(asked)
        groups: dict[Path, Copies] = {}
        for match in matches:
            groups.setdefault(match.identical_to or match.path, []).append(match)
        # Copies come side by side, so the k-th group is whole once another has begun.
        if len(groups) > k or len(matches) < asked:
            return list(groups.values())[:k], matches.unchecked
        asked *= 4


def nothing_is_close(groups: Sequence[Copies]) -> bool:
    """Whether the query's own file is the only close match, if any."""
    return not any(match.is_close and not match.is_query for group in groups for match in group)


def mark(match: "Match") -> str:
    from shapeseek.matching.results import scale_text

    way, slip = getattr(match, "found_by", None), match.assumed_scale
    assumed = f"same size only if the query is {scale_text(slip)}" if slip else None
    return ", ".join(filter(None, (way and f"by {way}", _relation(match), assumed)))


def _relation(match: "Match") -> str:
    if match.is_query:
        return "the query"
    if fit := match.fit:
        error = length_text(float(f"{fit.error:.2g}")) + (f" {match.units}" if match.units else "")
        where = f" part {match.part.number}" if match.part else ""
        words = [
            f"object {fit.object}" if fit.object > 1 else "",
            "" if match.is_close else "a guess",
            f"{fit.share:.0%} fits{where}",
            f"{error} rms",
            f"at x{fit.scale:.4g}" if fit.scale != 1 else "",
        ]
        return ", ".join(filter(None, words))
    if match.evidence == "fit":
        return "a scan of it"
    difference = f"near copy: {match.difference}" if match.evidence == "near" else match.difference
    is_proved = match.evidence in ("part", "name")
    if part := match.part:
        name = part.label if len(part.label) <= 40 else f"{part.label[:37]}..."
        held = f"holds {part.count} x {name}" if is_proved else f"like {name} in it"
        return ", ".join(filter(None, (held, difference)))
    if match.query_part:
        own = f"{'is' if is_proved else 'like'} its part {match.query_part.number}"
        return ", ".join(filter(None, (own, difference)))
    if difference:
        return difference
    is_turned = match.turned and match.copy == "same"
    return "verified copy, turned" if is_turned else _RELATIONS.get(match.copy or "", "")


def print_matches(groups: Sequence[Copies]) -> None:
    rows: list[tuple[object, ...]] = []
    for rank, (first, *others) in enumerate(groups, 1):
        size, kind = (
            size_text((first.part or first).dimensions, first.units),
            first.predicted_class or "",
        )
        rows.append((rank, f"{first.score:.3f}", size, kind, mark(first), short_path(first.path)))
        names = [short_path(other.path) for other in others[:_COPIES_SHOWN]]
        if rest := others[_COPIES_SHOWN:]:
            names.append(f"and {len(rest):,} more; --json and --csv list them")
        rows += [("", "", "", "", "same bytes", f"= {name}") for name in names]
    print_table(("#", "score", "size", "class", "note", "file"), rows, align=">>")


def sheet_row(
    library: "Library", query: "Query", title: str, caption: str, groups: Sequence[Copies]
) -> tuple["Card", list["Card"]]:
    """The query's card and those of its matches, for `draw_sheet`."""
    from PIL import Image

    from shapeseek.evaluation.sheet import BLUE, Card

    pictures = [Image.open(io.BytesIO(thumbnail)) for thumbnail in query.thumbnails]
    size = size_text(query.dimensions, query.units) if query.dimensions else ""
    return Card(pictures, title, caption, BLUE, size), sheet_cards(library, groups, query)


def sheet_cards(
    library: "Library", groups: Sequence[Copies], query: "Query | None" = None
) -> list["Card"]:
    from PIL import Image

    from shapeseek.evaluation.sheet import BLUE, GREEN, GREY, Card

    cards = []
    for first, *others in groups:
        part = first.part.number if first.part else 0
        laid = query and first.fit and library.laid_on(query, first)
        picture = Image.open(io.BytesIO(laid or library.thumbnail(first.id, part)))
        remark = mark(first) or (counted(len(others) + 1, "file") if others else "")
        text = " \N{MIDDLE DOT} ".join(filter(None, (f"{first.score:.3f}", remark)))
        colour = (
            BLUE
            if first.is_query
            else GREEN
            if first.is_close and first.evidence in ("copy", "part", "fit")
            else GREY
        )
        size = size_text((first.part or first).dimensions, first.units)
        cards.append(Card([picture], first.path.name, text, colour, size))
    return cards


def as_dict(group: Copies) -> dict[str, Any]:
    from dataclasses import asdict

    first, *others = group
    fields = {"path": first.path, "score": first.score} | asdict(first)
    return fields | {"identical_files": [other.path for other in others]}


def write_matches(
    path: Path,
    searches: Sequence[tuple[Sequence[object], list[Copies]]],
    before: Sequence[str] = (),
    after: Sequence[str] = (),
) -> None:
    """Each search has its values for the columns `before`. Those `after` are fields of a match."""
    rows = (
        (
            *first,
            rank,
            round(match.score, 6),
            *(getattr(match, name) for name in _CSV_COLUMNS[2:]),
            *(match.part or match).extents,
            match.units,
            match.faces,
            *((match.part.number, match.part.name) if match.part else (None, None)),
            match.count,
            *((match.fit.share, match.fit.error, match.fit.scale) if match.fit else [None] * 3),
            *(match.part or match).dimensions,
            *(getattr(match, name) for name in (*after, *_LAST_COLUMNS)),
        )
        for first, groups in searches
        for rank, group in enumerate(groups, 1)
        for match in group
    )
    about = ("x", "y", "z", "units", "faces", "part", "part_name", "count")
    measured = ("fit_share", "fit_error", "fit_scale", "length", "width", "thickness")
    write_csv(path, (*before, *_CSV_COLUMNS, *about, *measured, *after, *_LAST_COLUMNS), rows)
