import pytest
from msgspec.structs import replace

from campaigns.errors import RefusedError
from characters.operations import drafting
from tests.table import balance, book, set_table

AIKIDO = "style.aikido"


def draft(table, line=""):
    return drafting.create(table.campaign, table.player, "Jane", table.game.read_line(line)[1], player=table.player)


def left(character):
    return book(character).terms().funds


def test_budgets_are_repriced_whole_when_an_attribute_moves(table):
    jane = draft(table, "Quickness 4, Aikido 6")
    assert left(jane)["skill points"] == 40 - 16
    drafting.adjust(jane, table.player, "attribute.quickness", 4, 5)
    assert left(jane)["skill points"] == 40 - 14


def test_a_draft_cannot_step_past_the_creation_limit_or_skip_a_rank(table):
    jane = draft(table, "Quickness 6, Aikido 6")
    for item, start, end in ((AIKIDO, 6, 7), ("attribute.body", 3, 6), ("attribute.body", 3, 0)):
        with pytest.raises(RefusedError):
            drafting.adjust(jane, table.player, item, start, end)


def test_nothing_is_in_the_books_until_the_gm_approves(table):
    jane = drafting.submit(draft(table, "Aikido 2"), table.player)
    assert not jane.purchases.exists()
    with pytest.raises(RefusedError, match="submitted"):
        drafting.adjust(jane, table.player, AIKIDO, 2, 3)
    drafting.admit(jane, table.gm, jane.version)
    assert jane.purchases.get(item=AIKIDO).wording == "Aikido 2"


def test_the_gm_never_approves_a_build_changed_behind_their_back(table):
    seen = drafting.submit(draft(table), table.player)
    drafting.send_back(seen, table.player)
    drafting.adjust(seen, table.player, AIKIDO, 0, 1)
    drafting.submit(seen, table.player)
    with pytest.raises(RefusedError, match="changed since you looked"):
        drafting.admit(seen, table.gm, seen.version)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("Quickness 6, Aikido 6", "active"),
        ("Karate Shotokan 2, Attack dice (Karate Shotokan) 2", "submitted"),
        ("Aikido 15", "submitted"),
        ("Judo 1", "submitted"),
    ],
    ids=["legal", "illegal", "past the budgets", "ask first"],
)
def test_only_a_plainly_legal_character_is_approved_automatically(db, line, status):
    table = set_table(auto_approve=True)
    table.edit(replace(table.game.catalogue.entries["style.judo"], availability="ask"))
    assert drafting.submit(draft(table, line), table.player).status == status


def test_unspent_creation_points_come_into_play(db):
    assert balance(set_table("gurps").enter("DX 12, Karate 12")) == 150 - 40 - 4


def test_a_fixed_trait_is_the_gms_to_change(table, jane):
    with pytest.raises(RefusedError, match="Only the GM"):
        drafting.set_traits(jane, table.player, {"metatype": "troll"})
    drafting.set_traits(jane, table.gm, {"metatype": "elf"}, by_gm=True)
    assert jane.ledger.last().text == "Metatype changed to Elf"


def test_chips_are_slotted_within_the_wires(db):
    table = set_table("sr2")
    adam = table.enter("Skillwires 3, Skillsoft (Judo) 2, Spare skillsoft (Karate) 2")
    with pytest.raises(RefusedError, match="3"):
        drafting.set_traits(adam, table.player, {"chip.rating-2/style.karate": "yes"})


def test_an_untrained_character_slots_3_then_4_then_ejects(db):
    table = set_table("sr2")
    adam = table.enter("Skillwires 4, Spare skillsoft (Unarmed Combat) 3", nuyen=20_000)
    three, four = (f"chip.rating-{rating}/skill.unarmed-combat" for rating in (3, 4))
    table.buy(adam, four)

    def chipped(**slots):
        drafting.set_traits(adam, table.player, slots)
        return {move.name for move in table.game.sheet(book(adam).build).moves if "skillsoft" in (move.under or "")}

    assert chipped(**{three: "yes"}) & {"Punch", "Head-butt"} == {"Punch"}
    assert "Head-butt" in chipped(**{three: "", four: "yes"})
    assert chipped(**{four: ""}) == set()


def test_notes_saved_meanwhile_are_shown_and_not_overwritten(table, jane):
    drafting.describe(jane, table.gm, "Jane", "Owes the yakuza", "")
    with pytest.raises(RefusedError, match="Owes the yakuza"):
        drafting.describe(jane, table.player, "Jane", "Likes tea", "")
