"""What can go wrong beneath a bot. Every message is fit to show to a user."""


class BridgeError(Exception):
    """The base of the rest; by itself, a bug in the JavaScript."""


class SetupError(BridgeError):
    """Node or its packages are missing or broken, or a port is taken. The message says how to mend it."""


class BadSave(SetupError):
    """A saved world, or a Minecraft save, cannot be read or written."""


class ShardLost(BridgeError):
    """The Node process that held the bot or the world is gone."""


class Disconnected(BridgeError):
    """The bot is not on the server: it could not join, was kicked, or lost its connection."""
