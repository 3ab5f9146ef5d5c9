"""Plain SQL for each poll, vote and step, where the ORM would be most of the cost."""

from typing import Any

from django.db import connection


def fetch_rows(query: str, *parameters: str | int) -> list[tuple[Any, ...]]:
    """`query` must be valid in both SQLite and PostgreSQL."""
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())


def execute_statement(statement: str, *parameters: str | int) -> int:
    """Returns the number of rows that `statement` changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return int(cursor.rowcount)
