"""The interpreters that give expected values: TensorFlow's, and LiteRT's for what is newer."""

import functools
import importlib
import importlib.machinery
import importlib.util
import sys
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from tftrim.check.suite.spec import Reference

_TENSORFLOW_BINDING = "_pywrap_tensorflow_interpreter_wrapper"


class Peer(NamedTuple):
    """An interpreter's three sets of kernels, the most exact first."""

    reference_kernels: Reference
    builtin_kernels: Reference
    default: Reference


TENSORFLOW = Peer("reference_kernels", "builtin_kernels", "default")
LITERT = Peer("litert_reference_kernels", "litert_builtin_kernels", "litert_default")
# The bindings' numbers for them, in the same order.
_RESOLVERS = (2, 3, 1)


def peer_of(reference: Reference) -> Peer:
    return LITERT if reference in LITERT else TENSORFLOW


def name_of(reference: Reference) -> str:
    return "LiteRT" if reference in LITERT else "TensorFlow"


def create_interpreter(content: bytes, reference: Reference) -> Any:
    """On one thread. Raises ValueError for a model that it refuses."""
    peer = peer_of(reference)
    shared: tuple[Any, ...] = (
        content,
        _RESOLVERS[peer.index(reference)],
        [],
        [],
        False,
        False,
        1,
        False,
    )
    if peer is LITERT:
        return _litert_binding().CreateWrapperFromBuffer(*shared, False, False, False)
    return _tensorflow_binding().CreateWrapperFromBuffer(*shared)


@functools.cache
def _litert_binding() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)  # Of the end of Python 3.10.
        return importlib.import_module("ai_edge_litert._pywrap_litert_interpreter_wrapper")


@functools.cache
def _tensorflow_binding() -> Any:
    """Loaded alone it takes milliseconds, and by way of the package several seconds."""
    name = f"tensorflow.lite.python.{_TENSORFLOW_BINDING}"
    package = importlib.util.find_spec("tensorflow")
    roots = package.submodule_search_locations if package else None
    folders = [str(Path(root, "lite", "python")) for root in roots or ()]
    spec = importlib.machinery.PathFinder.find_spec(name, folders)
    if name not in sys.modules and spec is not None and spec.loader is not None:
        try:
            module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            return sys.modules.setdefault(name, module)
        except ImportError:
            pass  # On some systems only the package can find the libraries that it needs.
    return importlib.import_module(
        f"tensorflow.lite.python.interpreter_wrapper.{_TENSORFLOW_BINDING}"
    )
