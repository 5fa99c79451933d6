"""From raw text to the label, letters or entities that it states."""
