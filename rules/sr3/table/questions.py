"""The table's questions. One pass both asks them and reads the answers, so the form and the matchup always agree."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from rules.core.build import Build
from rules.core.errors import RulesError
from rules.core.explained import Explained, listing
from rules.core.fields import YES, Field
from rules.core.memo import per_build
from rules.core.modifiers import total_of
from rules.core.questionnaire import Questionnaire
from rules.core.referee import Exchange, Fighter
from rules.shadowrun.attributes import ATTRIBUTES
from rules.shadowrun.fighting import MOST_FRIENDS, pool_left, surplus_friends
from rules.shadowrun.gear import WIELDS
from rules.shadowrun.successes import die_chance
from rules.sr3.ability_text import gives
from rules.sr3.content import Skill, is_centering
from rules.sr3.move_numbers import Use, target_with, usual_use
from rules.sr3.moves import Arm, Maneuver, Training, all_maneuvers, applies_on, maneuvers
from rules.sr3.rulebook import Rulebook
from rules.sr3.table.sides import Matchup, Side, defense_refusal
from rules.sr3.table.states import Condition

NOTHING = "none"
SWEEP = "leg-sweep"
MAX_FORCE = 30
_PLACES = (
    ("physical", "The physical world"),
    ("perceiving", "Astral, perceiving"),
    ("projecting", "Astral, projecting"),
)
_FORMS = (("projecting", "Projecting"), ("perceiving", "A dual being"), ("spirit", "A spirit, focus or barrier"))
_ONE = Decimal(1)
_SPIRIT = Skill(
    key="skill.force",
    name="Force",
    multipliers=(_ONE,) * 3,
    creation_costs=(_ONE,) * 2,
    adept_cost=_ONE,
    attacks=("punch",),
    defenses=("dodge",),
)


known_maneuvers = per_build(all_maneuvers)


class Choices:
    """One fighter's choices."""

    def __init__(
        self, rulebook: Rulebook, form: Questionnaire, fighter: Fighter, theirs: bool, plane: str, force: int = 0
    ) -> None:
        self.rulebook, self.form, self.theirs, self.plane = rulebook, form, theirs, plane
        self.build = Build() if force else fighter.build
        self.moves = maneuvers(Training(_SPIRIT, _SPIRIT, force)) if force else known_maneuvers(rulebook, self.build)
        character = self.character = rulebook.character(self.build)
        pool = character.combat_pool if plane == "physical" else character.astral_pool
        self.pool = 0 if force else pool_left(fighter, pool.value)
        ratings = dict.fromkeys(map(str, ATTRIBUTES), force) if force else character.ratings
        if plane == "projecting":
            resistance = Explained(ratings["willpower"], character.working("willpower"))
        else:
            resistance = character.resistance
        armour = Explained(character.impact_armour.value, character.armour_sources)
        condition, reach = Condition.of(fighter, character), total_of(character.reach)
        self.foe_prone = False
        self.side = Side(fighter.name, theirs, ratings, condition, resistance, armour, plane, reach)

    def ask(self, field: Field, private: bool = True) -> str:
        """`private` marks a question that shows something of the sheet."""
        if self.theirs:
            return self.form.answer(replace(field, key=f"foe_{field.key}", group="Opponent", private=private))
        return self.form.answer(field if field.group else replace(field, group="Your move"))

    @property
    def hindrance(self) -> str:
        condition = self.side.condition
        if condition.out:
            return f"{self.side.name} is out of the fight."
        return f"{self.side.name} is held, and has to break free first." if self.pinned else ""

    @property
    def pinned(self) -> bool:
        condition = self.side.condition
        return (condition.held or condition.held_by_other) and self.plane != "projecting"

    def usual(self, maneuver: Maneuver) -> Use:
        return replace(usual_use(self.rulebook, self.build, maneuver, self.plane), mine=self.side.ratings)

    def able(self, kind: str) -> list[Maneuver]:
        """Best first, and those that need no other weapon than the one in hand before the rest."""
        moves = [each for each in self.moves if each.technique.kind == kind and each.usable]
        return sorted((each for each in moves if each.works_on(self.plane)), key=self._merit, reverse=True)

    def _merit(self, maneuver: Maneuver) -> tuple[bool, Fraction, bool, int]:
        use = self.usual(maneuver)
        ready = not maneuver.needs_weapon or bool(use.arm and use.arm.weapon.key == self.build.trait(WIELDS))
        hit = use.hit(self.side.ratings)
        expected = use.dice().value * die_chance(target_with(use.modifiers()).value)
        return ready, expected, bool(use.arm), hit.power + 2 * hit.code.level if hit else 0

    def pick(self, field: Field, moves: list[Maneuver], otherwise: str = "", full: bool = True) -> Maneuver | None:
        choices = [(each.key, each.title if full else each.name) for each in moves]
        choices += [(NOTHING, otherwise)] if otherwise else []
        chosen = self.ask(replace(field, choices=tuple(choices), default=field.default or choices[0][0]))
        return next((each for each in moves if each.key == chosen), None)

    def _arm(self, maneuver: Maneuver) -> Arm | None:
        # A dodger may have a weapon out, for its reach and for the follow-up.
        arms = list(maneuver.training.arms) if maneuver.technique.key == "dodge" else maneuver.arms
        if not arms:
            return None
        held = next((arm for arm in arms if arm.weapon.key == self.build.trait(WIELDS) and not arm.lent_by), None)
        usual = maneuver.usual_arm(self.build) or held
        choices = [(arm.weapon.key, arm.weapon.name) for arm in arms]
        choices += [] if maneuver.needs_weapon else [(NOTHING, "Bare hands")]
        label = "Weapon" if self.plane == "physical" else "Weapon focus"
        default = usual.weapon.key if usual else NOTHING
        chosen = self.ask(Field("weapon", label, choices=tuple(choices), default=default, ruling="familiar-weapons"))
        return next((arm for arm in arms if arm.weapon.key == chosen), None)

    def _follow_up(self, defense: Use) -> Use | None:
        allowed = defense.maneuver.technique.follow_ups
        legal = [
            each
            for each in self.able("attack")
            if each.training is defense.maneuver.training
            and (allowed is None or each.technique.key in allowed)
            and (not each.technique.armed or defense.arm in each.arms)
            and not (self.foe_prone and each.technique.key == SWEEP)
        ]
        if not legal:
            return None
        field = Field("follow_up", "If the defense wins", ruling="follow-ups")
        chosen = self.pick(field, legal, "No follow-up", full=False)
        return (
            replace(defense, maneuver=chosen, arm=defense.arm if chosen.technique.armed else None) if chosen else None
        )

    def _circumstances(self, uses: Iterable[Use]) -> frozenset[str]:
        toggles: dict[str, Field] = {}
        for ability, level in (known for use in uses for known in use.bearing()):
            if ability.bonus in ("text", "special") or not applies_on(ability, self.plane):
                continue
            if ability.when == "outnumbered":
                label, usual = "Facing several opponents", YES * (self.side.friends < 0)
                toggles[ability.when] = Field(ability.when, label, "toggle", default=usual, help=ability.name)
            elif ability.when == "declared":
                key = f"ability.{ability.key}"
                toggles[key] = Field(key, ability.name, "toggle", help=gives(ability, level))
        return frozenset(key for key, field in toggles.items() if self.ask(field))

    def _centering(self) -> int:
        skills = [rated for rated in self.rulebook.held(self.build) if is_centering(rated)]
        rating = max((self.build.rank(skill.key) for skill in skills), default=0) if self.character.adept else 0
        field = Field("centering", "Center", "toggle", help="Each 2 successes cancel 1 of penalty.", ruling="centering")
        return rating if rating and self.ask(field) else 0

    def equip(self, maneuver: Maneuver) -> Side:
        use = replace(self.usual(maneuver), arm=self._arm(maneuver))
        follow_up = self._follow_up(use) if maneuver.technique.kind == "defense" else None
        most = min(self.pool, maneuver.training.rating)
        label = "Combat Pool dice" if self.plane == "physical" else "Astral Combat Pool dice"
        field = Field("pool", label, "number", default="0", high=most, help=f"Up to {most}.")
        pool = int(self.ask(replace(field, ruling="combat-pool"))) if most else 0
        circumstances = self._circumstances(each for each in (use, follow_up) if each)
        centering = self._centering()
        field = Field("other", "Other modifiers", "number", default="0", low=-10, high=20)
        other = self.ask(replace(field, help="Light, footing, a weapon that is hard to parry."), private=False)
        return replace(
            self.side,
            use=replace(use, circumstances=circumstances),
            follow_up=replace(follow_up, circumstances=circumstances | {"counter"}) if follow_up else None,
            pool=pool,
            other=int(other),
            centering=centering,
        )

    def defend(self, attack: Use) -> Side:
        if self.hindrance:
            return self.side
        reasons = [(each, defense_refusal(each, attack, self.side)) for each in self.able("defense")]
        barred = " ".join(dict.fromkeys(reason for _, reason in reasons if reason))
        legal = [each for each, reason in reasons if not reason]
        chosen = self.pick(Field("defense", "Defense", help=barred, ruling="defenses"), legal, "No defense")
        return self.equip(chosen) if chosen else self.side

    def attack(self, defender: Side) -> Side:
        attacks = [each for each in self.able("attack") if each.opens]
        attacks = [each for each in attacks if not (self.foe_prone and each.technique.key == SWEEP)]
        if self.hindrance or not attacks:
            raise RulesError(self.hindrance or f"{self.side.name} has no attack to open with here.")
        defense = defender.use.maneuver if defender.use else None
        met = [each for each in attacks if not defense or not defense_refusal(defense, self.usual(each), defender)]
        side = self.equip(self.pick(Field("attack", "Attack", default=(met or attacks)[0].key), attacks) or attacks[0])
        if defense and side.use and (reason := defense_refusal(defense, side.use, defender)):
            raise RulesError(reason)
        return side


