"""certificates."""

import typer

app = typer.Typer()
