"""What each purchase costs, in play and at creation, and why it may be refused."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from msgspec.structs import replace

from rules.core.build import Build, Step
from rules.core.catalogue import Catalogue
from rules.core.errors import UnknownItemError
from rules.core.explained import amount, dice_count, listing, number
from rules.core.quote import Budget, Label, Quote
from rules.shadowrun.attributes import ATTRIBUTE_ITEMS, MAX_RATING, points_spent
from rules.sr2 import chips
from rules.sr2.chips import WIRES, Chip
from rules.sr2.content import METATYPES, TOP_CHIP, Skill, Style, Subject
from rules.sr2.options import ATTRIBUTE_POT, NUYEN, NUYEN_POT, SKILL_POT, Sr2Options
from rules.sr2.ways import Repertoire

KARMA = "karma"
MOST_POINTS = 6
SECTIONS = SKILLS, CONCENTRATIONS, SKILLSOFTS, ATTRIBUTES = ("Skills", "Concentrations", "Skillsofts", "Attributes")


def label(catalogue: Catalogue, build: Build, item: str, rank: int) -> Label:
    if attribute := ATTRIBUTE_ITEMS.get(item):
        return Label(attribute.title(), None, str(METATYPES.rating_at(build, attribute, rank)), ATTRIBUTES)
    if item == WIRES:
        return Label("Skillwires", None, str(rank), SKILLSOFTS)
    if isinstance(entry := catalogue.entries.get(item), Skill | Style):
        return Label(entry.name, None, str(rank), SKILLS if isinstance(entry, Skill) else CONCENTRATIONS)
    if chip := chips.chip_of(catalogue, item):
        return Label("Skillsoft", chip.subject.name, str(chip.rating), SKILLSOFTS)
    raise UnknownItemError


def concentrations(catalogue: Catalogue, build: Build, skill: str) -> list[Style]:
    held = (catalogue.entries.get(item) for item in sorted(build.ranks))
    return [style for style in held if isinstance(style, Style) and style.skill == skill]


def skill_points(catalogue: Catalogue, build: Build, skill: str) -> int:
    """N points pay for the skill at N, or for it at N-1 with a concentration at N+1."""
    ratings = [build.rank(style.key) for style in concentrations(catalogue, build, skill)]
    return max(build.rank(skill) + 1, max(ratings) - 1) if ratings else build.rank(skill)


def nuyen_spent(catalogue: Catalogue, build: Build, options: Sr2Options) -> list[tuple[str, int]]:
    wires = [(f"Skillwires {rank}", chips.wires_price(rank, options).value) for rank in [build.rank(WIRES)] if rank]
    return [*wires, *((f"{chip.name} skillsoft", chip.price.value) for chip in chips.owned(catalogue, build))]


def budgets(catalogue: Catalogue, build: Build, options: Sr2Options) -> list[Budget]:
    points = [(skill, skill_points(catalogue, build, skill.key)) for skill in catalogue.all(Skill)]
    skills = [line for skill, n in points if n for line in _points_told(catalogue, build, skill, n)]
    bought = nuyen_spent(catalogue, build, options)
    return [
        ATTRIBUTE_POT.budget(build, options, points_spent(build), ["A point for each rating, before the metatype's"]),
        SKILL_POT.budget(build, options, sum(n for _, n in points), skills),
        NUYEN_POT.budget(build, options, sum(n for _, n in bought), [f"{x}: {amount(n, NUYEN)}" for x, n in bought]),
    ]


def _points_told(catalogue: Catalogue, build: Build, skill: Skill, points: int) -> Iterator[str]:
    yield f"{skill.name}: {amount(points, SKILL_POT.currency)}"
    for style in concentrations(catalogue, build, skill.key)[:1]:
        for entry, paid in ((skill, points - 1), (style, points + 1)):
            if build.rank(entry.key) < paid:
                yield f"Those points also pay for {entry.name} {paid}: take it for free"


def creation_refusals(catalogue: Catalogue, build: Build, subject: Subject) -> Iterator[str]:
    """What creation's limits say of a build that holds `subject`."""
    skill = catalogue.get(Skill, subject.skill) if isinstance(subject, Style) else subject
    held = concentrations(catalogue, build, skill.key)
    if subject is not skill and len(held) > 1:
        other = next(style for style in held if style.key != subject.key)
        yield f"{skill.name} starts with one concentration, and you have {other.name}."
    if build.rank(skill.key) + bool(held) > MOST_POINTS:
        beside = f", or {MOST_POINTS - 1} with a concentration" * bool(held)
        yield f"{skill.name} starts at {MOST_POINTS} at most{beside}."
    elif subject is not skill and build.rank(subject.key) > MOST_POINTS + 1:
        yield f"{subject.name} starts at {MOST_POINTS + 1} at most."


