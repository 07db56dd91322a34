"""The shipped rule systems."""
