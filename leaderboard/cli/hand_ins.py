"""hand_ins."""

import typer

app = typer.Typer()
