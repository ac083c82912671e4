"""The shape of an exchange, and those that are no part of a grapple: blows, spells and initiative."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction

from icepool import d

from rules.core.dice import Dice, Throw
from rules.core.errors import RulesError
from rules.core.fields import Field
from rules.core.referee import Chart, Line
from rules.jade.character import itemised, total
from rules.jade.table import questions
from rules.jade.table.questions import OPPONENT, Answers
from rules.jade.table.sides import Side, damage_bonus, strike
from rules.jade.tables import die_code

RESULT, DAMAGE = "Result", "Damage"


class Bout(ABC):
    """One exchange. Making it checks that the rules allow it; `play` then fills in `lines` and `facts`."""

    def __init__(self, name: str, me: Side, foes: Sequence[Side], answers: Answers) -> None:
        self.name, self.me, self.foes, self.answers = name, me, foes, answers
        self.lines: list[Line] = []
        self.facts: set[tuple[str, str]] = set()
        self.prepare()

    @classmethod
    def questions(cls, foes: Sequence[Side], answers: Answers) -> list[Field]:
        return []

    @abstractmethod
    def prepare(self) -> None: ...

    @abstractmethod
    def preview(self) -> list[Line]: ...

    @abstractmethod
    def play(self, dice: Dice) -> str:
        """Returns the headline."""

    @abstractmethod
    def odds(self) -> list[Chart]: ...


class Certainty(Bout):
    """An exchange with nothing to roll."""

    @abstractmethod
    def happen(self) -> str: ...

    def play(self, dice: Dice) -> str:
        self.facts.add((RESULT, "No roll needed"))
        return self.happen()

    def odds(self) -> list[Chart]:
        return [Chart(RESULT, (("No roll needed", Fraction(1)),))]


class Blow(Bout):
    theirs = False

    @classmethod
    def questions(cls, foes: Sequence[Side], answers: Answers) -> list[Field]:
        return [questions.ask_modifier(cls.theirs)]

    def prepare(self) -> None:
        by, at = (self.foes[0], self.me) if self.theirs else (self.me, self.foes[0])
        by.must_be_free_to_act()
        self.weapon = questions.weapon(self.answers, self.theirs)
        name = "blow" if self.theirs else self.name.lower()
        self.attack = strike(name, by, at, self.weapon, questions.modifier(self.answers, self.theirs))
        self.bonus = damage_bonus(by, self.weapon)

    def preview(self) -> list[Line]:
        code = die_code(f"{self.weapon.dice}d{self.weapon.sides}", total(self.bonus))
        damage = Line(f"A hit does {code}.", (*itemised(self.bonus), "At least 1"), self.theirs, "punches-and-kicks")
        return [self.attack.preview(), damage]

    def play(self, dice: Dice) -> str:
        by, at = self.attack.by, self.attack.at
        if not self.attack.roll(dice, self.lines):
            self.facts.add((RESULT, "Misses"))
            return f"{by.name} misses {at.name}."
        faces = dice.roll(Throw(f"{by.name}'s damage", self.weapon.dice, self.weapon.sides, theirs=self.theirs))
        damage = max(1, sum(faces) + total(self.bonus))
        working = (f"Rolled {' + '.join(map(str, faces))}", *itemised(self.bonus), "At least 1")
        self.lines += [Line(f"The damage is {damage}.", working, self.theirs), at.hurt(damage, self.weapon.blunt)]
        self.facts |= {(RESULT, "Hits"), (DAMAGE, str(damage))}
        return f"{by.name} hits {at.name} for {damage}."

    def odds(self) -> list[Chart]:
        chance, bonus = self.attack.chance, total(self.bonus)
        damage = (self.weapon.dice @ d(self.weapon.sides)).map(lambda rolled: max(1, rolled + bonus))
        bars = (("Hits", chance), ("Misses", 1 - chance))
        return [
            Chart(RESULT, bars[::-1] if self.theirs else bars),
            Chart(DAMAGE, tuple((str(points), chance * damage.probability(points)) for points in damage.outcomes())),
        ]


class Melee(Blow):
    @classmethod
    def questions(cls, foes: Sequence[Side], answers: Answers) -> list[Field]:
        return [*questions.ask_weapon(answers, False, "1d8"), *super().questions(foes, answers)]


class TakeBlow(Blow):
    theirs = True

    @classmethod
    def questions(cls, foes: Sequence[Side], answers: Answers) -> list[Field]:
        return [*questions.ask_weapon(answers, True), *super().questions(foes, answers)]


class Cast(Certainty):
    @classmethod
    def questions(cls, foes: Sequence[Side], answers: Answers) -> list[Field]:
        return [Field("gestures", "It needs gestures", "toggle", group="Situation")]

    def prepare(self) -> None:
        self.me.must_be_free_to_act()
        if self.me.pile and self.answers.get("gestures"):
            raise RulesError(f"{self.me.name} is held, and can use only a spell or item that needs no gestures.")

    def preview(self) -> list[Line]:
        return [Line("Being held rules out gestures, and nothing else.")]

    def happen(self) -> str:
        self.lines.append(Line("Nothing hinders it. Its own rules say what it does."))
        return f"{self.me.name} uses the spell or item."


class Initiative(Bout):
    """It opens a round, so whoever was fended off may act again."""

    _RESULTS = ("Goes first", "At the same time", "Goes second")

    @classmethod
    def questions(cls, foes: Sequence[Side], answers: Answers) -> list[Field]:
        plans = (("grapple", "Grapple"), ("weapon", "Attack with a weapon"))
        fields = []
        for key, group in (("", "Situation"), ("foe_", OPPONENT)):
            fields.append(Field(f"{key}plan", "Means to", "choice", plans, "grapple", group=group))
            if answers.get(f"{key}plan") == "weapon":
                fields.append(Field(f"{key}speed", "Weapon speed", "number", (), "5", 0, 20, group=group))
        return fields

    def prepare(self) -> None:
        sides = (("", self.me), ("foe_", self.foes[0]))
        self.speeds = [
            (side, int(self.answers.get(f"{key}speed", side.character.grapple_speed))) for key, side in sides
        ]

    def preview(self) -> list[Line]:
        rolls = [Line(f"{s.name} rolls 1d10+{speed}.", (), s.theirs, "grappling") for s, speed in self.speeds]
        return [*rolls, Line("The lower total acts first.")]

    def play(self, dice: Dice) -> str:
        totals = []
        for side, speed in self.speeds:
            (face,) = dice.roll(Throw(f"{side.name}'s initiative", 1, 10, theirs=side.theirs))
            totals.append(face + speed)
            self.lines.append(Line(f"{side.name} has {face + speed}.", (f"{face} + speed {speed}",), side.theirs))
        for side in (self.me, *self.foes):
            side.stopped = False
        mine, theirs = totals
        self.facts.add((RESULT, self._RESULTS[(mine >= theirs) + (mine > theirs)]))
        self.lines.append(Line("A defender who acts first may attack, then fend off grapplers.", ruling="fending-off"))
        return "Both act at once." if mine == theirs else f"{self.speeds[mine > theirs][0].name} acts first."

    def odds(self) -> list[Chart]:
        gap = (d(10) + self.speeds[0][1]) - (d(10) + self.speeds[1][1])
        chances = (gap.probability("<", 0), gap.probability(0), gap.probability(">", 0))
        return [Chart(RESULT, tuple(zip(self._RESULTS, chances, strict=True)))]
