"""Star Wars D6 techniques. `rules.d6.content.Technique` gives each column's unit."""

from django.db import models

from rules.d6 import content
from styles.models.base import EntryRow, reference


class D6Technique(EntryRow):
    entry_type = content.Technique

    discipline = reference()
    level = models.PositiveSmallIntegerField()
    use = models.CharField(max_length=20)
    rolls = models.CharField(max_length=20)
    difficulty = models.PositiveSmallIntegerField()
    damage = models.CharField(max_length=20)
    to_hit = models.SmallIntegerField()
    precision = models.PositiveSmallIntegerField()
    power = models.PositiveSmallIntegerField()
    bonus = models.PositiveSmallIntegerField()
    parries = models.CharField(max_length=20)
    initiative = models.PositiveSmallIntegerField()
    initiative_other = models.PositiveSmallIntegerField()
    missed_damage = models.CharField(max_length=20)
    lost_actions = models.PositiveSmallIntegerField()
    off_balance = models.PositiveSmallIntegerField()
    slowed = models.PositiveSmallIntegerField()
    slip = models.PositiveSmallIntegerField()
    targets = models.PositiveSmallIntegerField()
    target_penalty = models.PositiveSmallIntegerField()
    target_fade = models.PositiveSmallIntegerField()
    needs_grip = models.BooleanField()
    hold_defense = models.PositiveSmallIntegerField()
    hold_strength = models.PositiveSmallIntegerField()
    fall = models.CharField(max_length=20)
    metres = models.PositiveSmallIntegerField()
    metres_per_die = models.PositiveSmallIntegerField()
    hard_fall = models.PositiveSmallIntegerField()
    knockout = models.PositiveSmallIntegerField()
