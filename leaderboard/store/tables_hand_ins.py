"""hand_ins."""
