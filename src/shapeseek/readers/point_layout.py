"""How a list of points is laid out, as its first lines show: separator, header and columns."""

import re
import unicodedata
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from shapeseek.readers.refusal import Refusal, quoted
from shapeseek.readers.text import plain_text

SAMPLE_BYTES = 1 << 17
_SAMPLE_LINES = 300

_NUMBER = re.compile(
    rb"(?i)[-+]?(?:(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[ed][-+]?\d+)?|nan\S*|inf|1\.#\w+)"
)
_WORD = re.compile(rb"[^\s,;|\"']+")
_COMMENT = re.compile(rb"\s*[#/%]")
_ATOM = re.compile(rb"\s*[A-Z][a-z]?(?:\s+-?\d+\.\d+){3}")
_OUR_TABLE = re.compile(rb".{,200}\bx.y.z.units.faces\b")  # whose x, y and z are sizes
_CELL_WITH_COMMA = re.compile(rb'"[-+]?\d+,\d[\d,.]*"')
_COMMAS_OF_BOTH_KINDS = re.compile(rb"\s*-?\d+(,\d+)?(, +-?\d+(,\d+)?){2,}\s*")

# What headers call the axes, in English, German, French and Spanish, and words that add nothing.
_AXIS_WORDS = [
    {"x", "e", "east", "easting", "eastings", "rechtswert", "ostwert", "est", "este"},
    {"y", "n", "north", "northing", "northings", "hochwert", "nordwert", "nord", "norte"},
    {"z", "h", "el", "elev", "elevation", "height", "alt", "altitude", "level", "rl", "depth"}
    | {"höhe", "hoehe", "cota"},
]
_FILLER = re.compile(
    r"p|pt|pos|position|points?|loc|location|[ck]oord\w*|axis|vertex|world|utm|[cm]?m|in|ft"
)
_DIRECTIONS = re.compile(r"n|norm\w*|dir\w*")
_DEGREES = {"lat", "latitude", "lon", "long", "lng", "longitude"}


@dataclass(frozen=True)
class Layout:
    start: int  # of the first row
    stop: int  # of the rows that were looked at
    separator: bytes  # empty if any run of blanks is one
    header: list[bytes]  # the lines before the first row
    rows: list[list[bytes]]  # the cells of those that were looked at
    other_lines: int  # among them
    numeric: list[int]  # the columns of numbers
    named: list[int]  # the columns that the header calls X, Y and Z, if it does
    is_qualified: bool  # as in "tip_x" or "force_x", which may or may not be a place
    is_labelled: bool  # the header has a word for each column

    def has_decimals(self, column: int) -> bool:
        return not all(row[column].lstrip(b"+-").isdigit() for row in self.rows if row[column:])


def tidied(data: bytes) -> bytes:
    """Plain text in which a comma is either the separator or the decimal mark, and never both."""
    text = plain_text(data)
    if not text.isascii():  # East Asian keyboards type digits of their own
        text = unicodedata.normalize("NFKC", text.decode()).encode()
    if cells := _CELL_WITH_COMMA.findall(text) if b'"' in text else []:
        # Spreadsheets quote "1,234.5" and "1,5". Among decimal points, commas mark thousands.
        mark = b"" if b"." in text[text.index(cells[0]) :] else b"."
        return _CELL_WITH_COMMA.sub(lambda cell: cell[0].replace(b",", mark), text)
    found = map(_COMMAS_OF_BOTH_KINDS.fullmatch, text[:4096].splitlines())
    return (
        text.replace(b", ", b"; ") if any(row and any(row.groups()[::2]) for row in found) else text
    )


