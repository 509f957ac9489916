"""What travels between the nodes and the writer: JSON and arrays, as between local processes."""

from collections.abc import Iterable

import numpy as np

from shapeseek.encoders import Encoding
from shapeseek.errors import ShapeError
from shapeseek.library.contents import Content
from shapeseek.library.records import Reading
from shapeseek.workers import channel


def digest_keys(digests: Iterable[str]) -> np.ndarray:
    """The first 128 bits of each digest."""
    return np.fromiter((bytes.fromhex(digest[:32]) for digest in digests), "S16")


def pack(reading: Reading) -> bytes:
    content, error = reading.content, reading.error
    facts = content and vars(content) | {"encoding": vars(content.encoding)}
    failure = error and [error.path, error.reason, error.transient]
    return channel.dumps([reading.digest, reading.sidecars, facts, failure])


def unpack(row: bytes) -> Reading:
    digest, sidecars, facts, failure = channel.loads(row)
    content = facts and Content(**facts | {"encoding": Encoding(**facts["encoding"])})
    return Reading(digest, sidecars, content, failure and ShapeError(*failure))
