"""Three throw-away SQLite databases in one process, so that their pages can be timed side by side."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections

from benchmarks.timing import Call, Trial


class Site:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.connection = connections.create_connection(DEFAULT_DB_ALIAS)
        self.connection.settings_dict = {**self.connection.settings_dict, "NAME": str(file)}

    def copy(self, name: str) -> "Site":
        """In a data folder of its own, so that it can be served."""
        file = self.file.parent.with_name(name) / self.file.name
        file.parent.mkdir()
        with closing(sqlite3.connect(self.file)) as source, closing(sqlite3.connect(file)) as target:
            source.backup(target)
        return Site(file)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        before, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], self.connection
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = before

    def hosting(self, trial: Trial) -> Trial:
        @contextmanager
        def here(turn: int) -> Iterator[Call]:
            with self.in_use(), trial(turn) as call:
                yield call

        return here
