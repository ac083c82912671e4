from characters.models.bout import Bout, Condition
from characters.models.calendar import Advance, Progress
from characters.models.character import Character, Holding, Privilege
from characters.models.moving import Arrival, SheetLink
from characters.models.plan import Plan, PlanStep
from characters.models.purchase import LedgerEntry, Purchase
from characters.models.workshop import Change, Proposal

__all__ = [
    "Advance",
    "Arrival",
    "Bout",
    "Change",
    "Character",
    "Condition",
    "Holding",
    "LedgerEntry",
    "Plan",
    "PlanStep",
    "Privilege",
    "Progress",
    "Proposal",
    "Purchase",
    "SheetLink",
]
