"""Training targets for the extractors."""
