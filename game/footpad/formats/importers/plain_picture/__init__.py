"""Battle maps that are only a picture."""
