"""One resident's view and tools, offered over the Model Context Protocol. The client is its mind."""

VIEW, KEEP_WAITING, STOP = COMMANDS = ("view", "keep_waiting", "stop")
"""The tools that are the server's own."""
