"""A world that is open for bots to join: for a program, the console, MCP and the companion."""
