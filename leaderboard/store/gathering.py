"""Many short rows at once. SQLite's driver would wait for the interpreter after every one."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import ColumnElement, SQLColumnExpression, Text, cast, func, select
from sqlalchemy.orm import Session


def gathered(
    session: Session, columns: Sequence[SQLColumnExpression[Any]], *which: ColumnElement[bool]
) -> list[list[Any]]:
    """In no order. A time comes as text in UTC, without its zone."""
    is_sqlite = session.get_bind().dialect.name == "sqlite"
    row = (func.json_array if is_sqlite else func.json_build_array)(*columns)
    rows = (func.json_group_array if is_sqlite else func.json_agg)(row)
    return list(from_json(session.scalar(select(cast(rows, Text)).where(*which)) or "[]"))
