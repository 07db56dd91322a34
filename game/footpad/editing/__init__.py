"""The editor's document and the edits that can be made to it. It needs no window."""
