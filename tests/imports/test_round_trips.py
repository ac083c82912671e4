import csv
import io
import json
import random
from contextlib import suppress
from functools import cache

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from exchange.lists.preview_json import preview_json
from exchange.lists.reader import read_list
from exchange.lists.writer import write_list
from exchange.stock import stock_game
from rules.core.errors import RulesError
from rules.core.soundness import check_list
from rules.registry import SYSTEMS
from tests.imports.sample_lists import D6_TABLE, TIDY, entries, holding, read
from tests.stock import game

AWKWARD = [
    "=SUM(A1)",
    "+1",
    "-x",
    "@home",
    "'=quoted",
    "1/2/4",
    'a "b", c; d',
    "Jürgen's\ntwo lines",
    "龍拳",
    "Rock and Roll",
]
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def scrambled(system, seed):
    """The stock list, renamed, reworded and reshelved at random."""
    chance = random.Random(seed)
    edited = [
        replace(
            entry,
            name=f"{' '.join(chance.choice(AWKWARD).split())} no{count}x",
            summary=chance.choice(AWKWARD),
            availability=chance.choice(["open", "ask", "banned", "secret"]),
            retired=chance.random() < 0.2,
        )
        for count, entry in enumerate(game(system).catalogue)
        if entry.kind != "weapon" and chance.random() < 0.4
    ]
    return game(system, *edited)


@pytest.mark.parametrize("suffix", ["toml", "csv", "xlsx"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_export_then_import_is_the_identity(system, suffix):
    for rules in (game(system), scrambled(system, suffix)):
        data = write_list(rules, suffix)
        for into in (holding(system), rules):
            reading = read_list(into, data)
            assert (reading.remarks.faults, reading.remarks.warnings) == ([], [])
            assert reading.entries == rules.catalogue.entries


def test_the_notation_carries_every_rule_of_the_stock_styles():
    stock = game("sr3")
    styles = {entry.key: entry for entry in stock.catalogue if entry.kind == "style"}
    text = write_list(stock, "txt")
    assert read_list(stock, text).entries == styles
    fresh = read_list(holding("sr3", *(entry for entry in stock.catalogue if entry.key not in styles)), text)
    assert fresh.entries == {key: replace(style, sample=False) for key, style in styles.items()}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_template_imports_as_unchanged(system):
    stock = game(system)
    for kind in stock.kinds:
        found = read_list(stock, write_list(stock, "csv", [kind], blank=True))
        assert found.entries
        assert all(stock.catalogue.entries[key] == entry for key, entry in found.entries.items())


def test_text_that_starts_like_a_formula_stays_text():
    rules = holding("sr3", replace(game("sr3").catalogue.entries["style.boxing"], name="=1+1", summary="@x"))
    row = list(csv.reader(io.StringIO(write_list(rules, "csv").decode("utf-8-sig"))))[1]
    assert {"'=1+1", "'@x", "'2/3/5"} <= set(row)
    cell = openpyxl.load_workbook(io.BytesIO(write_list(rules, "xlsx")))["Styles"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_players_export_is_sound_and_holds_no_secret(system):
    stock = game(system)
    listed = list(stock.catalogue)
    for secret in random.Random(1).sample(listed, 6):
        whole = stock.catalogue.with_entries([replace(secret, name="Zyzzyva", availability="secret")])
        data = write_list(type(stock)(whole.seen_with(()), stock.options), "toml")
        assert not any(word in data.decode() for word in ("Zyzzyva", f'"{secret.key}"', "something secret"))
        reading = read_list(holding(system), data)
        assert reading.remarks.faults == []
        assert check_list(holding(system, *reading.entries.values())) == {}


def test_another_campaigns_toml_is_matched_by_name_and_lets_no_secret_out():
    low, comet = (entries("d6", D6_TABLE)[name] for name in ("Low Heel", "Comet Heel"))
    theirs = write_list(game("d6", low, comet), "toml")
    ours = replace(low, key="technique.mine", availability="secret")
    found = entries("d6", theirs, ours)
    assert (found["Low Heel"], found["Comet Heel"].prerequisites[0]) == (ours, "technique.mine")


LIBRARY = json.dumps(
    {
        "version": 4,
        "rows": [
            {"type": "technique", "name": "Kicking", "difficulty": "h", "default": {"name": "Karate", "modifier": -3}}
        ],
    }
)


def test_a_gcs_library_keeps_a_secret_and_changes_nothing_the_second_time():
    kicking = replace(game("gurps").catalogue.entries["technique.kicking"], availability="secret")
    first = entries("gurps", LIBRARY, kicking)
    assert (first["Kicking"].key, first["Kicking"].availability) == (kicking.key, "secret")
    assert entries("gurps", LIBRARY, *first.values()) == first


SPLINTERS = [
    *"\n\"',;:()/-+x0\ufffd\t\x00²{[=",
    "Attack (",
    "(x2/2/2)",
    " - ",
    "Weapons:",
    "9" * 30,
    "minimum ",
    "+1 die",
]
damage = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SPLINTERS) | st.text(max_size=4)), max_size=8
)


def mangled(text, cuts):
    for place, length, insert in cuts:
        at = int(place * len(text))
        text = text[:at] + insert + text[at + length :]
    return text


@cache
def small(system, suffix):
    stock = game(system)
    return write_list(stock, suffix, [kind for kind in stock.kinds if kind.role != "other"], blank=True).decode()


SOURCES = {
    "notation": ("sr3", lambda: TIDY),
    "GCS": ("gurps", lambda: LIBRARY),
    "TOML": ("d6", cache(lambda: write_list(holding("d6", *entries("d6", D6_TABLE).values()), "toml").decode())),
    **{f"{system} CSV": (system, lambda system=system: small(system, "csv")) for system in SYSTEMS},
}


@pytest.mark.parametrize("source", SOURCES)
@seeded
@given(cuts=damage)
def test_a_mangled_list_ends_in_a_sound_reading_or_a_clear_error(source, cuts):
    system, text = SOURCES[source]
    with suppress(RulesError):
        reading = read(system, mangled(text(), cuts))
        assert check_list(game(system, *reading.entries.values()), reading.entries) == {}
        json.dumps(preview_json(game(system), reading))


@pytest.mark.parametrize("system", SYSTEMS)
@seeded
@given(cuts=damage)
def test_a_mangled_stat_line_ends_in_a_sheet_or_a_clear_error(system, cuts):
    rules = stock_game(system)
    with suppress(RulesError):
        assert rules.sheet(rules.read_line(mangled(rules.example, cuts))[1]).values


def test_a_damaged_workbook_ends_in_a_reading_or_a_clear_error():
    stock, chance = game("jade"), random.Random(5)
    data = write_list(stock, "xlsx")
    for _ in range(30):
        at = chance.randrange(len(data))
        with suppress(RulesError):
            assert read_list(stock, data[:at] + chance.randbytes(3) + data[at + 3 :]).entries
