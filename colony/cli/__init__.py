"""The `colony` command: one module for each subcommand."""
