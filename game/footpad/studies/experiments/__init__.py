"""Comparing sentries' brains."""
