"""What an organiser's action would drop or move, which is shown before it is done."""
