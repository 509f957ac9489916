"""Why a STEP file is not whole. Open CASCADE notes each fault, and builds what is left."""

import re
from graphlib import CycleError, TopologicalSorter
from typing import Any

from OCP import StepBasic, StepGeom, StepRepr, StepShape
from OCP.BRepCheck import BRepCheck_Analyzer
from OCP.STEPConstruct import STEPConstruct, STEPConstruct_ExternRefs

from shapeseek.readers.cad.step_model import BODIES, StepModel
from shapeseek.readers.cad.topology import faces_of
from shapeseek.readers.cad.transfer import notes, text_of, transfers
from shapeseek.readers.detection import ADVICE, SHAPE_SUFFIXES, suffix_of
from shapeseek.readers.refusal import Refusal, quoted

# Entities that a shape depends on. Loose ends in colours and notes are common and harmless.
_SHAPING = (
    StepShape.StepShape_TopologicalRepresentationItem,
    *BODIES,
    StepShape.StepShape_ContextDependentShapeRepresentation,
    StepGeom.StepGeom_Point,
    StepGeom.StepGeom_Direction,
    StepGeom.StepGeom_Placement,
    StepGeom.StepGeom_Surface,
    StepRepr.StepRepr_NextAssemblyUsageOccurrence,
    StepRepr.StepRepr_ItemDefinedTransformation,
    StepRepr.StepRepr_RepresentationRelationshipWithTransformation,
)
_ABOUT_A_NAME = "quoted String"
_TURNED_OVER = "Faces were incorrectly oriented"
_LEFT_OUT = re.compile(r"(Face|Loop|Shell|Edge).* not mapped|not translated")


def check_entities(model: StepModel) -> None:
    for entity, message in notes(model.reader.WS().ModelCheckList(False), warnings=False):
        if isinstance(entity, _SHAPING) and _ABOUT_A_NAME not in message:
            raise Refusal(f"damaged: {_kind(entity)} is garbled, or uses one that is missing")
    holds = TopologicalSorter[Any]()
    for use in model.all(StepRepr.StepRepr_NextAssemblyUsageOccurrence):
        holds.add(use.RelatingProductDefinition(), use.RelatedProductDefinition())
    try:
        holds.prepare()
    except CycleError:
        raise Refusal("damaged: one of its parts contains itself") from None


def check_shapes(model: StepModel) -> None:
    """After `build`."""
    process = transfers(model.reader)
    for entity, message in notes(process.CheckList(False), warnings=True):
        if _LEFT_OUT.search(message) and isinstance(entity, _SHAPING):
            raise Refusal(f"damaged: {_kind(entity)} cannot be built")
        # So it notes that it took the wrong side of an outline, as of a ball drilled at its seam.
        shell = model.shape_of(entity) if _TURNED_OVER in message else None
        if shell and not BRepCheck_Analyzer(shell).IsValid():
            raise Refusal(
                "damaged: one of its faces cannot be built the right way round: export an STL"
            )
    _check_other_files(model)
    for solid in model.all(StepShape.StepShape_ManifoldSolidBrep):
        if STEPConstruct.FindShape_s(process, solid).IsNull():
            raise Refusal("damaged: one of its solids belongs to no part")
    if model.all(StepShape.StepShape_ClosedShell) and not model.all(*BODIES):
        raise Refusal("damaged: its faces belong to no solid")


def _check_other_files(model: StepModel) -> None:
    """A part that has a shape here may name any file, and so may a label its data sheet."""
    models = SHAPE_SUFFIXES | ADVICE.keys()
    documents = model.all(StepBasic.StepBasic_Document)
    named = [text_of(text) for one in documents for text in (one.Id(), one.Name())]
    if not (others := [name for name in named if suffix_of(name) in models]):
        return
    (links := STEPConstruct_ExternRefs(model.reader.WS())).LoadExternRefs()
    for number in range(1, links.NbExternRefs() + 1):
        shape = (product := links.ProdDef(number)) and model.shape_of(product)
        if shape and faces_of(shape):
            others = [name for name in others if name != links.FileName(number)]
    if others:
        raise Refusal(
            f"an assembly whose parts are in other files, such as {quoted(others[0])}: "
            "export it as one file"
        )


def _kind(entity: Any) -> str:
    """As in "an entity ADVANCED_FACE"."""
    words = re.findall("[A-Z][^A-Z]*", type(entity).__name__.partition("_")[2])
    return f"an entity {'_'.join(words).upper()}"
