"""Bots on levels, and the report."""
