"""Refuses a parameter that a route does not know, which FastAPI would ignore."""

from collections.abc import Iterator

from fastapi import HTTPException, Request
from fastapi.dependencies.models import Dependant


async def refuse_unknown(request: Request) -> None:
    """A filter that is misspelt and ignored gives a wrong answer that looks right."""
    dependants = list(_with_dependencies(request.scope["route"].dependant))
    known = sorted({field.alias for one in dependants for field in one.query_params})
    if unknown := [name for name in request.query_params if name not in known]:
        takes = ", ".join(known) or "none"
        raise HTTPException(422, f"{unknown[0]}: no such parameter. This route takes {takes}.")
    fields = {field.alias for one in dependants for field in one.body_params}
    sent = await request.form() if fields else ()  # which FastAPI has read by now
    if unknown := [name for name in sent if name not in fields]:
        advice = f"The form takes {', '.join(fields)}; options go in the address."
        raise HTTPException(422, f"{unknown[0]}: no such field. {advice}")


def _with_dependencies(dependant: Dependant) -> Iterator[Dependant]:
    yield dependant
    for inner in dependant.dependencies:
        yield from _with_dependencies(inner)
