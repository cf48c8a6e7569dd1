"""What one document may cost. Each limit is far above a thesis, and is refused at once."""

MAX_DOCUMENT_BYTES = 100_000_000
MAX_ARCHIVE_BYTES = 500_000_000
MAX_ARCHIVE_FILES = 10_000
MAX_SENTENCES = 50_000
MAX_INPUT_DEPTH = 20
