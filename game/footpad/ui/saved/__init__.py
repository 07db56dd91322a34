"""The user's settings and progress, which are saved between launches. It needs no window."""
