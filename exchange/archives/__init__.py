"""Characters and whole campaigns as JSON files. What is exported here needs no database."""

from exchange.archives.character_file import CharacterFile, read_character_file

__all__ = ["CharacterFile", "read_character_file"]
