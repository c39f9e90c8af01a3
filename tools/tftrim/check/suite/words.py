"""Looks up a word that a person typed."""

import difflib
import unicodedata
from collections.abc import Iterable

_MOST_LISTED = 12


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).strip().lower().replace("_", "").replace("-", "")


def unknown(kind: str, word: object, valid: Iterable[str]) -> str:
    """A message that offers the nearest valid word."""
    spellings = {_plain(candidate): candidate for candidate in valid}
    message = f"unknown {kind} '{word}'."
    few = len(spellings) <= _MOST_LISTED
    nearest = difflib.get_close_matches(_plain(str(word)), spellings, 1, 0.6 if few else 0)
    if nearest:
        return f"{message} Did you mean '{spellings[nearest[0]]}'?"
    return f"{message} Choose from: {', '.join(spellings.values()) or 'none'}."


def spelled(kind: str, word: object, valid: Iterable[str]) -> str:
    """The valid word that `word` is, in any letter case; otherwise a ValueError."""
    candidates = list(valid)
    for candidate in candidates:
        if _plain(candidate) == _plain(str(word)):
            return candidate
    raise ValueError(unknown(kind, word, candidates))
