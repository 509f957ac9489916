"""What the API answers with. The docstrings become the OpenAPI document's descriptions."""

import base64
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict

from shapeseek import library
from shapeseek.text import data_url, printable


def _path_text(path: Path | str) -> str:
    try:
        return str(path).encode().decode()
    except UnicodeError:  # JSON cannot carry the bytes of a name that is not UTF-8
        return printable(path)


def _base64(value: Any) -> str:
    return value if isinstance(value, str) else base64.b64encode(value).decode()


Text = Annotated[str, BeforeValidator(printable)]
PathText = Annotated[str, BeforeValidator(_path_text)]
Base64 = Annotated[str, BeforeValidator(_base64)]
Relation = Literal["identical", "same", "scaled", "mirrored", "scaled and mirrored"]


class Schema(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Problem(Schema):
    detail: Text
    """One line that names the cause."""
    several_models: bool | None = None
    """Set if an upload was refused for holding several, which `/check` takes."""


class Folder(Schema):
    id: str
    """What the `folder` filter takes."""
    name: Text
    path: PathText
    models: int
    reachable: bool | None = None
    """For the folders that were indexed: whether their files can be read now."""


class Skipped(Schema):
    suffix: Text
    files: int
    advice: str | None
    """What to export, for a native CAD format."""


class Summary(Schema):
    version: str
    models: int
    failed: int
    stale: int
    """Files that cannot be found until the library is refreshed, after an upgrade."""
    formats: dict[str, int]
    folders: list[Folder]
    max_upload_bytes: int
    has_words: bool
    followed: list[PathText]
    """The folders that this server keeps up to date."""
    command: Text
    """That serves this library with another folder added."""
    skipped: list[Skipped]
    """Files in other formats that this server's indexing has met."""


class Model(Schema):
    """One indexed model."""

    id: int
    name: Text
    path: PathText
    """For a model in an archive, `kit.zip/inner/part.stl`."""
    format: str
    file_size: int
    """In bytes. For a model in an archive, its own when unpacked."""
    digest: str
    """SHA-256 of the content, shared by byte-identical files."""
    kind: Literal["mesh", "cloud"]
    faces: int
    points: int
    extents: tuple[float, float, float]
    """The bounding box along the file's own axes."""
    size: float
    """The first of the dimensions."""
    dimensions: tuple[float, float, float]
    """Of the model's own box however it is turned, longest first. The filters go by these."""
    units: str | None
    """`mm` if the file states its lengths."""
    predicted_class: Text | None
    also: list["Model"] = []
    """With `fold`: files of the same name and measures in other formats."""

    @classmethod
    def of(cls, entry: library.Entry, **more: Any) -> Self:
        return cls(name=entry.path.name, **asdict(entry) | more)


class ModelPage(Schema):
    total: int
    """How many models pass the filters."""
    models: list[Model]


class VectorPage(ModelPage):
    vectors: list[list[float]]


class Part(Schema):
    """One of the different things that a file holds."""

    number: int
    name: Text
    count: int
    extents: tuple[float, float, float]
    size: float
    dimensions: tuple[float, float, float]
    units: str | None


class Fit(Schema):
    """How a scan or a piece lies on a match. Lengths are in the match's units."""

    share: float
    """Of the scan, that lies on the match."""
    error: float
    coverage: float
    """About how much of the match's surface the scan shows."""
    scale: float
    """What the scan's lengths were multiplied by."""
    object: int
    """0 for all of the scan; else which thing on its table, from 1 for the central one."""
    transform: list[list[float]]
    """The rows of a 4 x 4 matrix that lays the scan on the file, unless it fits a part."""


class Match(Model):
    score: float
    """From 0 to 1, by its evidence."""
    evidence: Literal["copy", "near", "length", "fit", "part", "name", "looks"]
    """Why it stands there."""
    is_query: bool
    is_close: bool
    """Really alike, and not just the best that the library has."""
    relation: Relation | None
    """Set if this is a verified copy of the query, and its file is seen to be unchanged."""
    turned: bool
    """A copy that lies another way round."""
    identical_to: PathText | None
    """An earlier match with the same bytes, both seen to be unchanged."""
    part: Part | None
    """What matched, unless that is the whole file."""
    fit: Fit | None
    difference: str | None
    """How it differs from the query, if that was measured."""
    assumed_scale: float | None
    """If it is of the same size only by a slip of the unit: the factor on the query's lengths."""
    preview: str | None = None
    """An uploaded scan laid on it, as a data URL."""

    @classmethod
    def of_match(cls, match: library.Match) -> Self:
        return cls.of(match, relation=match.copy)


class Found(Match):
    found_by: Literal["name", "meaning"]


class Use(Model):
    """A file that holds a part, or is that part."""

    relation: Literal["same", "pieces", "mirrored", "near"]
    """`pieces`: it holds a copy of each of the query's parts, arranged in any way."""
    difference: str | None
    """For a near one, in words."""
    part: Part | None
    """What matched, unless that is the whole file."""
    count: int


class ListedPart(Part):
    matches: list[Use]
    """The library's files that are this part."""

    @classmethod
    def of(cls, part: library.Part) -> Self:
        return cls.model_validate(vars(part) | {"matches": [Use.of(use) for use in part.matches]})


class Finding(Schema):
    """What became of one incoming file."""

    path: PathText
    verdict: Literal["copy", "near", "new", "failed"]
    match: Match | None
    """What it is a copy of, or near. If it is new, the nearest there is."""
    difference: str | None
    """For a near one: how it differs from its match."""
    lookalike: Match | None
    """If that is of another size: a model that looks like it at its own."""
    reason: Text | None
    """Why it failed."""
    copy_of: PathText | None
    """An earlier file of the batch, of which it is a verified copy."""
    dimensions: tuple[float, float, float] | None
    units: str | None
    preview: str | None
    """If illustrated, its thumbnail as a data URL."""
    picture: str | None
    """Likewise for a near one: it beside its match, with their differences in colour."""

    @classmethod
    def of(cls, finding: library.Finding, illustrated: bool) -> Self:
        shown = {
            "match": finding.match and Match.of_match(finding.match),
            "lookalike": finding.lookalike and Match.of_match(finding.lookalike),
            "preview": data_url(finding.thumbnail) if illustrated and finding.thumbnail else None,
            "picture": finding.picture and data_url(finding.picture.webp),
        }
        return cls.model_validate(vars(finding) | shown)


class Checked(Schema):
    findings: list[Finding]
    report: str | None = None
    """If illustrated, what `/check.html` gives."""
    table: str | None = None
    """And what `/check.csv` gives."""


class Query(Schema):
    """What was searched for."""

    name: Text
    kind: Literal["mesh", "cloud", "pictures"]
    extents: tuple[float, float, float] | None
    dimensions: tuple[float, float, float] | None
    units: str | None
    faces: int
    points: int
    previews: list[str] = []
    """Thumbnails of an upload, as data URLs."""
    model: Model | None = None
    """The query, if it is a model of the library."""


class Failure(Schema):
    name: Text
    path: PathText
    reason: Text

    @classmethod
    def of(cls, path: Path, reason: str) -> Self:
        return cls(name=path.name, path=str(path), reason=reason)


class Results(Schema):
    query: Query
    matches: list[Match]
    """Best first."""
    unchecked: list[Failure]
    """Likely copies that could not be compared."""


class Uses(Schema):
    uses: list[Use]
    """Verified ones first, then mirrored ones, then near ones."""
    unchecked: list[Failure]
    """Likely holders that have changed or cannot be read."""


class FailurePage(Schema):
    total: int
    failures: list[Failure]


class Geometry(Schema):
    """A shape for display, moved and scaled into the unit sphere. Arrays are little-endian."""

    positions: Base64
    """float32 x, y, z of each vertex or point."""
    faces: Base64 | None
    """uint32 vertex numbers, three to a triangle. Null for a point cloud."""
    colours: Base64 | None
    """uint8 red, green, blue of each vertex."""
    shades: Base64 | None
    """uint8 brightness of each point of a cloud, which would look flat without it."""
    simplified: bool
    """The file has more detail than this."""
    up: Literal["x", "y", "z"]
    """The axis that points up: as the file states it, or else a guess."""
    centre: tuple[float, float, float]
    radius: float
    """The sphere, in the model's own lengths, that became the unit sphere."""
    part: "Geometry | None" = None
    """The part that was asked for, in all its places."""


class Difference(Schema):
    """Two shapes in one pose, each coloured by its distance from the other."""

    first: Geometry
    second: Geometry
    relation: Relation | None
    """Null if the two are not copies."""
    is_near: bool
    place: tuple[float, float, float] | None
    """Where they differ most."""
    description: str
    scale: float
    """The second's size over the first's."""
    mirrored: bool
    deviation: float
    """The largest distance between the aligned surfaces."""
    tolerance: float
    units: str | None
    full_scale: float
    """The distance that gets the last colour of the ramp."""
    ramp: list[str]
    """CSS colours, at even steps from no distance to `full_scale`."""


class Job(Schema):
    """Work that runs in the background."""

    state: Literal["idle", "running", "done", "stopped", "failed"] = "idle"
    run: int = 0
    """Counts this server's runs."""
    phase: str = ""
    done: int = 0
    total: int = 0
    """0 while it is not known."""
    seconds: float = 0
    seconds_left: float | None = None
    error: Text | None = None


class Unreachable(Failure):
    kept: int
    """Its models, which can still be found."""


class Report(Schema):
    added: int
    updated: int
    moved: int
    unchanged: int
    removed: int
    failed: int
    online_only: int
    """Files that a cloud keeps, and that were not downloaded."""
    unreachable: list[Unreachable]
    """Folders that could not be looked into. Their models are kept."""


class IndexJob(Job):
    report: Report | None = None
    library_version: str
    """Differs after any change to the library, by any program."""


class Member(Model):
    relation: Relation | Literal["reference", "supported", "near"]
    description: str
    """The relation in words."""
    scale: float
    deviation: float
    """The largest measured distance from the reference's surface."""
    tolerance: float
    identical_to: PathText | None
    """An earlier member with the same bytes."""
    reachable: bool
    """False if the file could not be seen to be still there."""


class Group(Schema):
    members: list[Member]
    """The reference file comes first."""
    units: str | None
    freeable_bytes: int
    """Counts byte-identical loose files only."""


class GroupPage(Schema):
    id: str
    """The same for the same groups. An export can insist on it."""
    total: int
    files: int
    freeable_bytes: int
    groups: list[Group]
    unchecked_total: int
    unchecked: list[Failure]
    """The first of the files that could not be read for the check."""


class DuplicatesJob(Job):
    result: GroupPage | None = None
