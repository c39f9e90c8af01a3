"""The link stage: objects become libraries or programs, with stubs in place of an SDK."""

from tftrim.link.imports import allowed_imports
from tftrim.link.libraries import link_libraries
from tftrim.link.programs import build_program
from tftrim.link.stubs import write_empty_library, write_stubs
from tftrim.link.symbols import public_api

__all__ = [
    "allowed_imports",
    "build_program",
    "link_libraries",
    "public_api",
    "write_empty_library",
    "write_stubs",
]
