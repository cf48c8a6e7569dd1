"""ROUGE, intervals and the measures that ROUGE misses."""
