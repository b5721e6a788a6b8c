"""One module for each verb. A tool's docstring is the manual that a mind reads."""
