"""Short ways to stage an exchange."""

from rules.core.dice import DiceNeededError, GivenDice
from rules.core.referee import Exchange, Fighter
from tests.stock import build, game

SR2 = game("sr2")


class Bout:
    """Adam against Bo. Moves are named by slug, as in "karate/kick"; `mine` and `theirs` are states."""

    def __init__(self, adam, action, bo="Unarmed Combat 4", mine=(), theirs=(), rules=SR2, **answers):
        self.referee = rules.referee()
        me, foe = Fighter("Adam", build(rules, adam), dict(mine)), Fighter("Bo", build(rules, bo), dict(theirs))
        answers = {name: _answer(name, str(answer)) for name, answer in answers.items()}
        self.exchange = self.referee.answered(Exchange(me, (foe,), _move(action), answers))

    def play(self, *hits):
        """Gives each roll in turn that many successes. All of them have to be used."""
        handfuls, self.throws = [], []
        while True:
            try:
                self.outcome = self.referee.resolve(self.exchange, GivenDice(*handfuls))
            except DiceNeededError as need:
                count, wanted = need.throw.count, hits[len(handfuls)]
                handfuls.append([need.throw.target] * wanted + [1] * (count - wanted))
                self.throws.append((count, need.throw.target))
            else:
                assert len(handfuls) == len(hits)
                return self

    @property
    def targets(self):
        """Adam's dice and target, then Bo's."""
        lines = [line.text.rpartition(": ")[2].split() for line in self.referee.preview(self.exchange)]
        return [(int(words[0]), int(words[-1][:-1])) for words in lines if words[2:4] == ["at", "target"]]

    @property
    def adam(self):
        return _set(self.outcome.states[0])

    @property
    def bo(self):
        return _set(self.outcome.states[1])

    @property
    def story(self):
        return " ".join(line.text for line in self.outcome.lines if not line.private)


def _set(states):
    return {key: state for key, state in states.items() if state not in ("", "0")}


def _move(slugs):
    *prefixes, technique = slugs.split("/")
    if not prefixes:
        return f"anyone/technique.{technique}" if technique in ("dodge", "evasive-act") else technique
    way = prefixes.pop()
    way = f"skill.{way}-combat" if way in ("armed", "unarmed") else f"style.{way}"
    return "/".join((*prefixes, way, f"technique.{technique}"))


def _answer(name, answer):
    name = name.removeprefix("foe_")
    if name in ("attack", "defense"):
        return _move(answer)
    kind = {"variations": "technique", "effect": "effect", "weapon": "weapon"}.get(name.partition("_")[0])
    return ",".join(f"{kind}.{slug}" for slug in answer.split()) if kind else answer