def find_layout(text: bytes) -> Layout:
    if _OUR_TABLE.match(text):
        raise Refusal("no geometry: a table of results that shapeseek wrote")
    lines = list(islice(re.finditer(rb"[^\r\n]+", text[:SAMPLE_BYTES]), _SAMPLE_LINES))
    likely = [line for line in lines if _has_three_numbers(line[0])]
    if not likely:
        raise Refusal("no geometry: no line has three numbers")
    if lines[0][0].strip().isdigit() and all(_ATOM.match(line[0]) for line in likely[-3:]):
        raise Refusal("a molecule in chemistry's XYZ format, not a list of points")
    separator = _separator([line[0] for line in likely])
    table = [_cells(line[0], separator) for line in likely]
    numbers = Counter(n for row in table for n, cell in enumerate(row) if _NUMBER.fullmatch(cell))
    numeric = sorted(column for column, count in numbers.items() if 2 * count >= len(table))
    first = next((n for n, row in enumerate(table) if _is_row(row, numeric[:3])), None)
    if len(numeric) < 3 or first is None:
        raise Refusal("no geometry: it has fewer than three columns of numbers")
    if len(table) > first + 1 and _numbers_the_columns(table[first], table[first + 1]):
        first += 1
    at = lines.index(likely[first])
    while at and _is_damaged_row(lines[at - 1][0], separator, len(table[first]), numeric):
        at -= 1
    header = [line[0] for line in lines[:at]]
    titles = _column_titles(header, separator, table[first])
    named, qualifier = next(filter(None, map(_axis_columns, titles)), ([], ""))
    others = sum(bool(_WORD.search(line[0])) and not _COMMENT.match(line[0]) for line in lines[at:])
    return Layout(
        start=lines[at].start(),
        stop=lines[-1].start() if len(text) > lines[-1].end() + 2 else len(text),
        separator=separator,
        header=header,
        rows=table[first:],
        other_lines=others - len(table[first:]),
        numeric=numeric,
        named=named,
        is_qualified=bool(qualifier),
        is_labelled=bool(titles) and not _COMMENT.match(header[-1]),
    )


def holds_points(opening: bytes) -> bool:
    """Whether a file that could be any text is surely a list of points, by its first bytes."""
    with suppress(Refusal):
        layout = find_layout(tidied(opening))
        if layout.named:
            return len(layout.rows) >= 4 and not layout.is_qualified
        widths = Counter(map(len, layout.rows)).most_common(1)[0]
        return (
            not layout.is_labelled
            and widths[1] >= max(20, 0.95 * (len(layout.rows) + layout.other_lines))
            and widths[0] <= 14
            and layout.numeric[2] <= 3  # at most a name comes first, and no keyword
            and (layout.numeric[0] == 0 or len({row[0] for row in layout.rows}) > widths[1] / 2)
            and sum(map(layout.has_decimals, layout.numeric[:4])) >= 3
        )
    return False


def _has_three_numbers(line: bytes) -> bool:
    words = _WORD.findall(line[:2000])
    return not _COMMENT.match(line) and sum(bool(_NUMBER.fullmatch(word)) for word in words) >= 3


def _is_row(cells: list[bytes], columns: list[int]) -> bool:
    return all(n < len(cells) and (not cells[n] or _NUMBER.fullmatch(cells[n])) for n in columns)


def _is_damaged_row(line: bytes, separator: bytes, width: int, numeric: list[int]) -> bool:
    """Such a line above the first sound row must not pass for a title."""
    cells = _cells(line, separator)
    numbers = [cell for n, cell in enumerate(cells) if n in numeric and _NUMBER.fullmatch(cell)]
    has_decimals = any(not cell.isdigit() for cell in numbers)
    return len(cells) == width and len(numbers) > 1 and has_decimals and not _COMMENT.match(line)


def _numbers_the_columns(row: list[bytes], below: list[bytes]) -> bool:
    """pandas calls columns that have no names 0, 1, 2."""
    titles = list(filter(None, row))
    return titles == [b"%d" % n for n in range(len(titles))] and all(b"." in c for c in below[-3:])


