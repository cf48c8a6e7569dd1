"""Predicting a paper's citations, or any other count, from its text or from a summary of it."""
