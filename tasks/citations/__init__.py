"""The stages of the citation study."""
