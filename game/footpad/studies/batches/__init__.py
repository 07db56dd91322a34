"""Running trials on workers, and resuming them."""
