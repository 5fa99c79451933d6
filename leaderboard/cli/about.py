"""about."""

import typer

app = typer.Typer()
