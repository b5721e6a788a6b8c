"""Standing orders: work that a companion goes on with between direct orders. `roster` is the way in."""
