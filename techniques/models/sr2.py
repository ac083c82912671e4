"""Shadowrun 2's techniques, special effects and skillsoft ratings."""

from django.db import models

from rules.sr2 import content
from styles.models.base import EntryRow, reference
from styles.models.shadowrun import damage_code


class Sr2Technique(EntryRow):
    entry_type = content.Technique

    style = reference()
    use = models.CharField(max_length=20)
    hands = models.CharField(max_length=20)
    target = models.SmallIntegerField()
    damage = damage_code()
    chip_rating = models.PositiveSmallIntegerField()
    hold = models.CharField(max_length=20)
    power = models.SmallIntegerField()
    against_defense = models.SmallIntegerField()
    against_dodge = models.SmallIntegerField()
    opening = models.PositiveSmallIntegerField()
    awkward = models.PositiveSmallIntegerField()


class Sr2SpecialEffect(EntryRow):
    entry_type = content.SpecialEffect

    result = models.CharField(max_length=20)
    successes = models.PositiveSmallIntegerField()
    damage = damage_code()
    chip_rating = models.PositiveSmallIntegerField()


class Sr2ChipRating(EntryRow):
    entry_type = content.ChipRating

    rating = models.PositiveSmallIntegerField()
    general_mp = models.PositiveSmallIntegerField()
    concentration_mp = models.PositiveSmallIntegerField()
    nuyen_per_mp = models.PositiveSmallIntegerField()
