"""Where models are kept, and what one is called, unless the user says otherwise."""

DEFAULT_STORE = "extabs-store"
DEFAULT_NAME = "default"
