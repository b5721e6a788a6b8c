"""The Civilization Score: a fold over the ledger's facts. docs/score.md has the rules."""
