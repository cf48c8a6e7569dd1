"""Every supported format, read into one kind of document."""
