"""How blind, watchful and perfect sneaks fare on a level, and why."""
