"""Reading and saving files, whatever they hold."""
