"""Writes what the server showed into the ledger."""