def _separator(lines: list[bytes]) -> bytes:
    """What ends a cell, or nothing if any run of blanks does. Other commas are decimal marks."""
    line = lines[len(lines) // 2]  # a title may have three numbers too
    words = line.split()
    for separator in (b";", b"|"):
        if separator in line.strip().rstrip(separator):
            return separator
    if b"," in line and (len(words) < 3 or sum(b"," in (w[:1], w[-1:]) for w in words) > 1):
        return b","
    if b"\t" not in line and any(word.count(b",") > 1 for word in words):
        return b","
    # In a table of tabs, two in a row are an empty cell. Elsewhere they only line things up.
    if len({line.count(b"\t") for line in lines[1:] or lines}) == 1 and line.count(b"\t") >= 2:
        return b"" if any(re.search(rb"\d +[-\d]\S* *(\t|$)", one) for one in lines) else b"\t"
    return b""


def _cells(line: bytes, separator: bytes) -> list[bytes]:
    if separator:
        pattern = rb'%b((?:"[^"]*"|[^%b])*)' % (re.escape(separator), separator)
        cells = re.findall(pattern, separator + line)
    else:
        cells = re.findall(rb'"[^"]*"|\S+', line)
    return [cell.strip(b" \t\"'") for cell in cells]


def _column_titles(header: list[bytes], separator: bytes, row: list[bytes]) -> list[list[str]]:
    """The lines that have a word over each column, nearest first, as in "//X (m);Y (m);Z (m)"."""
    widths = range(len(b"\0".join(row).rstrip(b"\0").split(b"\0")), len(row) + 1)
    found = []
    for line in reversed(header):
        bare = re.sub(rb"\(.*?\)|\[.*?\]|^[#/% ]+", b"", line[:2000])
        # A script may write its header with other separators than its rows.
        for cells in (_cells(bare, separator), _WORD.findall(bare)):
            is_wider = separator and len(row) < len(cells) <= bare.count(separator) + 1
            words = sum(not _NUMBER.fullmatch(cell) for cell in cells if cell)
            if (len(cells) in widths or is_wider) and words >= 3:
                found.append([cell.decode(errors="replace") for cell in cells])
                break
    return found


def _axis_columns(titles: list[str]) -> tuple[list[int], str] | None:
    """Where X, Y and Z are among titles such as "pos_x" and "normal_x", and what else they say."""
    # By what else a title says, and then by axis.
    sets: dict[str, dict[int, int]] = defaultdict(dict)
    split = [_title_words(title) for title in titles]
    for letters_only in (True, False):  # "z" outranks "height"
        for column, words in enumerate(split):
            for axis, names in enumerate("xyz" if letters_only else _AXIS_WORDS):
                if word := next((word for word in reversed(words) if word in set(names)), None):
                    rest = [w for w in words if w != word and not _FILLER.fullmatch(w)]
                    sets[" ".join(rest)].setdefault(axis, column)
    whole = {rest: axes for rest, axes in sets.items() if len(set(axes.values())) == 3}
    whole = {rest: axes for rest, axes in whole.items() if not _DIRECTIONS.fullmatch(rest)}
    if "" in whole or len(whole) == 1:
        qualifier = min(whole)
        return [whole[qualifier][axis] for axis in range(3)], qualifier
    line = quoted(",".join(titles))
    if whole:
        raise Refusal(f"ambiguous: its header has several sets of X, Y and Z: {line}")
    if len(_DEGREES.intersection(word for words in split for word in words)) > 1:
        raise Refusal("its places are latitudes and longitudes: project them to lengths first")
    if sets[""].get(0) and 1 in sets[""]:
        raise Refusal(f"its header names X and Y but no Z: {line}")
    return None


def _title_words(title: str) -> list[str]:
    if numbered := re.fullmatch(r"(?i)points?[:_]([012])", title):  # ParaView's
        return ["xyz"[int(numbered[1])]]
    title = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=^[XYZ])(?=[A-Z][a-z])", " ", title).lower()
    title = re.sub(r"^(\w|pos)([xyz])$|^([xyz])(pos|coord)$", r"\1\3 \2\4", title)
    return re.findall(r"[^\W\d_]+|\d+", title)
