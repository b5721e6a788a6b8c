"""One bot in the hands of a person or a program: the companion, the console and MCP."""
