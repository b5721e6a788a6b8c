"""Motor work that several verbs share. Each step raises `Blocked` when the world will not have it."""
