"""Routes in play: the way to the pointer, the hint, the danger map, and walking a route."""
