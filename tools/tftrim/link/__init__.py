"""The link stage: objects become libraries or programs, with stubs in place of an SDK."""

from tftrim.compile.naming import public_api
from tftrim.link.imports import allowed_imports
from tftrim.link.libraries import link_libraries, link_shared_library, link_static_library
from tftrim.link.programs import build_program, link_macos_dylib
from tftrim.link.stubs import write_empty_library, write_stubs

__all__ = [
    "allowed_imports",
    "build_program",
    "link_libraries",
    "link_macos_dylib",
    "link_shared_library",
    "link_static_library",
    "public_api",
    "write_empty_library",
    "write_stubs",
]
