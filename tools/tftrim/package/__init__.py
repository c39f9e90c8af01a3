"""The package stage: lays out a build's folder, and puts it in place without losing anything."""

from tftrim.package.contents import write_cmake_package, write_headers

__all__ = ["write_cmake_package", "write_headers"]
