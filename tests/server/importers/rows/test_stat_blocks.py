import textwrap

import pytest

from tests.server.importers.samples import arms, read, refusal, sheet_of

STYLES = {
    "colon": "Reavers (3): AC 6; MV 9”; HD 1; hp 5, 6, 2; THAC0 19; #AT 1; D 1-8 or by weapon type",
    "brackets": '3 Reavers (AC 6; MV 9"; HD 1; hp 5, 6, 2; #AT 1; D 1-8; XP 15, 16, 12)',
    "second edition": "Reavers (3): Int low; AL CE; AC 6; MV 9; HD 1; hp 5, 6, 2; THACO 19; #AT 1; Dmg 1d8; SZ M.",
    "commas": "Reavers (3): AC 6, Mv 90ft, HD 1, hp 5, 6 and 2, #AT 1, dam 1d8 slashing, SA none, Size M, AL N.",
    "any order": '3 Reavers [Vanguard]. AL LE; MV 9"; hp 5,6,2; AC 6; HD 1; #AT 1; Dmg 1-8; they flee from fire',
    "spaces": "Reavers x3 AC 6 MV 9 HD 1 hp 5, 6, 2 #AT 1 D 1-8",
    "basic": "**Reavers** ×3: AC 6 [13], HD 1* (5, 6, 2hp), Att 1 × weapon (1d8), THAC0 19 [0], MV 90\u2032 (30\u2032)",
    "a sentence": "4. The hall is cold. Three reavers wait by the door (AC 6; MV 9; 1 HD; hp 5, 6, 2; #AT 1; D 1-8).",
    "markdown": "### Reavers (3)\n- **AC:** 6\n- **Move:** 9\n- **HD:** 1\n- **HP:** 5, 6, 2\n- **Damage:** 1-8\n",
    "dashes for colons": "Reavers (3): AC-6; MV-9; HD-1; HP-5, 6, 2; #AT-1; D-1-8",
    "dashes between": "Reavers (x3) - HD: 1 - AC: 6 - MV: 9 - HP: 5/6/2 - Dmg: 1d8",
    "bullets": "3 Reavers • AC 6 • MV 9 • HD 1 • hp 5, 6, 2 • Dmg 1d8 • ML 8",
    "strokes": "3 Reavers / AC 6 / MV 9 / HD 1 / hp 5, 6, 2 / Dmg 1d8 / ML 8",
    "bars, and hit points after": (
        "REAVER [AC: 6 | HD: 1 | MV: 9 | DMG: 1d8 | #APP: 1-6 (1-10) | NOTES: Shy. ]\n"
        "-- There are 3 in this area [HIT POINTS: 5, 6, 2]"
    ),
    "a form": "Reavers\nRace: Human\nNumber: 3\nAC: 6\nMove: 9\nHD: 1\nHP: 5, 6, 2\nDamage: 1d8",
    "saved by a spreadsheet": '"Reavers (3): AC 6; MV 9""; HD 1; hp 5, 6, 2; D 1-8"\n',
    "other labels": "3 Reavers: AC 6, MV 9, HD 1, hp 5, 6, 2, Dmg 1d8, Spd 5, Init +2, to hit 14",
}
PAGE = """FEN STALKER

CLIMATE/TERRAIN: Marsh
NO. APPEARING: 2-8
ARMOR CLASS: –3
MOVEMENT: 15
HIT DICE: 5+2
THAC0: 15
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 1-3/1-3/2-12
SPECIAL ATTACKS: Hug, for 2-16 damage
SIZE: L (8' tall)
MORALE: Steady (11-12)
XP VALUE: 420

It waits under the water. Its young are AC 7, and are harmless.
"""


def figures(text):
    return [
        (each.name, *(each.sheet[key] for key in ("ac", "hp", "thac0", "move"))) for each in read(text, "adnd").fighters
    ]


