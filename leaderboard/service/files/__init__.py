"""Files that the organiser offers, such as training data. None is ever read as a key."""
