"""Put the fits of a scan's objects in one order, with scores that compare with those of looks."""

from typing import NamedTuple

from shapeseek.library.results import Fit
from shapeseek.library.search.fitting import Fitted

# The best score of a close fit; of a closed mesh's, which may be just a shorter part; of a guess.
_CLOSE, _CLOSED_PIECE, _GUESS = 0.99, 0.95, 0.7
_STEP = 0.003  # from each fit to the next
_RIVAL = 0.3  # what a fit may cost beyond its object's best
_GUESSES = 3
_PARTIAL = 0.6  # of a model. Looks are the better guess about a scan that covers more


class Scored(NamedTuple):
    key: str
    score: float
    is_close: bool
    fit: Fit


def scored_fits(found: dict[int, list[Fitted]], is_closed: bool, guesses: bool) -> list[Scored]:
    """From each object's fits, the likeliest first, by the object's number.

    Close fits come before guesses, models before other scans, and each object's best before any
    runner-up.
    """
    places = []
    for number, fits in found.items():
        close = [one for one in fits if one.fit.is_close]
        models = [one for one in close if not one.is_scan]
        models = [one for one in models if one.fit.cost < models[0].fit.cost + _RIVAL]
        others = [one for one in fits if not one.is_scan]
        if guesses and not models and others and others[0].fit.coverage < _PARTIAL:
            models = others[:_GUESSES]
        for some in (models, [one for one in close if one.is_scan]):
            for place, one in enumerate(some):
                is_guess = not one.fit.is_close
                # At some scale, most of a table lies on anything flat.
                turn = number or 1.5 * (is_guess and not one.fit.is_to_scale)
                places.append(((is_guess, one.is_scan, place, turn), number, one))
    scored: dict[str, Scored] = {}
    for _, number, (key, _, fit) in sorted(places, key=lambda place: place[0]):
        best = _GUESS if not fit.is_close else _CLOSED_PIECE if is_closed else _CLOSE
        transform = tuple(map(tuple, fit.matrix.tolist()))
        scale = float(f"{fit.scale:.5g}")
        told = Fit(fit.share, fit.error, fit.coverage, scale, number, transform)
        scored.setdefault(key, Scored(key, best - _STEP * len(scored), fit.is_close, told))
    return list(scored.values())[: 1 if is_closed else None]
