"""Applying a model, or none, to a document."""