@pytest.mark.parametrize("text", STYLES.values(), ids=STYLES)
def test_every_style_gives_one_fighter_for_each_creature(text):
    assert figures(text) == [("Reaver 1", 6, 5, 19, 9), ("Reaver 2", 6, 6, 19, 9), ("Reaver 3", 6, 2, 19, 9)]
    assert [[each.split()[-1] for each in arms(fighter.sheet)] for fighter in read(text, "adnd").fighters] == [
        ["1d8"]
    ] * 3


@pytest.mark.parametrize("style", ["colon", "brackets", "second edition", "commas", "any order", "a sentence"])
def test_a_line_may_wrap_at_any_space(style):
    text = STYLES[style]
    whole = [(each.name, each.sheet) for each in read(text, "adnd").fighters]
    for place in (place for place, letter in enumerate(text) if letter == " "):
        wrapped = f"{text[:place]}\n{text[place + 1 :]}"
        assert [(each.name, each.sheet) for each in read(wrapped, "adnd").fighters] == whole, wrapped


def test_a_column_of_any_width_reads_the_same():
    blocks = [
        STYLES["colon"],
        "Giant Cave Newts (2): AC 5; HD 2+1; hp 14, 12; #AT 3; Dmg 1-2/1-2/1-6; SA tail for 1-4 damage; ML elite (14).",
        "Bandits (2): AC 7; HD 1; hp 4, 5; #AT 1; D long sword 1-8/1-12",
        "2 Mire hulks (AC 5; MV 9”; HD 4+1; hp 20 each; #AT 1; D 1-10; XP 190)",
    ]
    whole = [(each.name, each.sheet) for each in read("\n".join(blocks), "adnd").fighters]
    assert len(whole) == 3 + 2 + 2 + 2
    for width in range(20, 80):
        text = "\n".join(textwrap.fill(block, width) for block in blocks)
        assert [(each.name, each.sheet) for each in read(text, "adnd").fighters] == whole, text


def test_each_and_a_missing_thac0():
    text = "2 Mire hulks (AC 5; MV 9”; HD 4+1; hp 20 each; #AT 1; D 1-10; XP 190)"
    assert figures(text) == [("Mire hulk 1", 5, 20, 17, 9), ("Mire hulk 2", 5, 20, 17, 9)]
    assert arms(read(text, "adnd").fighters[1].sheet) == ["attack 1d10"]


@pytest.mark.parametrize("text", [PAGE, PAGE.replace(": ", ":\n"), PAGE.replace(": ", ":\t"), PAGE.replace(": ", "\t")])
def test_a_monster_books_page(text):
    assert figures(text) == [("Fen stalker", -3, int(5 * 4.5) + 2, 15, 15)]
    sheet = sheet_of(text)
    assert arms(sheet) == ["attack 1d3", "attack 1d3", "attack 2d6"]
    assert (sheet["size"], sheet["morale"], sheet["attacks"]) == ("large", 11, None)


def test_kindred_creatures_side_by_side():
    text = "\tLesser\tGreater\nArmor Class:\t6\t4\nHit Dice:\t1-1\t3\nDamage/Attack:\t1-4\t2-8\n"
    assert figures(text) == [("Lesser", 6, 3, 20, 12), ("Greater", 4, 13, 17, 12)]


def test_several_among_prose():
    text = f"""12. GUARD ROOM. The door is stuck, and a trap does 1-6 damage. Two wolves (AC 7; HD 2+2; hp 11,
9; #AT 1; D
2-5) doze here, watched by an ogre (AC 5; HD 4+1; hp 21; #AT 1; D 1-10). Later come 2 more wolves (hp 4, 5).

| d6 | Monster |
|---|---|
| 1 | Bats |

{PAGE}
Men-at-arms (2): AC 7; F1; hp 4 each; #AT 1; D spear. Their captain: AC 4; F3; hp 19; #AT 1; D mace.
Wolves (2): AC 7; HD 2+2; hp 8, 7; #AT 1; D 2-5
"""
    found = read(text, "adnd")
    assert [(each.name, each.sheet["hp"]) for each in found.fighters] == [
        *(("Wolf 1", 11), ("Wolf 2", 9), ("Ogre", 21), ("Fen stalker", 24)),
        *(("Man-at-arms 1", 4), ("Man-at-arms 2", 4), ("Captain", 19), ("Wolf 3", 8), ("Wolf 4", 7)),
    ]
    assert found.fighters[6].sheet["level"] == 3
    assert found.leaves == ("1 creature with too few figures: “More wolves hp 4, 5”",)