def wrong_metatype(build: Build, subject: Subject) -> tuple[str, ...]:
    if not isinstance(subject, Style) or not subject.metatypes or METATYPES.of(build).name.lower() in subject.metatypes:
        return ()
    allowed = listing((METATYPES.table[key].one for key in subject.metatypes), "or")
    return (f"{subject.name} is taught only to {allowed}.",)


class Shop:
    def __init__(self, repertoire: Repertoire, options: Sr2Options) -> None:
        self.repertoire, self.catalogue, self.options = repertoire, repertoire.catalogue, options
        self._unlocks: dict[str, str] = {}

    def appraise(self, build: Build, step: Step, creation: bool) -> Quote:
        item, rank = step
        quote = Quote(item, rank, label(self.catalogue, build, item, rank), Decimal(0), KARMA)
        if attribute := ATTRIBUTE_ITEMS.get(item):
            return (_attribute_at_creation if creation else _attribute)(build, quote, attribute)
        if item == WIRES:
            return self._wires(build, quote, creation)
        if chip := chips.chip_of(self.catalogue, item):
            return self._chip(build, quote, chip)
        subject = self.catalogue.entries[item]
        assert isinstance(subject, Skill | Style)
        quote = self._points(build, quote, subject) if creation else self._karma(build, quote, subject)
        refusals = [*(() if item in build.waived else wrong_metatype(build, subject)), *quote.refusals]
        if maxed := rank > MAX_RATING:
            refusals.append(f"A rating goes up to {MAX_RATING}.")
        return replace(quote, refusals=tuple(refusals), maxed=maxed, summary=subject.summary)

    def _karma(self, build: Build, quote: Quote, subject: Subject) -> Quote:
        rank, working = quote.rank, []
        if isinstance(subject, Skill):
            price = 1 if rank == 1 else 2 * rank
            working.append("A new skill costs 1 karma" if rank == 1 else f"{rank} x 2 = {price} karma")
        else:
            price, exact = (3 * rank + 1) // 2, rank * Decimal("1.5")
            if not build.rank(subject.key):
                skill = self.catalogue.get(Skill, subject.skill)
                working.append(f"A new concentration starts at {skill.name} {build.rank(skill.key)} + 1")
            rounded = f"{number(exact)}, rounded up to " * (exact != price)
            working.append(f"{rank} x 1.5 = {rounded}{price} karma")
        return replace(quote, price=Decimal(price), working=tuple(working), ruling="karma")

    def _points(self, build: Build, quote: Quote, subject: Subject) -> Quote:
        skill = self.catalogue.get(Skill, subject.skill) if isinstance(subject, Style) else subject
        after = build.with_rank(quote.item, quote.rank)
        was, now = (skill_points(self.catalogue, each, skill.key) for each in (build, after))
        held = concentrations(self.catalogue, after, skill.key)
        gives = f"{skill.name} {now - 1} and a concentration at {now + 1}" if held else f"{skill.name} {now}"
        return replace(
            quote,
            price=Decimal(now - was),
            currency=SKILL_POT.currency,
            working=(f"{amount(now, SKILL_POT.currency)} in all for {gives}", f"{now} - {was} spent = {now - was}"),
            refusals=tuple(creation_refusals(self.catalogue, after, subject)),
            ruling="creation",
        )

    def _wires(self, build: Build, quote: Quote, creation: bool) -> Quote:
        whole, had = chips.wires_price(quote.rank, self.options), build.rank(WIRES)
        paid = chips.wires_price(had, self.options).value if creation else 0
        swap = f"Less {amount(paid, NUYEN)} for the rating {had} set" if creation else "Bought whole, with no trade-in"
        return replace(
            quote,
            price=Decimal(whole.value - paid),
            currency=NUYEN,
            working=(*whole.working, swap) if had else whole.working,
            refusals=(f"Skillwires go up to rating {TOP_CHIP}.",) * (quote.rank > TOP_CHIP),
            maxed=quote.rank > TOP_CHIP,
            summary=f"Runs skillsofts whose ratings total up to {quote.rank}.",
            ruling="skillwires",
        )

    def _chip(self, build: Build, quote: Quote, chip: Chip) -> Quote:
        price, wires = chip.price, build.rank(WIRES)
        short = f" Slotting it takes Skillwires {chip.rating}; you have {wires or 'none'}." * (wires < chip.rating)
        return replace(
            quote,
            price=Decimal(price.value),
            currency=NUYEN,
            working=price.working,
            refusals=(f"You already own {chip.name}.",) * (quote.rank > 1),
            referrals=wrong_metatype(build, chip.subject),
            maxed=quote.rank > 1,
            summary=self.unlocks(chip) + short,
            ruling="skillsoft-prices",
        )

    def unlocks(self, chip: Chip) -> str:
        """What a chip has, and what of that the rating below lacks."""
        if chip.item not in self._unlocks:
            has = partial(self._has, chip.subject)
            below = has(chip.rating - 1) if chip.rating > 1 else []
            new = [name for name in has(chip.rating) if name not in below]
            lines = [f"Rolls {dice_count(chip.rating)}."]
            lines += [f"New at this rating: {_told(new)}."] * bool(new)
            lines += [f"From lower ratings: {_told(below)}."] * bool(below)
            self._unlocks[chip.item] = " ".join(lines)
        return self._unlocks[chip.item]

    def _has(self, subject: Subject, rating: int) -> list[tuple[str, bool]]:
        names = list(self.repertoire.on_chip(subject, rating))
        if isinstance(subject, Style):
            if subject.has_advantage and rating >= max(subject.advantage_chip, subject.advantage_rating):
                names.append(("the General Advantage", False))
            names += [(f"the {w.name}", False) for w in self.repertoire.weapons if w.key in subject.weapons]
        return names


