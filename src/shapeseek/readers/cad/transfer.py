"""What Open CASCADE's readers of STEP and IGES made of each entity, and what they noted."""

from collections.abc import Iterator
from typing import Any

from OCP.Interface import Interface_CheckIterator
from OCP.TCollection import TCollection_HAsciiString
from OCP.TopoDS import TopoDS_Shape
from OCP.Transfer import Transfer_TransientProcess
from OCP.XSControl import XSControl_Reader


def transfers(reader: XSControl_Reader) -> Transfer_TransientProcess:
    return reader.WS().TransferReader().TransientProcess()


def shape_numbered(reader: XSControl_Reader, number: int) -> TopoDS_Shape | None:
    """The very shape that was made of an entity. The binding cannot pass the entity itself."""
    before = reader.NbShapes()
    reader.TransferOne(number)
    return reader.Shape(before + 1) if reader.NbShapes() > before else None


def notes(checks: Interface_CheckIterator, warnings: bool) -> Iterator[tuple[Any, str]]:
    """Each failure's entity, if it has one, and its message."""
    checks.Start()
    while checks.More():
        check = checks.Value()
        yield from ((check.Entity(), check.CFail(n + 1)) for n in range(check.NbFails()))
        if warnings:
            yield from ((check.Entity(), check.CWarning(n + 1)) for n in range(check.NbWarnings()))
        checks.Next()


def text_of(string: TCollection_HAsciiString | None) -> str:
    """A name in an old code page costs its odd letters, and not the file."""
    try:
        return string.ToCString().strip() if string else ""
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace").strip()
