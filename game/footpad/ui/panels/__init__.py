"""What is drawn round and over the board: the status bar, the log, the timeline, tooltips and cards."""
