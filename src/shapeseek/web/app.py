"""The application: the page, the API, and the guard around both."""

import logging
import mimetypes
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request, Security
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from shapeseek import __version__
from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.library import Library
from shapeseek.library.store.paths import canonical
from shapeseek.web import schemas
from shapeseek.web.cards import Cards
from shapeseek.web.context import Context
from shapeseek.web.folders import Folders
from shapeseek.web.following import Follower
from shapeseek.web.guard import Guard
from shapeseek.web.parameters import refuse_unknown
from shapeseek.web.routes import browse, check, duplicates, indexing, parts, search, vectors, viewer
from shapeseek.web.turns import Turns
from shapeseek.web.uploads import SeveralModels

MAX_UPLOAD_BYTES = 500_000_000
_STATIC = Path(__file__).parent / "static"
_SECONDS_TO_STOP = 5


def create_app(
    library: Library,
    token: str,
    *,
    host_names: Collection[str] = (),
    max_upload_bytes: int = MAX_UPLOAD_BYTES,
    follow: Sequence[Path] = (),
) -> FastAPI:
    """An ASGI application for `library`. It answers to loopback names and to `host_names`.

    While it runs, it indexes the folders in `follow` and keeps them up to date.
    """
    if not token:
        raise ValueError("the token must not be empty")
    followed = [Path(canonical(folder)) for folder in follow]
    context = Context(
        library, Folders(library), max_upload_bytes, Cards(library), tuple(map(str, followed))
    )
    follower = Follower(context, followed)

    @asynccontextmanager
    async def run_jobs(app: FastAPI) -> AsyncIterator[None]:
        follower.start()
        yield
        context.indexing.stop()
        follower.stop()
        context.indexing.stop(wait=_SECONDS_TO_STOP)
        for job in context.duplicates.values():
            job.stop(wait=_SECONDS_TO_STOP)

    app = FastAPI(
        title="shapeseek",
        version=__version__,
        summary="Browse a library of 3D models, and search it by shape, scan or pictures.",
        lifespan=run_jobs,
        docs_url=None,  # both of FastAPI's documentation pages load scripts from a CDN
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.context = context
    app.add_middleware(Guard, token=token, host_names=host_names, max_upload_bytes=max_upload_bytes)
    for kind in (HTTPException, RequestValidationError, ShapeseekError, OSError):
        app.add_exception_handler(kind, _explain)

    api = APIRouter(
        prefix="/api",
        # The first is for the OpenAPI document: Guard does that check.
        dependencies=[Security(HTTPBearer()), Depends(refuse_unknown)],
        responses={"default": {"model": schemas.Problem, "description": "What went wrong."}},
    )
    for part in (browse, duplicates, indexing):
        api.include_router(part.router)
    turn = Depends(Turns(library.workers.count).take)
    for part in (search, check, parts, vectors, viewer):
        api.include_router(part.router, dependencies=[turn])
    app.include_router(api)

    # On Windows these come from the registry, where they are often wrong.
    for suffix, kind_name in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(kind_name, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html", media_type="text/html")

    return app


async def _explain(request: Request, error: Exception) -> JSONResponse:
    """Every error is one line under `detail`."""
    headers = None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        status = 422
        detail = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
    elif isinstance(error, ShapeseekError):
        # Faults of uploads are answered where they are stored, so this file is the library's.
        status, detail = 409 if isinstance(error, ShapeError) else 422, str(error)
    else:
        logging.getLogger(__name__).error("%s", error)
        status, detail = 500, str(error)
    problem = schemas.Problem(
        detail=detail, several_models=isinstance(error, SeveralModels) or None
    )
    return JSONResponse(problem.model_dump(exclude_none=True), status, headers)
