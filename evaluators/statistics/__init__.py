"""How sure a score is, whether a lead is real, and what many teams' answers reveal."""
