"""Why things went wrong in a run: folds over its ledger into plain data, and apart from them, their wording."""
