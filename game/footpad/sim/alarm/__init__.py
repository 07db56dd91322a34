"""What happens on a level that has an alarm ladder."""
