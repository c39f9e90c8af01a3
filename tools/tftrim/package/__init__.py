"""The package stage: lays out a build's folder, and puts it in place without losing anything."""

from tftrim.package.contents import write_cmake_package, write_headers
from tftrim.package.publish import publish, publish_models

__all__ = ["publish", "publish_models", "write_cmake_package", "write_headers"]
