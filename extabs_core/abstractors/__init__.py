"""Abstractors rewrite what the extractor picked."""
