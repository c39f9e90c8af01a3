"""Draws licence plates and trains the two models of apps/tfsmart on them."""
