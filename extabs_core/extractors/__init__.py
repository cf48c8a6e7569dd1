"""Extractors pick the sentences that matter."""
