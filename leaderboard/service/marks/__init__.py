"""Marks that the organiser imports: what awaits them, the sheet, and the import."""
