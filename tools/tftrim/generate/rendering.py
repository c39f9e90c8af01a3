"""Fills templates."""

import functools
from pathlib import Path

import jinja2


def c_string(text: str) -> str:
    """A C string literal in which any text stays text."""
    plain = set(range(0x20, 0x7F)) - set(b'"\\')
    return '"' + "".join(chr(b) if b in plain else f"\\{b:03o}" for b in text.encode()) + '"'


@functools.cache
def _environment(folder: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render_from(package_file: str, name: str, /, **values: object) -> str:
    """Fills a template from the `templates` folder beside `package_file`."""
    environment = _environment(Path(package_file).parent / "templates")
    return environment.get_template(f"{name}.jinja").render(values)


def render(name: str, **values: object) -> str:
    return render_from(__file__, name, **values)
