"""Reads the files of GCS, the GURPS Character Sheet program: skill libraries, templates and characters."""

from exchange.gcs.characters import GcsCharacter, read_character
from exchange.gcs.document import is_gcs
from exchange.gcs.lists import GcsList, read_list
from rules.gurps.system import Gurps

SYSTEM_KEY = Gurps.key

__all__ = ["SYSTEM_KEY", "GcsCharacter", "GcsList", "is_gcs", "read_character", "read_list"]
