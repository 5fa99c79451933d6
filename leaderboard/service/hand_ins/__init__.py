"""Named items that teams owe the organiser. They belong to the contest's first phase."""
