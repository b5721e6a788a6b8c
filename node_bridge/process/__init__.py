"""The Node processes, and the mail between them and Python."""
