"""The one error that reaches users as a message instead of a traceback."""


class TftrimError(Exception):
    """Bad input or a missing tool. The message names the cause and the remedy; exit status 2."""
