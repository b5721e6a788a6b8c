"""Scenes: arranged and judged over RCON, acted by the real primitives."""
