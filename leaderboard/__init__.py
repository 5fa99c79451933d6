"""The contest server: teams, submissions, boards and their pages."""
