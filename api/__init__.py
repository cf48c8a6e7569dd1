"""Read papers, summarize them and score summaries."""
