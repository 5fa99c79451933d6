"""mail."""

import typer

app = typer.Typer()
