"""A bot's senses and motors, and the Node processes behind them."""
