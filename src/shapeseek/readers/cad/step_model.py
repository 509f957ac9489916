"""The entities of a STEP file, and the shapes that Open CASCADE makes of them."""

import io
from collections import defaultdict
from typing import Any

from OCP.IFSelect import IFSelect_RetDone
from OCP.Interface import Interface_Static
from OCP.STEPControl import STEPControl_Reader
from OCP.StepShape import StepShape_ShellBasedSurfaceModel, StepShape_SolidModel
from OCP.TopoDS import TopoDS_Shape

from shapeseek.readers.cad.transfer import shape_numbered
from shapeseek.readers.refusal import Refusal

BODIES = (StepShape_SolidModel, StepShape_ShellBasedSurfaceModel)


class StepModel:
    """Unlike the reader with colours and layers, this one opens no file that the text names."""

    def __init__(self, text: bytes) -> None:
        self.reader = STEPControl_Reader()
        Interface_Static.SetCVal_s("read.step.tessellated", "OnNoBRep")
        if self.reader.ReadStream("model", io.BytesIO(text)) != IFSelect_RetDone:
            raise Refusal("damaged: its entities do not parse")
        model = self.reader.StepModel()
        entities = map(model.Value, range(1, model.NbEntities() + 1))
        self._numbers = {entity: number for number, entity in enumerate(entities, 1)}
        self._by_type: dict[type, list[Any]] = defaultdict(list)
        for entity in self._numbers:
            self._by_type[type(entity)].append(entity)

    def all(self, *kinds: type) -> list[Any]:
        return [
            one for kind, some in self._by_type.items() if issubclass(kind, kinds) for one in some
        ]

    def build(self) -> TopoDS_Shape:
        """All of the file, in millimetres."""
        self.reader.TransferRoots()
        return self.reader.OneShape()

    def shape_of(self, entity: Any) -> TopoDS_Shape | None:
        """The very shape that `build` made of a product, a body or a placed component."""
        return shape_numbered(self.reader, self._numbers[entity])
