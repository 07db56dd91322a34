"""Planning under rules that remember, where the best plan depends on how the dice fall."""
