"""Fills a template. The page needs no other file, runs no script, and takes every value as text."""

from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from shapeseek import __version__
from shapeseek.library import Library
from shapeseek.matching.results import RAMP_IN_CSS
from shapeseek.text import bytes_text, counted, data_url, length_text, printable, size_text

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, library: Library, **values: object) -> str:
    shared = {"library": library.path.name, "models": len(library), "now": datetime.now()}
    return _environment().get_template(template).render(**shared, **values)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup

    environment = Environment(
        loader=PackageLoader("shapeseek.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(value),
    )
    helpers = bytes_text, counted, data_url, length_text, size_text
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.globals |= {"version": __version__, "ramp": ", ".join(RAMP_IN_CSS)}
    return environment