def ask_plane(form: Questionnaire) -> str:
    return form.answer(
        Field("plane", "Where", choices=_PLACES, default="physical", group="Place", ruling="astral-combat")
    )


def _choices(rulebook: Rulebook, form: Questionnaire, exchange: Exchange, astral: bool) -> tuple[Choices, Choices]:
    plane = ask_plane(form) if astral else "physical"
    theirs, force = plane, 0
    if plane != "physical":
        theirs = form.answer(Field("foe_form", "The opponent is", choices=_FORMS, default="projecting", group="Place"))
    if theirs == "spirit":
        field = Field("foe_force", "Force", "number", default="4", low=1, high=MAX_FORCE, group="Place")
        theirs, force = "projecting", int(form.answer(field))
    me = Choices(rulebook, form, exchange.me, False, plane)
    foe = Choices(rulebook, form, exchange.foes[0], True, theirs, force)
    usual, hint = surplus_friends(exchange.me.friends, exchange.foes[0].friends), "Yours, less the opponent's."
    field = Field(
        "friends", "Friends in the melee", "number", (), str(usual), -MOST_FRIENDS, MOST_FRIENDS, hint, "Place"
    )
    friends = int(form.answer(replace(field, ruling="fights")))
    me.side, foe.side = replace(me.side, friends=friends), replace(foe.side, friends=-friends)
    me.foe_prone, foe.foe_prone = foe.side.condition.prone, me.side.condition.prone
    return me, foe