def _told(names: list[tuple[str, bool]]) -> str:
    moves, effects = ([name for name, effect in names if effect == wanted] for wanted in (False, True))
    groups = [listing(moves)] * bool(moves) + [f"the effect{'s' * (len(effects) > 1)} {listing(effects)}"] * bool(
        effects
    )
    return "; ".join(groups)


def _attribute_at_creation(build: Build, quote: Quote, attribute: str) -> Quote:
    return replace(
        quote,
        price=Decimal(quote.rank - build.rank(quote.item)),
        currency=ATTRIBUTE_POT.currency,
        working=("1 attribute point for each rating",),
        refusals=METATYPES.creation_refusals(build, attribute, quote.rank),
        ruling="creation",
    )


def _attribute(build: Build, quote: Quote, attribute: str) -> Quote:
    metatype, name = METATYPES.of(build), attribute.title()
    rating, limit = METATYPES.rating_at(build, attribute, quote.rank), metatype.limit(attribute)
    past, cap = rating > limit, metatype.maximum(attribute)
    price = max(1, rating) * (1 + past)
    return replace(
        quote,
        price=Decimal(price),
        working=(f"{max(1, rating)} x {1 + past} = {price} karma{f', past the maximum of {limit}' * past}",),
        refusals=(f"{name} goes up to {cap} for {metatype.one}.",) * (rating > cap),
        referrals=(f"{name} {rating} is past the maximum of {limit} for {metatype.one}.",) * past,
        maxed=rating > cap,
        ruling="karma",
    )