@pytest.mark.parametrize(
    ("text", "name", "character_class", "level"),
    [
        ("Odo: AC 10; MU 3; hp 9; D dagger", "Odo", "wizard", 3),
        ("Odo Flint, 2nd-level halfling thief: AC 8; hp 9; D dagger", "Odo Flint", "rogue", 2),
        ("Odo: AC 8; Level 3 cleric; hp 9; D mace", "Odo", "priest", 3),
        ("Odo (F/T 4/5): AC 8; hp 9; D dagger", "Odo", "warrior/rogue", "4/5"),
        ("Odo the Grey\n7th Level Cleric\nArmor Class 4   Hit Points 9", "Odo the Grey", "priest", 7),
    ],
)
def test_a_character_has_a_class_and_level(text, name, character_class, level):
    (fighter,) = read(text, "adnd").fighters
    assert (fighter.name, fighter.sheet["class"], fighter.sheet["level"]) == (name, character_class, level)


def test_one_sentence_may_hold_two_blocks():
    found = read("7. Barracks: 2 gnolls (AC 5; HD 2) and their sergeant (AC 4; HD 3) sleep here.", "adnd")
    assert [each.name for each in found.fighters] == ["Gnoll 1", "Gnoll 2", "Sergeant"]


def test_a_d_among_ability_scores_is_dexterity():
    sheet = sheet_of("Odo: AC 8; T2; hp 9; Dmg 1d6; S10, I10, W9, D14, Cn14, Ch11")
    assert (sheet["dex"], arms(sheet)) == (14, ["weapon 1d6"])


@pytest.mark.parametrize(
    ("text", "points", "remark"),
    [
        ("Imps (4): AC 6; HD 1; hp 2, 3x5", [2, 5, 5, 5], None),
        ("Imps (4): AC 6; HD 1; hp 2, 5 (x3)", [2, 5, 5, 5], None),
        ("Imps: AC 6; HD 1; hp 2, 3", [2, 3], None),
        ("Imp: AC 6; HD 3; hp 1 4", [1, 4], "“1 4” are read as 1, 4"),
        ("Imps (3): AC 6; HD 1; hp 2, 3", [2, 3, 2], "the list is used again"),
        ("Imps (2): AC 6; HD 2", [9, 9], "the mean of the hit dice"),
        ("Imps (2-8): AC 6; HD 1; hp 3", [3], "Their number is rolled"),
        ("Imps: AC 6; HD 1; hp 3 each", [3], "does not say how many"),
        ("Imp: HD 1; hp 3", [3], "No armour class is given"),
        ("Imp: AC 6; HD 1; hp 3; hp 9 when angry", [3], "a second hp"),
    ],
)
def test_hit_points_for_a_group_and_what_had_to_be_guessed(text, points, remark):
    found = read(f"{text}; #AT 1; D 1-4", "adnd")
    assert [each.sheet["hp"] for each in found.fighters] == points
    assert any(remark in each for each in found.warnings) if remark else found.warnings == ()


def test_the_printed_text_is_kept_in_the_notes_as_text():
    (fighter,) = read("Adder: AC 6, HD 2, #AT 1, dam 1 piercing, SA poison <script>", "adnd").fighters
    assert (arms(fighter.sheet), fighter.notes) == (
        ["attack 1"],
        "AC 6, HD 2, #AT 1, dam 1 piercing, SA poison <script>",
    )


