"""The contest server: teams, submissions, boards and their pages."""

from pathlib import Path

from evaluators.messages import FOLDERS

FOLDERS.append(Path(__file__).with_name("messages"))
