"""Rules for fifth edition, which read a creature's `[srd5]`."""
