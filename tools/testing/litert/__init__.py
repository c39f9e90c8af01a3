"""Asks LiteRT what it runs. `python -m testing.litert [OP...]` lists what only it does."""
