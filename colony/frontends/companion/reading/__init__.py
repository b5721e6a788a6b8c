"""From a line as a player types it to wishes, without a model."""
