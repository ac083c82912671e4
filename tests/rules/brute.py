"""Runs a resolver over every roll, to check the odds against something that shares no arithmetic with them."""

from collections import Counter
from copy import copy
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

from rules.core.dice import DiceNeededError, GivenDice

CUT_OFF = Fraction(1, 10**6)


def faces(throw, explodes):
    """One die's totals and their chances. Totals past the target, or past the cut-off, are lumped into one."""
    sides = throw.sides
    if not explodes:
        return dict.fromkeys(range(1, sides + 1), Fraction(1, sides))
    found, base, rest = {}, 0, Fraction(1)
    while rest >= CUT_OFF and (throw.target is None or base < throw.target):
        rest /= sides
        found |= {base + face: rest for face in range(1, sides)}
        base += sides
    return found | {base + 1: rest}


def handfuls(throw):
    wild = throw.exploding == "first"
    leads = {(face,): chance for face, chance in faces(throw, True).items()} if wild else {(): 1}
    die, count = faces(throw, throw.exploding == "all"), throw.count - wild
    for rest in combinations_with_replacement(die, count):
        orders = factorial(count) // prod(map(factorial, Counter(rest).values()))
        chance = orders * prod(die[face] for face in rest)
        for lead, lead_chance in leads.items():
            yield lead + rest, lead_chance * chance


def every_outcome(referee, exchange, given=(), chance=Fraction(1)):
    try:
        outcome = referee.resolve(exchange, GivenDice(*given))
    except DiceNeededError as need:
        for handful, its_chance in handfuls(need.throw):
            yield from every_outcome(referee, exchange, (*given, handful), chance * its_chance)
    else:
        yield outcome, chance


def set_up_once(referee, steps):
    """A copy for thousands of rolls of one exchange: it works out who does what only for the first."""
    referee = copy(referee)

    def once(work):
        done = []
        return lambda *given: done[0] if done else done.append(work(*given)) or done[0]

    for name in steps:
        setattr(referee, name, once(getattr(referee, name)))
    return referee


def assert_odds_match_resolver(referee, exchange, set_up=()):
    """`set_up` names the referee's methods that come before any dice, and whose results no roll changes."""
    exchange = referee.answered(exchange)
    counted = Counter()
    for outcome, chance in every_outcome(set_up_once(referee, set_up), exchange):
        for fact in outcome.facts:
            counted[fact] += chance
    odds = {(chart.title, label): chance for chart in referee.odds(exchange) for label, chance in chart.bars}
    assert odds
    for fact in odds.keys() | counted.keys():
        assert abs(odds.get(fact, 0) - counted[fact]) <= 4 * CUT_OFF, (fact, odds.get(fact), counted[fact])
