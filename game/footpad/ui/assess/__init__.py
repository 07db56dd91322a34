"""“Will they get in?”: an assessment in the window, with a blind path that the user draws."""
