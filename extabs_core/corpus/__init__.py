"""From documents to cleaned papers in splits."""
