"""Pure functions of a ledger: the summary, the score, the accounts, and why things failed."""
