"""Rows of numbers out of text, however it was spaced, commented and saved."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import webencodings

from shapeseek.readers import limits, scanner
from shapeseek.readers.refusal import Refusal, quoted

_BLOCK = 1 << 20
_LINE_END = re.compile(rb"[^\\\s][ \t]*[\r\n]")  # but not after a backslash, which joins lines
_LINE = re.compile(rb"[^\r\n]*")
_CELL = re.compile(rb"[^\s,;|]+")
_DECIMALS = re.compile(rb"[.,]\d*(?:[eE][-+]?\d*)?$")
_ALL = 1 << 30


def syntax(**meanings: bytes) -> np.ndarray:
    """(256,): what each byte means, as in `syntax(separator=b";")`.

    By default blanks separate numbers, so a comma can only be the decimal mark of some locale.
    """
    kinds = np.full(256, scanner.WORD, np.uint8)
    defaults = {"blank": b" \t\v\f", "newline": b"\r\n", "comment": b"#", "point": b".,"}
    for meaning, characters in [*defaults.items(), *meanings.items()]:
        kinds[list(characters)] = getattr(scanner, meaning.upper())
    return kinds


PLAIN = syntax()


@dataclass(frozen=True)
class Rows:
    """R rows of numbers, of any lengths."""

    text: bytes
    values: np.ndarray  # all rows end to end
    counts: np.ndarray  # (R,) numbers in each row
    offsets: np.ndarray  # (R,) where each row stands in the text

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def starts(self) -> np.ndarray:
        """(R + 1,): where each row begins in `values`."""
        starts = np.zeros(len(self) + 1, np.int64)
        np.cumsum(self.counts, out=starts[1:])
        return starts

    def part(self, first: int, stop: int) -> "Rows":
        values = self.values[self.starts[first] : self.starts[stop]]
        return Rows(self.text, values, self.counts[first:stop], self.offsets[first:stop])

    def require(self, needed: int | np.ndarray) -> None:
        """Refuse the file if a row is shorter than `needed`, a number or (R,)."""
        short = self.counts < needed
        if short.any():
            raise fault(self.text, int(self.offsets[short.argmax()]), "has too few numbers")

    def columns(self, *which: int) -> np.ndarray:
        """(R, len(which))"""
        self.require(max(which) + 1)
        if len(self) and self.counts.min() == self.counts.max():
            table = self.values.reshape(len(self), -1)
            return table if which == tuple(range(table.shape[1])) else table[:, which]
        return self.values[self.starts[:-1, None] + which]


def plain_text(data: bytes) -> bytes:
    """As UTF-8, without padding. Keywords and numbers are ASCII; the rest is skipped."""
    if not data.isascii():
        # A byte-order mark stays in the middle when files are joined; web pages add hard spaces.
        decoded = webencodings.decode(data, "utf-8")[0].replace("\ufeff", "")
        data = decoded.replace("\xa0", " ").replace("\N{MINUS SIGN}", "-").encode()
    text = data.rstrip(b"\0\x1a")
    # A download that stopped leaves the rest of the space that it had reserved full of zeros.
    if len(data) - len(text) > 512 and not text.endswith((b"\n", b"\r")):
        raise Refusal("cut short: it ends in zero bytes")
    return text


def read_rows(
    text: bytes,
    start: int = 0,
    *,
    keyword: bytes = b"",
    keep: int = _ALL,
    only: Container[int] | None = None,
    kinds: np.ndarray = PLAIN,
    limit: limits.Limit = limits.POINTS,
    enough: int = _ALL,
) -> Rows:
    """The first `keep` numbers of each line from `start` on, or of those led by `keyword`.

    Words are an error, unless they come after `enough` rows: then they end the reading. If `only`
    names some columns, the others may hold anything, and read as NaN.
    """
    # A bytearray grows in place, where joining the blocks at the end would need twice the memory.
    values, counts, offsets = bytearray(), bytearray(), bytearray()
    word = np.frombuffer(keyword, np.uint8)
    unread = np.array([] if only is None else [n not in only for n in range(keep)], bool)
    while start < len(text):
        line_end = _LINE_END.search(text, start + _BLOCK)
        stop = line_end.end() if line_end else len(text)
        block = np.frombuffer(text[start:stop] + b"\n", np.uint8)
        numbers = np.empty(len(block), np.float64)
        lengths, places = np.empty((2, len(block) // 2 + 1), np.uint32)
        stored, rows, bad = scanner.scan(block, kinds, word, keep, unread, numbers, lengths, places)
        if bad >= 0 and len(counts) // 4 + rows < enough:
            raise fault(text, start + bad, "has something else where a number should be")
        values += numbers[:stored].data
        counts += lengths[:rows].data
        offsets += (places[:rows] + np.uint32(start)).data
        limit.check(len(counts) // 4)
        start = stop if bad < 0 else len(text)
    return Rows(
        text,
        np.frombuffer(values, np.float64),
        np.frombuffer(counts, np.int32),
        np.frombuffer(offsets, np.uint32),
    )


def read_numbers(text: str | None) -> np.ndarray:
    """(N,): every number in a list that an XML element or attribute holds."""
    try:
        return read_rows((text or "").encode()).values
    except Refusal:
        raise Refusal(f"damaged: {quoted((text or '').strip())} is not all numbers") from None


def refuse_cut_row(rows: Rows) -> None:
    """Refuse text that stops in its last row, if that is plainly shorter than those before it."""
    *earlier, last = [_LINE.match(rows.text, at) for at in rows.offsets[-200:].tolist()] or [None]
    if not last or last.end() < len(rows.text) or len(earlier) < 8:
        return
    lines = [line[0].rstrip() for line in (*earlier, last) if line]
    *cells, last_cells = [len(_CELL.findall(line)) for line in lines]
    *digits, last_digits = [len(end[0]) if (end := _DECIMALS.search(line)) else 0 for line in lines]
    # Where trailing zeros are left out, a whole number may be a digit shorter than any other.
    slack = min(digits) != max(digits)
    if last_cells < min(cells) or last_digits < min(digits) - slack:
        raise fault(rows.text, last.start(), "stops in the middle")


def fault(text: bytes, offset: int, problem: str) -> Refusal:
    """A refusal that names and quotes the line at `offset`."""
    begin = max(text.rfind(b"\n", 0, offset), text.rfind(b"\r", 0, offset)) + 1
    number = 1 + (text.count(b"\n", 0, begin) or text.count(b"\r", 0, begin))
    line, *later = re.split(rb"[\r\n]", text[begin : offset + 200], maxsplit=1)
    cause = "cut short" if not later and offset + 200 >= len(text) else "damaged"
    return Refusal(f"{cause}: line {number:,} {problem}: {quoted(line.strip())}")
