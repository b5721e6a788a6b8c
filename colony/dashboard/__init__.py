"""A run as a page: live, in replay, or as one file. All of it is read from the ledger."""
