"""Graphs of named nodes: frozen GraphDefs, checkpoints, and SavedModels that are cut."""
