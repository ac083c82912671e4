"""Columns that both editions of Shadowrun have."""

from django.db import models

from rules.shadowrun.damage import CODE_LENGTH
from styles.models.base import EntryRow


def damage_code() -> "models.CharField[str, str]":
    return models.CharField(max_length=CODE_LENGTH, blank=True)


class ShadowrunWeapon(EntryRow):
    damage = damage_code()
    reach = models.PositiveSmallIntegerField()

    class Meta:
        abstract = True