def test_a_roster_whose_notes_quote_a_stat_block_is_still_a_roster():
    assert [each.name for each in read('Name,Notes\nAda,"Her dog: AC 7; HD 1; hp 4"\n', "adnd").fighters] == ["Ada"]


@pytest.mark.parametrize(
    ("text", "rules", "words"),
    [
        ("The door has AC 5, and a lock.", "adnd", "no stat block"),
        (STYLES["colon"], "t2k", "for the rules “adnd”"),
        ("\nImp: AC 14; HD 1", "adnd", "Line 2, figure “AC”: 14 is not from -10 to 10"),
        ("Imp: AC 4; HD 1; D ld8", "adnd", "“ld8” is not damage"),
        ("Imps (900): AC 4; HD 1", "adnd", "from 1 to 500"),
        ("Imps (400): AC 4; HD 1\n" * 3, "adnd", "at most 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause(text, rules, words):
    assert words in refusal(text, rules).message


def test_kindred_creatures_with_only_spaces_between_them_as_a_pdf_gives_them():
    text = """Newts
Marsh Cave Fire
FREQUENCY: Very rare Common Rare
ARMOR CLASS: 7 5 (3) -1
MOVEMENT: 6, Sw 12 9 15, Fl 18 (C)
HIT DICE: 1+1 2 4
DAMAGE/ATTACK: 1-4 1-3/1-3 2-8 or 1-6
MORALE: Steady (11) Steady (12) Elite (14)
"""
    assert figures(text) == [("Marsh", 7, 5, 19, 6), ("Cave", 5, 9, 19, 9), ("Fire", -1, 18, 17, 15)]
    _, cave, fire = (each.sheet for each in read(text, "adnd").fighters)
    assert (arms(cave), fire["morale"]) == (["attack 1d3", "attack 1d3"], 14)


def test_damage_that_cannot_be_shared_out_between_kindred_creatures_is_not_guessed():
    found = read("Lesser Greater\nARMOR CLASS: 7 5\nHIT DICE: 1 2\nDAMAGE/ATTACK: 1-4 and poison 2-8\n", "adnd")
    assert [(arms(each.sheet), "1-4 and poison 2-8" in each.notes) for each in found.fighters] == [([], True)] * 2
    assert any("No weapon or damage is given" in each for each in found.warnings)


def test_a_page_number_in_the_middle_of_a_block_is_no_figure():
    text = "Imps (3): AC 6; HD 1; hp 5, 6,\n\n14\n\n2; #AT 1; D 1-4"
    assert [each.sheet["hp"] for each in read(text, "adnd").fighters] == [5, 6, 2]


@pytest.mark.parametrize("figure", ["hp l2", "THAC0 l7", "THAC0 I5", "AC lO", "AC O"])
def test_a_letter_that_a_scan_has_put_for_a_digit_is_a_fault(figure):
    assert f"“{figure.split()[1]}”" in refusal(f"Imp: HD 2; {figure}; #AT 1; D 1-4", "adnd").message


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("A guard armed with a pike (AC 5; HD 1; D by weapon) waits.", ["pike 1d6 1d12"]),
        ("A guard (AC 5; HD 1; D by weapon type), armed with a flail and shield, waits.", ["flail 1d6+1 2d4"]),
        ("Two guards (AC 5; HD 1). They carry pikes and sabres.", ["pike 1d6 1d12", "sabre 1d6+1 1d8+1"]),
        ("A guard (AC 5; HD 1; D 1-10) armed with a pike waits.", ["attack 1d10"]),
        ("A guard (AC 5; HD 1; D by weapon) waits. The statue is armed with a pike.", ["weapon 1d6"]),
        ("Boys armed with pikes follow a guard (AC 5; HD 1; D by weapon).", ["weapon 1d6"]),
    ],
)
def test_damage_by_weapon_is_that_of_a_weapon_which_the_prose_gives_them(text, weapons):
    assert arms(read(text, "adnd").fighters[0].sheet) == weapons


def test_a_sentence_that_goes_on_after_one_block_names_the_next_at_its_end():
    found = read("Two gnolls (AC 5; HD 2) armed with pikes sit here with their leader (AC 4; HD 3).", "adnd")
    assert [each.name for each in found.fighters] == ["Gnoll 1", "Gnoll 2", "Leader"]


@pytest.mark.parametrize("damage", ["1-3 x 2/1-6", "1-3x2/1-6", "1d3 × 2/1d6", "2 x 1-3/1-6", "1-3 (x2)/1-6"])
def test_a_multiplier_repeats_the_whole_figure(damage):
    assert arms(sheet_of(f"Ape: AC 6; HD 4; #AT 3; D {damage}")) == ["attack 1d3", "attack 1d3", "attack 1d6"]


def test_regeneration_is_read_only_if_it_is_by_the_round():
    assert sheet_of("Hulk: AC 4; HD 6; D 1-8; SD regenerates 2 hp per round")["regeneration"] == 2
    assert sheet_of("Hulk: AC 4; HD 6; D 1-8; SD regenerates 2 hp per turn")["regeneration"] is None


def test_a_bow_keeps_its_own_rate_beside_a_sword_and_darts_are_thrown():
    found = read("Scout: AC 7 (leather, shield); F1; hp 6; #AT 1 or 2; Dmg 1d8 (sword) or 1d6 (short bow)", "adnd")
    sheet = found.fighters[0].sheet
    assert (sheet["ac"], sheet["attacks"], sheet["weapons"][1]["rate"], found.warnings) == (7, None, 2, ())
    assert sheet_of("Odo: AC 9; MU 2; hp 5; Dmg 1d3 (darts)")["weapons"][0]["kind"] == "thrown"


@pytest.mark.parametrize(
    ("attacks", "weapons", "rate", "remark"),
    [
        ("#AT 1 at +2; D 1-8", ["attack 1d8"], 1, "“+2 to hit”"),
        ("#AT 2; D 2-16, 3-18, or 4-24", ["attack 2d8"], 2, "the first is used"),
        ("#AT 2/1; D 1-6 (arrows)", ["arrows 1d6"], 2, ""),
    ],
)
def test_what_is_printed_beside_the_attacks_makes_no_weapon(attacks, weapons, rate, remark):
    found = read(f"It: AC 6; HD 2; hp 9; {attacks}", "adnd")
    sheet = found.fighters[0].sheet
    assert (arms(sheet), sheet["attacks"]) == (weapons, rate)
    assert remark in " ".join(found.warnings)


@pytest.mark.parametrize(
    "spells",
    [
        "; Spells: sleep, magic missile (x2), light, fireball; XP 650",
        ". Spells: 1st—sleep, magic\nmissile, magic missile, light; 3rd—fireball. She hates the web, and haste.",
        "\n\nSpells (4/2/1):\nFirst level: Sleep, Magic Missile ×2, Light\nThird level: Fireball\n\nWeb is a cat.",
    ],
)
def test_spells_that_the_stock_can_play_become_powers_at_the_casters_level(spells):
    found = read(f"Una: AC 8; MU 7; hp 16; #AT 1; D dagger{spells}", "adnd")
    assert [(each["name"], each["uses"], each.get("damage")) for each in found.fighters[0].sheet["powers"]] == [
        ("Sleep", 1, None),
        ("Magic missile", 2, "4D4+4"),
        ("Fireball", 1, "7D6"),
    ]
    assert found.warnings[-1] == "“Una”: Spells that are left to the GM: “light”."


def test_the_next_creatures_spells_are_not_taken():
    found = read("Imp: AC 8; HD 1; D 1-4\nUna: AC 8; MU 1; hp 3; Spells: sleep\nRat: AC 7; HD 1; D 1-2", "adnd")
    assert [[power["name"] for power in each.sheet["powers"]] for each in found.fighters] == [[], ["Sleep"], []]


def test_a_name_does_not_run_on_from_the_paragraph_before():
    text = "The stair goes down a long way into the dark. See Map Two\n\nUna: AC 8; MU 1; hp 3"
    assert [each.name for each in read(text, "adnd").fighters] == ["Una"]


def test_blocks_with_bars_between_their_items_stay_apart():
    text = "Imp | AC: 6 | hp: 5 | THAC0: 19\nWight | AC: 5 | hp: 20 | THAC0: 15\n"
    assert figures(text) == [("Imp", 6, 5, 19, 12), ("Wight", 5, 20, 15, 12)]


def test_a_page_whose_labels_all_come_before_its_values():
    title, table, _ = PAGE.split("\n\n")
    labels, values = zip(*(line.split(": ") for line in table.split("\n")), strict=True)
    stacked = "\n".join([title, *(f"{label}:" for label in labels), *values])
    assert sheet_of(stacked) == sheet_of(PAGE)
    assert "no stat block" in refusal(stacked.replace("\nMarsh", "\nMarsh and\nswamp\nforest"), "adnd").message


@pytest.mark.parametrize(
    ("damage", "weapons"),
    [
        ("Trident or club +1 to damage due to strength of 17", ["Trident 1d6+1 3d4", "club 1d6 1d3"]),
        ("1-6, +1 to hit with bows", ["attack 1d6"]),
        ("claw: 1-4 / bite: 1-8", ["claw 1d4", "bite 1d8"]),
        ("2-8 +2 for strength", ["attack 2d4+2"]),
        ("1-8 or by weapon type (1-6 by club or 1-4 by dirk)", ["weapon 1d8", "club 1d6", "dirk 1d4"]),
    ],
)
def test_words_about_the_damage_are_not_read_as_damage_or_magic(damage, weapons):
    sheet = sheet_of(f"Reaver (AC 6; HD 1; #AT 1; D {damage}; XP 20)")
    assert (arms(sheet), any(each["magic"] for each in sheet["weapons"])) == (weapons, False)


def test_a_priest_of_a_god():
    sheet = sheet_of("Vashti (LE hm P9 of Dusk): AC 2; hp 52; THAC0 16; Dmg 1d6")
    assert (sheet["class"], sheet["level"]) == ("priest", 9)


@pytest.mark.parametrize(
    ("block", "remark"),
    [
        ("Imp: AC 6; hp 5; THAC0 16", "it saves as a warrior of level 1"),
        ("Imp: AC 6; HD 1; to hit 16", "not called THAC0"),
        ("Imps: No. Enc.: 6; AC 6; HD 1", "6 are said to appear"),
        ("Imp\nArmor Class 8\nHit Points 22 (3d8 + 9)\nSpeed 20 ft.", "a later edition"),
    ],
)
def test_what_is_not_used_is_said(block, remark):
    assert remark in " ".join(read(block, "adnd").warnings)


def test_the_one_who_comes_in_for_a_rolled_number_has_a_singular_name():
    assert [each.name for each in read("Bats (2d6): AC 8; HD 1/4; D 1", "adnd").fighters] == ["Bat"]


@pytest.mark.parametrize("above", ["Room No: 12", "Encounter #: 12", "No: 12", "Encounter 12"])
def test_the_number_of_a_room_is_not_that_of_its_creatures(above):
    assert figures(f"{above}\nOgre (AC 5; HD 4+1; D 1-10)") == [("Ogre", 5, 19, 17, 12)]


def test_blocks_in_square_brackets():
    text = "An ogre [AC 5 [14]; HD 4+1; D 1-10] and an imp [AC 2; HD 2; D 1-4]"
    assert figures(text) == [("Ogre", 5, 19, 17, 12), ("Imp", 2, 9, 19, 12)]
