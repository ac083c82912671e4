from django.db import models

from characters.models.character import ITEM_LENGTH, Character
from rules.core.build import Step
from rules.core.explained import amount, duration


class Purchase(models.Model):
    """Moves one holding from one rank to another, for a price, after some training.

    Its price and its wording are frozen when it is approved; no later change of the rules touches them.
    """

    class Kind(models.TextChoices):
        BOUGHT = "bought"
        OPENING = "opening"  # What the character came into play with.
        GIFT = "gift"  # On the GM's own terms.
        ELSEWHERE = "elsewhere"  # Spending that moves no holding.
        UNDO = "undo"  # The request to take `undoes` back.

    class State(models.TextChoices):
        REQUESTED = "requested", "Waiting for the GM"
        REPRICED = "repriced", "Dearer now: waiting for the player"
        TRAINING = "training", "In training"
        COMPLETED = "completed", "Completed"
        UNDONE = "undone", "Undone"
        REJECTED = "rejected", "Rejected"
        WITHDRAWN = "withdrawn", "Withdrawn"

    WAITING = (State.REQUESTED, State.REPRICED)
    OPEN = (*WAITING, State.TRAINING)

    character = models.ForeignKey(Character, models.CASCADE, related_name="purchases")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.BOUGHT)
    state = models.CharField(max_length=10, choices=State, default=State.REQUESTED)
    position = models.PositiveIntegerField()  # Its order among the character's purchases in the same state.
    item = models.CharField(max_length=ITEM_LENGTH, blank=True)
    from_rank = models.PositiveSmallIntegerField(default=0)
    to_rank = models.PositiveSmallIntegerField(default=0)
    wording = models.TextField()
    price = models.DecimalField(max_digits=14, decimal_places=2, default=0)
    currency = models.CharField(max_length=40, blank=True)
    days = models.PositiveIntegerField(default=0)
    days_done = models.PositiveIntegerField(default=0)
    time = models.CharField(max_length=40, blank=True)  # The days in the game's own unit.
    working = models.TextField(blank=True)
    claims = models.CharField(max_length=200, blank=True)  # Keys, joined by spaces.
    referrals = models.TextField(blank=True)  # Why it waits for the GM, a line each.
    waived = models.BooleanField(default=False)
    undoes = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["character", "state", "position"])]

    def __str__(self) -> str:
        return self.wording

    @property
    def step(self) -> Step:
        return Step(self.item, self.to_rank)

    @property
    def days_left(self) -> int:
        return self.days - self.days_done

    @property
    def waiting(self) -> bool:
        return self.state in self.WAITING

    @property
    def cost(self) -> str:
        return amount(self.price, self.currency) if self.price else "free"

    @property
    def training(self) -> str:
        return self.time or duration(self.days)

    @property
    def terms(self) -> str:
        return f"{self.cost}, {self.training}" if self.days else self.cost


class LedgerEntry(models.Model):
    """One line of a character's history. Lines are only ever added, and a balance is the sum of their amounts."""

    class Kind(models.TextChoices):
        AWARD = "award"
        CHARGE = "charge"
        REFUND = "refund"
        NOTE = "note"

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    detail = models.TextField(blank=True)
    amount = models.DecimalField(max_digits=14, decimal_places=2, default=0)
    currency = models.CharField(max_length=40, blank=True)  # A wallet, or blank where no money moves.
    purchase = models.ForeignKey(Purchase, models.CASCADE, null=True, related_name="entries")
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")
    author = models.CharField(max_length=150, blank=True)
    day = models.DateField()

    class Meta:
        # With the amount in the index, a balance is summed without reading the rows.
        indexes = [models.Index(fields=["character", "currency", "amount"])]
