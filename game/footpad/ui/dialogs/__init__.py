"""Dialogs, and the rules panel: the scenes that open over another scene."""
