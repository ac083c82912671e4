"""Star Wars D6 skills, disciplines and weapons. Ratings are in pips."""

from django.db import models

from rules.d6 import content
from styles.models.base import EntryRow, reference


class D6Skill(EntryRow):
    entry_type = content.Skill

    attribute = models.CharField(max_length=12)
    unarmed = models.BooleanField()


class D6Specialization(EntryRow):
    entry_type = content.Specialization

    skill = reference()


class D6Weapon(EntryRow):
    entry_type = content.Weapon

    skill = reference()
    damage = models.CharField(max_length=20)
    maximum = models.PositiveSmallIntegerField()
    ranged = models.BooleanField()


class D6Discipline(EntryRow):
    entry_type = content.Discipline

    skill = reference()
    entry = models.PositiveSmallIntegerField()
    armed = models.BooleanField()
