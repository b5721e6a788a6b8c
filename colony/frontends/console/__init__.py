"""`colony console`: tools called by hand, or by a program."""
