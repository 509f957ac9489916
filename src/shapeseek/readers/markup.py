"""XML, for 3MF and COLLADA. Entities are refused, so nothing is fetched and nothing multiplies."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import webencodings

from shapeseek.readers.refusal import Refusal

_CHUNK = 1 << 20
# What can be read as ASCII is not UTF-16, whatever it says.
_DECLARATION = re.compile(rb"""(?i)\s*<\?xml[^>]{0,99}encoding\s*=\s*["'](?!utf-?16)([\w.:-]+)""")
_ENDS_EARLY = (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)


def local_name(name: str) -> str:
    return name.rpartition(":")[2]


def parse_events(
    data: bytes,
    start: Callable[[str, dict[str, str]], object],
    end: Callable[[str], object] | None = None,
    text: Callable[[str], object] | None = None,
    after_chunk: Callable[[], None] = lambda: None,
) -> None:
    """Call the handlers for each element, and `after_chunk` once for each megabyte."""
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = _refuse_entity
    document = _decoded(data).lstrip()
    document = document[: document.rfind(">") + 1]  # without any padding after the last tag
    try:
        for at in range(0, len(document), _CHUNK):
            parser.Parse(document[at : at + _CHUNK], False)
            after_chunk()
        parser.Parse("", True)
        after_chunk()
    except expat.ExpatError as error:
        if expat.ErrorString(error.code) in _ENDS_EARLY:
            raise Refusal("cut short: its XML ends too early") from None
        raise Refusal(f"damaged: its XML does not parse: {error}") from None


def parse_tree(data: bytes) -> Element:
    """The root element, with namespace prefixes taken off all tags."""
    tree = TreeBuilder()
    parse_events(
        data,
        lambda name, attributes: tree.start(local_name(name), attributes),
        lambda name: tree.end(local_name(name)),
        tree.data,
    )
    return tree.close()


def _decoded(data: bytes) -> str:
    """Expat knows few encodings, and would give up a whole model for one bad byte in a name."""
    declared = _DECLARATION.match(data)
    encoding = declared and webencodings.lookup(declared[1].decode())
    return webencodings.decode(data, encoding or "utf-8")[0]


def _refuse_entity(*_: object) -> None:
    raise Refusal("its XML declares entities, which are not read")
