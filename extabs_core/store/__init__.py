"""Immutable artifacts behind content keys, on any fsspec URL."""
