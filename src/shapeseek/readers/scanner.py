"""The compiled inner loop of every text format: lines of bytes in, numbers out."""

import numpy as np

from shapeseek.compiled import kernel

# What a byte means to the scanner. A format passes a table of 256 of these.
WORD, BLANK, NEWLINE, COMMENT, SEPARATOR, POINT, SLASH, BACKSLASH = range(8)

_POWERS = 10.0 ** np.arange(309)
_ZERO, _NINE, _PLUS, _MINUS, _HASH, _D, _E, _N, _A, _I, _F = b"09+-#denaif"
_QUOTE = ord('"')
_LOWER = 32  # or-ed into a letter, gives its lower case


@kernel(nogil=True)
def scan(
    text: np.ndarray,
    kinds: np.ndarray,
    keyword: np.ndarray,
    keep: int,
    unread: np.ndarray,
    values: np.ndarray,
    counts: np.ndarray,
    offsets: np.ndarray,
) -> tuple[int, int, int]:
    """Read the first `keep` numbers of each line that starts with `keyword`, which may be empty.

    `text` must end in a newline: that is what stops each inner loop. The numbers go to `values`,
    and each row's length and position to `counts` and `offsets`. An empty field reads as NaN,
    and so does whatever stands in a column that is marked in `unread`.
    Returns how many values and rows there are, and where a word is no number (or -1).
    """
    has_cells = False
    for kind in kinds:
        has_cells |= kind == SEPARATOR
    at = stored = rows = 0
    while at < len(text):
        while kinds[text[at]] == BLANK:
            at += 1
        start = at
        matched = 0
        while matched < len(keyword) and text[at] | _LOWER == keyword[matched]:
            matched += 1
            at += 1
        wanted = matched == len(keyword) and (matched == 0 or kinds[text[at]] in (BLANK, NEWLINE))

        count = 0
        in_empty_field = blank_row = True
        while wanted and count < keep:
            kind = kinds[text[at]]
            is_unread = count < len(unread) and unread[count]
            if kind == BLANK:
                at += 1
            elif kind == NEWLINE or (kind == COMMENT and not (count and is_unread)):
                if has_cells and in_empty_field:
                    values[stored + count] = np.nan
                    count += 1
                break
            elif kind == SEPARATOR:
                if in_empty_field:
                    values[stored + count] = np.nan
                    count += 1
                in_empty_field = True
                at += 1
            elif is_unread:
                in_quotes = at > 0 and text[at - 1] == _QUOTE
                ending = SEPARATOR if has_cells else BLANK
                while kinds[text[at]] != NEWLINE and (in_quotes or kinds[text[at]] != ending):
                    in_quotes ^= text[at] == _QUOTE
                    at += 1
                values[stored + count] = np.nan
                count += 1
                in_empty_field = False
            elif kind == BACKSLASH:  # the row goes on in the next line
                at += 1
                while at < len(text) - 1 and kinds[text[at]] in (BLANK, NEWLINE):
                    at += 1
            else:
                value, end = _number(text, kinds, at)
                if end == at or kinds[text[end]] in (WORD, POINT):
                    return stored, rows, at
                at = end
                if kinds[text[at]] == SLASH:
                    while kinds[text[at]] in (WORD, SLASH):
                        at += 1
                if has_cells:  # one number to a cell: "1 234" is not two
                    while kinds[text[at]] == BLANK:
                        at += 1
                    if kinds[text[at]] in (WORD, POINT):
                        return stored, rows, at
                values[stored + count] = value
                count += 1
                in_empty_field = blank_row = False

        if wanted and (matched or not blank_row):
            counts[rows] = count
            offsets[rows] = start
            stored += count
            rows += 1
        while kinds[text[at]] != NEWLINE:
            at += 1
        at += 1
    return stored, rows, -1


@kernel(nogil=True, inline="always")
def _number(text: np.ndarray, kinds: np.ndarray, start: int) -> tuple[float, int]:
    """The number at `start` and where it ends, which is `start` if there is none.

    Exact up to 15 digits, and within a few units in the last place beyond.
    """
    at = start
    negative = text[at] == _MINUS
    if negative or text[at] == _PLUS:
        at += 1

    mantissa = exponent = digits = 0
    while _ZERO <= text[at] <= _NINE:
        if mantissa < 10**17:
            mantissa = 10 * mantissa + (text[at] - _ZERO)
        else:
            exponent += 1
        digits += 1
        at += 1
    not_finite = False
    if kinds[text[at]] == POINT:
        at += 1
        not_finite = text[at] == _HASH and text[at + 1] > _NINE  # 1.#QNAN, from old Windows tools
        while _ZERO <= text[at] <= _NINE:
            if mantissa < 10**17:
                mantissa = 10 * mantissa + (text[at] - _ZERO)
                exponent -= 1
            digits += 1
            at += 1
    if digits == 0:
        if at + 3 < len(text):
            a, b, c = text[at] | _LOWER, text[at + 1] | _LOWER, text[at + 2] | _LOWER
            not_finite = (a == _N and b == _A and c == _N) or (a == _I and b == _N and c == _F)
        if not not_finite:
            return 0.0, start
    if not_finite:
        at += 1
        while kinds[text[at]] == WORD:
            at += 1
        return np.nan, at

    if text[at] | _LOWER == _E or text[at] | _LOWER == _D:  # Fortran writes 1.0D+3
        at += 1
        downwards = text[at] == _MINUS
        if downwards or text[at] == _PLUS:
            at += 1
        if not _ZERO <= text[at] <= _NINE:
            return 0.0, start
        power = 0
        while _ZERO <= text[at] <= _NINE:
            power = min(10 * power + (text[at] - _ZERO), 9999)
            at += 1
        exponent += -power if downwards else power

    scale = _POWERS[min(abs(exponent), 308)]
    value = mantissa / scale if exponent < 0 else mantissa * scale
    return (-value if negative else value), at
