"""GURPS skills and styles."""

from django.db import models

from rules.gurps.content import Skill, Style
from styles.models.base import EntryRow, PartRow, reference


class GurpsDefaultRow(PartRow):
    """The columns of a skill's or a technique's default."""

    score = models.CharField(max_length=10)
    source = reference()
    group = models.CharField(max_length=20, blank=True)
    modifier = models.SmallIntegerField()
    maximum = models.SmallIntegerField(null=True)

    class Meta:
        abstract = True


class GurpsSkill(EntryRow):
    entry_type = Skill

    attribute = models.CharField(max_length=4)
    difficulty = models.CharField(max_length=10)


class GurpsSkillDefault(GurpsDefaultRow):
    owner = models.ForeignKey(GurpsSkill, models.CASCADE, related_name="defaults")


class GurpsDamageStep(PartRow):
    owner = models.ForeignKey(GurpsSkill, models.CASCADE, related_name="damage_steps")
    value = models.SmallIntegerField()


class GurpsStyle(EntryRow):
    entry_type = Style
