"""Every setting, and the presets."""
