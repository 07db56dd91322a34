"""The window, its event loop and its stack of scenes. It imports no particular scene."""
