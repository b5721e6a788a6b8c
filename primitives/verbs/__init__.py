"""One module for each built-in verb. `Toolset.built_in` finds them here."""
