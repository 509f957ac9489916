"""File names as harmless text, for terminals, spreadsheets and notebooks.

A name is whatever its author typed: it can hold escape sequences, line breaks, bytes that are not
UTF-8, or a spreadsheet formula.
"""

import base64
import csv
import html
import io
import os
import re
from collections.abc import Iterable, Sequence

# Control characters, line separators, the marks that reverse the reading order, and the lone
# surrogates that stand for undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_STARTS = ("=", "+", "-", "@")
MOST_IN_A_ROW = 24


def printable(value: object) -> str:
    r"""`str(value)` on one line of valid Unicode, with the rest spelled out: `\n`, `\x1b`."""
    return _UNPRINTABLE.sub(_spell_out, str(value))


def _spell_out(found: re.Match[str]) -> str:
    code = ord(found[0])
    if 0xDC80 <= code <= 0xDCFF:  # how Python carries a byte that it could not decode
        return f"\\x{code - 0xDC00:02x}"
    return found[0].encode("unicode_escape").decode()


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV file in which no cell is a formula. Its byte-order mark tells Excel the encoding."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def shell_word(text: str) -> str:
    """Quoted if need be, for a command that the user is to paste."""
    import shlex
    import subprocess

    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)


def data_url(webp: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(webp).decode()}"


def thumbnail_row(cards: Sequence[tuple[bytes | None, Sequence[str | None]]], total: int) -> str:
    """HTML for some of `total` results, each a WebP picture over some lines of text."""
    figures = []
    for picture, lines in cards:
        image = f'<img src="{data_url(picture)}" width="112" alt="">' if picture else ""
        caption = "<br>".join(html.escape(printable(line)) for line in lines if line)
        figures.append(f'<div style="flex:0 0 128px">{image}<div>{caption}</div></div>')
    if total > len(cards) or not total:
        figures.append(f"<div>{f'and {total - len(cards):,} more' if total else 'nothing'}</div>")
    style = "display:flex;gap:8px;overflow-x:auto;font-size:12px;overflow-wrap:anywhere"
    # A notebook would set what stands between dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(figures)}</div>'


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """As in "1 file" and "2,300 files"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def length_text(length: float) -> str:
    """A length to four significant digits, and whole numbers in full."""
    return f"{length:.0f}" if 1e4 <= length < 1e9 else f"{length:.4g}"


def size_text(extents: Iterable[float], units: str | None) -> str:
    """As in "40 x 25 x 3.2 mm". A file that states no unit is shown with none."""
    return " x ".join(map(length_text, extents)) + (f" {units}" if units else "")


def bytes_text(count: float) -> str:
    """As in "3.4 MB"."""
    for unit in ("bytes", "kB", "MB", "GB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.3g} TB"
