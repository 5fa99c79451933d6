"""`jinbang about`: a contest's page, dates and tracks."""

from datetime import datetime
from typing import Any

import typer

from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.connecting import ContestId, ServerOption, connected
from leaderboard.cli.score import JsonOption
from leaderboard.cli.terminal import words

app = typer.Typer()


@app.command(help=words("contest-page.about-help"))
def about(contest: ContestId, server: ServerOption, as_json: JsonOption = False) -> None:
    with connected(server, contest, "", as_json, say("contest-page.ask-again")) as client:
        page = client.once("GET", "/page").json()
    if as_json:
        terminal.print_json(page)
        return
    terminal.show(page["title"], "bold")
    for text in filter(None, (page["description"], page["markdown"])):
        terminal.show(f"\n{text}")
    if page["timeline"]:
        _heading(f"{words('contest-page.dates')} ({page['timezone']})")
    for event in page["timeline"]:
        terminal.show(_dated(event), "dim" if event["state"] == "past" else "")
    if page["tracks"]:
        _heading(words("contest-page.tracks"))
    for track in page["tracks"]:
        terminal.show(f"{track['address']}  {track['title']}  {track['description'] or ''}".strip())
    if page["images"]:
        _heading(words("contest-page.images"))
    for image in page["images"]:
        terminal.show(f"{image['name']}  {client.server}/{image['url']}")


def _heading(text: str) -> None:
    terminal.show(f"\n{text}", "bold")


def _dated(event: Any) -> str:
    at = datetime.fromisoformat(event["at"])
    when = f"{at:%Y-%m-%d}" if event["all_day"] else f"{at:%Y-%m-%d %H:%M}"
    state = event["state"]
    mark = "" if state == "future" else f" [{words(f'contest-page.state-{state}')}]"
    return f"{when:<16}  {event['title']}{mark}"
