"""What an owner settles with a companion for good: rules, places, chests and friends, and leave to alter a build."""
