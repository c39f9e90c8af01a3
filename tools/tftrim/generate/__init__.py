"""Generates the C++ that turns a recipe into one app's runtime."""

from tftrim.generate.sources import anchor_name, generate, selection_seen_by

__all__ = ["anchor_name", "generate", "selection_seen_by"]
