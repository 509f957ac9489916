"""XML, for 3MF and COLLADA. Entities are refused, so nothing is fetched and nothing multiplies."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from shapeseek.readers.refusal import Refusal
from shapeseek.readers.text import plain_text

_CHUNK = 1 << 20
_ENDS_EARLY = (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)


def local_name(name: str) -> str:
    return name.rpartition(":")[2]


def display_name(value: str) -> str:
    """A name for people, from an attribute as the parser gives it: byte by byte."""
    return value.encode("latin-1", "replace").decode(errors="replace")


def parse_events(
    data: bytes,
    start: Callable[[str, dict[str, str]], object],
    end: Callable[[str], object] | None = None,
    text: Callable[[str], object] | None = None,
    after_chunk: Callable[[], None] = lambda: None,
) -> None:
    """Call the handlers for each element, and `after_chunk` once for each megabyte."""
    # Exporters put names in any code page. In Latin-1 every byte is valid, and digits are digits.
    parser = expat.ParserCreate("iso-8859-1")
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = _refuse_entity
    data = plain_text(data).lstrip()
    data = data[: data.rfind(b">") + 1]  # without any padding after the last tag
    try:
        for at in range(0, len(data), _CHUNK):
            parser.Parse(data[at : at + _CHUNK], False)
            after_chunk()
        parser.Parse(b"", True)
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


def _refuse_entity(*_: object) -> None:
    raise Refusal("its XML declares entities, which are not read")
