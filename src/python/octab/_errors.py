"""One exception for each of octab's exit statuses."""


class OctabError(Exception):
    """What the others derive from."""


class CheckFailedError(OctabError):
    """The table has failed a check, so its values may be wrong."""


class BadInputError(OctabError, ValueError):
    """Not a game, not a table, or a heap that is out of reach."""


class ResourceError(OctabError):
    """No memory, a damaged or unreadable file, a newer format, or a value past 65,535."""
