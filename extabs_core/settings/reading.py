"""Settings that say how a source is read."""

from extabs_core.settings.base import Group


class Columns(Group):
    """Where a table keeps each part of a document. The usual names need no setting."""

    id: str | None = None
    """The column of ids."""
    title: str | None = None
    """The column of titles."""
    text: str | None = None
    """The column of bodies: one string, a list of sentences, or a list of sections."""
    abstract: str | None = None
    """The column of reference summaries."""
