"""What a STEP file calls its shapes, and which of them it hides."""

from collections.abc import Iterator
from typing import Any

from OCP.StepBasic import StepBasic_ProductDefinition
from OCP.StepRepr import StepRepr_MappedItem, StepRepr_NextAssemblyUsageOccurrence
from OCP.StepShape import (
    StepShape_ConnectedFaceSet,
    StepShape_ContextDependentShapeRepresentation,
    StepShape_ShapeDefinitionRepresentation,
    StepShape_ShapeRepresentation,
)
from OCP.StepVisual import (
    StepVisual_ContextDependentOverRidingStyledItem,
    StepVisual_Invisibility,
    StepVisual_PresentationLayerAssignment,
    StepVisual_PresentationStyleByContext,
    StepVisual_StyledItem,
)

from shapeseek.readers.cad.step_model import BODIES, StepModel
from shapeseek.readers.cad.topology import Same, unplaced
from shapeseek.readers.cad.transfer import text_of


def names_of(model: StepModel) -> dict[Same, str]:
    """Of its products. In an assembly those are the parts; otherwise its named bodies are."""
    named = []
    bodies = {body: text_of(body.Name()) for body in model.all(*BODIES)}
    if len(set(bodies.values())) > 1 and not model.all(StepRepr_NextAssemblyUsageOccurrence):
        named += [(body, name) for body, name in bodies.items() if name not in ("", "NONE")]
    for definition in model.all(StepBasic_ProductDefinition):
        product = definition.Formation() and definition.Formation().OfProduct()
        named.append(
            (definition, text_of(product.Name()) or text_of(product.Id()) if product else "")
        )
    return {Same(unplaced(shape)): name for one, name in named if (shape := model.shape_of(one))}


def hidden_in(model: StepModel) -> set[Same]:
    """Bodies, and components at their places."""
    invisible = [
        item.Value()
        for one in model.all(StepVisual_Invisibility)
        for item in _listed(one.InvisibleItems())
    ]
    uses = _components(model) if invisible else {}
    entities = {entity for item in invisible for entity in _hidden_by(item, uses)}
    return {Same(shape) for entity in entities if (shape := model.shape_of(entity))}


def _hidden_by(item: Any, uses: dict[Any, Any]) -> Iterator[Any]:
    """The bodies and components that an invisible item stands for."""
    if isinstance(item, StepVisual_PresentationLayerAssignment):
        for member in _listed(item.AssignedItems()):
            yield from _hidden_by(member.Value(), uses)
    elif isinstance(item, StepVisual_StyledItem):
        # A style that holds in one context hides one use of a body, and not the body.
        if contexts := _contexts(item):
            yield from (uses[one] for one in contexts[-1:] if one in uses)
        else:
            yield from _hidden_by(item.ItemAP242().Value(), uses)
    elif isinstance(
        item,
        (*BODIES, StepShape_ConnectedFaceSet, StepRepr_MappedItem, StepShape_ShapeRepresentation),
    ):
        yield item


def _contexts(item: StepVisual_StyledItem) -> list[Any]:
    if isinstance(item, StepVisual_ContextDependentOverRidingStyledItem):
        return [context.Value() for context in _listed(item.StyleContext())]
    styles = (
        one
        for one in _listed(item.Styles())
        if isinstance(one, StepVisual_PresentationStyleByContext)
    )
    return [style.StyleContext().Value() for style in styles]


def _components(model: StepModel) -> dict[Any, Any]:
    """Each placed component, by the representations and relationships that stand for it."""
    shapes = {
        link.RepresentationRelation(): link.RepresentedProductRelation()
        for link in model.all(StepShape_ContextDependentShapeRepresentation)
    } | {
        link.UsedRepresentation(): link.Definition().PropertyDefinition()
        for link in model.all(StepShape_ShapeDefinitionRepresentation)
    }
    uses = {context: shape and shape.Definition().Value() for context, shape in shapes.items()}
    return {
        c: use for c, use in uses.items() if isinstance(use, StepRepr_NextAssemblyUsageOccurrence)
    }


def _listed(array: Any) -> list[Any]:
    return [] if array is None else list(array)  # its arrays are all false
