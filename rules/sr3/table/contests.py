"""The three sorts of roll that the table makes: melee, a struggle against a hold, and initiative."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Protocol

from rules.core.dice import Dice, Throw, within_limit
from rules.core.errors import RulesError
from rules.core.explained import Explained
from rules.core.fields import Field
from rules.core.referee import Chart, Exchange, Line, Outcome
from rules.shadowrun.successes import roll_successes, success_chances, success_count
from rules.sr3.figures import initiative, target_with
from rules.sr3.holdings import Book
from rules.sr3.table import odds, telling
from rules.sr3.table.bout import Bout, Side
from rules.sr3.table.choices import Corner, Form, ask_plane
from rules.sr3.table.condition import Condition

STRUGGLE, BREAKS, LASTS = "The struggle", "The hold breaks", "The hold lasts"
INITIATIVE = "Initiative"


class Contest(Protocol):
    def preview(self) -> list[Line]: ...

    def resolve(self, dice: Dice) -> Outcome: ...

    def odds(self) -> list[Chart]: ...


class Melee:
    def __init__(self, bout: Bout) -> None:
        telling.check_size(bout)
        self.bout = bout

    def preview(self) -> list[Line]:
        return telling.preview(self.bout)

    def resolve(self, dice: Dice) -> Outcome:
        return telling.Telling(self.bout, dice).outcome()

    def odds(self) -> list[Chart]:
        return odds.odds(self.bout)


@dataclass(frozen=True, slots=True)
class Strain:
    """One side's Strength test."""

    side: Side
    label: str
    dice: Explained[int]

    @property
    def target(self) -> Explained[int]:
        return target_with([self.side.condition.wounds])

    def line(self, result: str = "") -> Line:
        text = f"{self.label}, {telling.pool(self.dice.value, self.target.value)}{result}."
        return Line(text, (*self.dice.working, *self.target.working), self.side.theirs, "holds")


class Struggle:
    """The one who is held rolls first."""

    def __init__(self, book: Book, form: Form, exchange: Exchange, mine: bool) -> None:
        me, foe = (
            Corner(book, form, exchange.me, False, "physical"),
            Corner(book, form, exchange.foes[0], True, "physical"),
        )
        holder, captive = (me, foe) if mine else (foe, me)
        if not captive.side.condition.held:
            raise RulesError(f"{captive.side.name} is not held by {holder.side.name}.")
        if captive.side.condition.out:
            raise RulesError(captive.hindrance)
        if holder.side.condition.out:
            raise RulesError(f"{holder.hindrance} Clear the hold.")
        holds = [each for each in holder.moves if each.technique.key == "hold"]
        holds = list({each.training.key: each for each in sorted(holds, key=lambda e: -e.training.rating)}.values())
        hold = holder.pick(Field("hold", "Held with", ruling="holds"), holds) if holds else None
        if not hold:
            raise RulesError(f"{holder.side.name} has no Hold.")
        self.cap = hold.training.rating
        self.bonus = min(self.cap, captive.side.condition.hold_bonus)
        grip, strength = holder.usual(hold).grip(), captive.side.ratings["strength"]
        tightened = Explained(grip.value + self.bonus, (f"{grip.working[0]} + {self.bonus} from successes",))
        self.captive = Strain(captive.side, f"{captive.side.name}'s Strength", Explained(strength))
        self.holder = Strain(holder.side, f"{holder.side.name}'s hold", tightened)
        for strain in (self.captive, self.holder):
            within_limit(strain.dice.value, strain.side.theirs)

    def preview(self) -> list[Line]:
        return [self.captive.line(), self.holder.line(), Line("A tie keeps the hold.", ruling="holds")]

    def resolve(self, dice: Dice) -> Outcome:
        strains = (self.captive, self.holder)
        pull, grip = (roll_successes(dice, s.label, s.dice.value, s.target.value, s.side.theirs) for s in strains)
        lines = [self.captive.line(f": {success_count(pull)}"), self.holder.line(f": {success_count(grip)}")]
        captive, free = self.captive.side, pull > grip
        bonus = 0 if free else min(self.cap, self.bonus + (grip - pull) // 2)
        headline = f"{captive.name} {'breaks free' if free else 'is still held'}."
        lines.append(Line(headline, ruling="holds"))
        if bonus > self.bonus:
            working = (f"1 for each 2 net successes, and {self.cap} in all at most",)
            lines.append(Line(f"The hold tightens by {bonus - self.bonus}.", working, private=True))
        after = (replace(captive.condition, held=not free, hold_bonus=bonus), self.holder.side.condition)
        states = tuple(each.states() for each in (after[::-1] if captive.theirs else after))
        return Outcome(headline, tuple(lines), states, frozenset({(STRUGGLE, BREAKS if free else LASTS)}))

    def odds(self) -> list[Chart]:
        grip, pull = (success_chances(each.dice.value, each.target.value) for each in (self.holder, self.captive))
        free = odds.total(odds.margins(grip, pull)[1])
        bars = ((BREAKS, free), (LASTS, 1 - free))
        return [Chart(STRUGGLE, bars[::-1] if self.captive.side.theirs else bars)]


class Initiative:
    def __init__(self, book: Book, form: Form, exchange: Exchange) -> None:
        self.exchange = exchange
        speed, wounds = initiative(book, exchange.me.build, ask_plane(form)), Condition.of(exchange.me).wounds.amount
        self.base = speed.value - wounds
        self.working = (*speed.working, *([f"- {wounds} for wounds"] if wounds else []))

    def preview(self) -> list[Line]:
        return [Line(f"{self.exchange.me.name}'s initiative: {self.base} + 1D6.", self.working, ruling="initiative")]

    def _bars(self) -> list[tuple[str, int]]:
        return [(f"{self.base + face} or more", face) for face in range(1, 7)]

    def resolve(self, dice: Dice) -> Outcome:
        me = self.exchange.me
        (face,) = dice.roll(Throw(f"{me.name}'s initiative", 1))
        line = Line(f"{self.base} + {face} = {self.base + face}.", self.working, ruling="initiative")
        states = tuple(dict(fighter.states) for fighter in (me, *self.exchange.foes))
        facts = frozenset((INITIATIVE, label) for label, needed in self._bars() if face >= needed)
        return Outcome(f"{me.name}'s initiative is {self.base + face}.", (line,), states, facts)

    def odds(self) -> list[Chart]:
        return [Chart(INITIATIVE, tuple((label, Fraction(7 - face, 6)) for label, face in self._bars()))]
