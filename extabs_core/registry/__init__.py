"""Champions, their history, and the gate that decides promotions."""
