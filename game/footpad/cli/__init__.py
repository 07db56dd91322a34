"""The `footpad` command, with a module for each subcommand."""
