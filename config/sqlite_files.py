"""A backup is a SQLite database, whatever the site runs on. These helpers handle such files."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

# SQLite keeps four bytes of its header for an application to mark its files with.
MARK = b"dojo"
MARK_OFFSET = 68
# Who is signed in, one-time links and counts of wrong guesses are short-lived secrets, and stay behind.
LEFT_BEHIND = ("django_session", "campaigns_onetimelink", "campaigns_attempt")


def snapshot(source: Path, copy: Path) -> None:
    """Copies one moment of a database, though others are writing to it."""
    with closing(sqlite3.connect(source, timeout=20)) as original, closing(sqlite3.connect(copy)) as duplicate:
        original.backup(duplicate)


def is_sound(file: Path) -> bool:
    with closing(sqlite3.connect(file)) as database:
        return bool(database.execute("PRAGMA integrity_check").fetchall() == [("ok",)])


def is_backup(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(MARK_OFFSET + len(MARK))[MARK_OFFSET:] == MARK


@contextmanager
def new_backup(file: Path) -> Iterator[Path]:
    """Lends a private draft to fill. It takes the name `file` only once it is whole and on the disk."""
    handle, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name[:100]}-")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        _seal(draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _seal(draft: Path) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master").fetchall()}
        for table in tables.intersection(LEFT_BEHIND):
            database.execute(f"DELETE FROM {table}")
        database.execute(f"PRAGMA application_id={int.from_bytes(MARK)}")
        database.execute("VACUUM")
