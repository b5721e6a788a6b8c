"""The control for talking."""

from colony.minds.scripted import ScriptedMind


class SilentMind(ScriptedMind):
    """The scripted mind. It speaks as usual, but no resident hears it."""

    name = "silent"
    unheard = True
