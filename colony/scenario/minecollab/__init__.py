"""Turns the crafting tasks of Mindcraft's benchmark, MineCollab, into scenario files."""
