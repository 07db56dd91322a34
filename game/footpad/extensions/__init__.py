"""Loads plug-ins, and finds resolvers, brains and bots by name."""
