"""One D6 exchange: the dice on each side, the roll told step by step, and its odds."""
