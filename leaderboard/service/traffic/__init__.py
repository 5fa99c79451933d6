"""Which calls go first when there are too many."""
