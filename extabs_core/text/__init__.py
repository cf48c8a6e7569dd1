"""Sentences, markers and citations."""
