"""What a pass needs to give shapes their embeddings of the model for words."""

from collections.abc import Generator, Sequence
from functools import partial

import numpy as np

from shapeseek.encoders.siglip.inputs import shape_views
from shapeseek.encoders.siglip.model import Siglip
from shapeseek.library.indexing.passes import Derived, Keep, derive, on_this_machine, shapes_in
from shapeseek.library.store import Connection, encoders, meanings
from shapeseek.library.store.lacking import Lacking
from shapeseek.workers import Limits, Workers


def draw_file(path: str, file: Lacking) -> Generator[list[np.ndarray], None, None]:
    for whole, part in shapes_in(path, file):
        yield shape_views(part or whole.subject, whole.up)


def meanings_of(file: Lacking, workers: Workers, model: Siglip) -> Derived:
    return derive(file, workers, draw_file, model.of_views)


def meanings_here(limits: Limits, model: Siglip, lacking: Sequence[Lacking], keep: Keep) -> None:
    model.build()
    on_this_machine(limits, partial(meanings_of, model=model), lacking, keep)


def save_meanings(encoder: int, db: Connection, derived: Derived) -> None:
    if not encoders.exists(db, encoder):
        raise encoders.changed()
    meanings.save(db, encoder, derived.file.keys, derived.values)