def arrange(rulebook: Rulebook, form: Questionnaire, exchange: Exchange, maneuver: Maneuver | None) -> Matchup:
    """With no maneuver, the character takes the opponent's attack undefended."""
    me, foe = _choices(rulebook, form, exchange, astral=not maneuver or maneuver.technique.astral)
    if not maneuver:
        return Matchup(foe.attack(me.side), me.side, rulebook.options)
    if me.hindrance:
        raise RulesError(me.hindrance)
    if not maneuver.works_on(me.plane):
        places = [label.lower() for plane, label in _PLACES if maneuver.works_on(plane)]
        raise RulesError(f"{maneuver.name} works only here: {listing(places, 'or') or 'nowhere'}.")
    if not maneuver.usable:
        raise RulesError(f"{maneuver.name} needs a familiar {maneuver.technique.weapon_trait or 'listed'} weapon.")
    if maneuver.technique.kind == "attack" and not maneuver.opens:
        raise RulesError(f"{maneuver.name} only follows a won defense. Roll a defense, with it as the follow-up.")
    mine = me.equip(next(each for each in me.moves if each.key == maneuver.key))
    if mine.use and maneuver.opens:
        return Matchup(mine, foe.defend(mine.use), rulebook.options)
    return Matchup(foe.attack(mine), mine, rulebook.options)
