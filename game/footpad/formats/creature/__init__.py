"""Creature files, and other people's monsters."""
