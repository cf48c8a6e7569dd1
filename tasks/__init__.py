"""The pipeline's stages, one file each, and the runner that caches and places them."""
