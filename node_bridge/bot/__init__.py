"""One bot's senses and motors."""
