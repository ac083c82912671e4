from characters.models.calendar import Advance, Progress
from characters.models.character import Character, Holding, Privilege
from characters.models.purchase import LedgerEntry, Purchase

__all__ = ["Advance", "Character", "Holding", "LedgerEntry", "Privilege", "Progress", "Purchase"]
