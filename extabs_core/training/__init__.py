"""What all transformers share: loading, batching, training and checkpoints."""
