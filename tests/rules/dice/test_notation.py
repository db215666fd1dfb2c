"""What each spelling means, and which are refused."""

import pytest

from rules import Chance
from rules.dice import DiceError, name_for_saving, parse
from tests.rules.dice.throwing import thrown

# The least, the most and the mean of one repeat, worked out by enumeration or in closed form.
MEANINGS = [
    ("d20", 1, 20, 10.5),
    ("2d6", 2, 12, 7),
    ("2d6+1d8+3", 6, 23, 14.5),
    ("1d20-1d4", -3, 19, 8),
    ("d%", 1, 100, 50.5),
    ("d66", 1, 66, 33.5),
    ("1d1", 1, 1, 1),
    ("100d6", 100, 600, 350),
    ("1000d1000", 1000, 1000000, 500500),
    ("4dF", -4, 4, 0),
    ("1d6+2*3", 7, 12, 9.5),
    ("2*1d6", 2, 12, 7),
    ("1d6/2", 0.5, 3, 1.75),
    ("floor(3d6/2)", 1, 9, 5),
    ("(1d4-3)//2", -1, 0, -0.5),
    ("4d6kh3", 3, 18, 12.244598765432),
    ("4d6k3", 3, 18, 12.244598765432),
    ("4d6d1", 3, 18, 12.244598765432),
    ("4D6KH3", 3, 18, 12.244598765432),
    ("4d6 k3", 3, 18, 12.244598765432),
    ("2d20kh", 1, 20, 13.825),
    ("2d20kl1", 1, 20, 7.175),
    ("5 + 2d20kh1", 6, 25, 18.825),
    ("4d6dl1dh1", 2, 12, 7),
    ("d20 DIS", 1, 20, 7.175),
    ("adv", 1, 20, 13.825),
    ("1d20r1", 1, 20, 10.975),
    ("1d6rr1", 2, 6, 4),
    ("4d6rr1kh3", 6, 18, 13.4336),
    ("8d6mi2", 16, 48, 29.333333333333),
    ("3d6!", 3, None, 12.6),
    ("3d6x", 3, None, 12.6),
    ("3d6e6", 3, None, 12.6),
    ("1d10!>=9", 1, None, 6.875),
    ("2d6!+1d4!", 3, None, 11.733333333333),
    ("2d6!!kh1", 1, None, 5.8),
    ("2d6xo", 2, 24, 8.166666666667),
    ("3d6! fire", 3, None, 12.6),
    ("10d10>7", 0, 10, 3),
    ("5d6=6", 0, 5, 0.833333333333),
    ("5d10>=8f1", -5, 5, 1),
    ("5d10!cs>=8", 0, None, 1.666666666667),
    ("(2d6)>=7", 0, 1, 0.583333333333),
    ("6x 4d6kh3", 3, 18, 12.244598765432),
    ("6 4d6 k3", 3, 18, 12.244598765432),
    ("1d20+5 attack the orc", 6, 25, 15.5),
    ("2d6 ! Fire damage", 2, 12, 7),
    ("1d20 dex save", 1, 20, 10.5),
    ("d6 @everyone 🎲", 1, 6, 3.5),
    ("2d6[fire] + 1d4[cold]", 3, 16, 9.5),
    ("1d20−2", -1, 18, 8.5),
    ("1d20 – 2", -1, 18, 8.5),
    ("2d6×10", 20, 120, 70),
    ("２ｄ６＋１", 3, 13, 8),
    ("1d8\u00a0+\u00a03", 4, 11, 7.5),
    ("6d6≥5", 0, 6, 2),
    ("3D8", 3, 24, 13.5),
    ("1d12 -3", -2, 9, 3.5),
    ("4df+2", -2, 6, 2),
    ("2d20kh1 + 4", 5, 24, 17.825),
    ("d20+3 adv # stealth", 4, 23, 16.825),
    ("adv+5", 6, 25, 18.825),
    ("dis d20-1", 0, 19, 6.175),
    ("1d20+5>=15", 0, 1, 0.55),
    ("10d10 t7 f1", -10, 10, 3),
    ("4d6ph1pl1", 2, 12, 7),
    ("1d6max5", 1, 5, 20 / 6),
    ("ceil(1d6/2)", 1, 3, 2),
    ("1d6*1.5", 1.5, 9, 5.25),
    ("(3d6>=5)+2", 2, 5, 3),
    ("10-1d6!", None, 9, 5.8),
    ("4dF!", -4, None, 0),
    ("1d6!!max10", 1, 10, 4),
    ("2d{1,1,4}", 2, 8, 4),
    ("3d{hit,hit,miss,flag}=hit", 0, 3, 1.5),
    ("{2d6,1d12}kh1", 2, 12, 1223 / 144),
    ("max(d8,d6)", 1, 8, 251 / 48),
    ("min(d20,d12)+1", 2, 13, 757 / 120),
    ("(2+3)d6", 5, 30, 17.5),
    ("(1d4)d6", 1, 24, 8.75),
    ("3W6", 3, 18, 10.5),
    ("[[1d20+5]]", 6, 25, 15.5),
    ("[[d4+1]]*2", 4, 10, 7),
    ("/r 2d6+1", 3, 13, 8),
    ("!roll d20", 1, 20, 10.5),
    ("4d6 drop lowest", 3, 18, 12.244598765432),
    ("4d6 strength best 3", 3, 18, 12.244598765432),
    ("2d20+5 take the highest", 6, 25, 18.825),
    ("3d6 + 1d6 ie", 4, None, 14.7),
    ("5d10 f1 t7", -5, 5, 1.5),
    ("5d10!>=9>=8", 0, None, 1.875),
    ("6d10r1>=8", 0, 6, 1.98),
    ("4d6kh3>=18", 0, 1, 21 / 1296),
    ("1d8+3 piercing + 2d6 sneak", 6, 23, 14.5),
    ("d20+5 stealth adv", 6, 25, 18.825),
]


@pytest.mark.parametrize(("text", "least", "most", "mean"), MEANINGS)
def test_a_spelling_has_its_range_and_mean(text, least, most, mean):
    dice = parse(text)
    odds = dice.odds()
    assert (odds.minimum, odds.maximum) == (least, most)
    assert odds.mean == pytest.approx(mean, abs=1e-9)
    for total in dice.roll(Chance(b"seed")).totals:
        assert least is None or total >= least
        assert most is None or total <= most


@pytest.mark.parametrize("text", ["6x 4d6kh3", "6 4d6 k3", "6X4d6k3"])
def test_a_repeat_is_separate_rolls(text):
    totals = parse(text).roll(Chance(b"seed")).totals
    assert len(totals) == 6
    assert len(set(totals)) > 1


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("3d6! fire", "fire"),
        ("1d20+5 attack the orc", "attack the orc"),
        ("2d6 ! Fire damage", "Fire damage"),
        ("1d20 dex save", "dex save"),
        ("d6 @everyone 🎲", "@everyone 🎲"),
        ("d20 #+2 if 1d6 hits", "+2 if 1d6 hits"),
        ("d20 vs DC 15", "vs DC 15"),
        ("d20 keep watch", "keep watch"),
        ("d20 disarm", "disarm"),
        ("d20, Stealth", "Stealth"),
        ("d20 <@123>", "<@123>"),
        ("3d6*10 coins", "coins"),
        ("d20.", ""),
        ("2d6 drop kick", "drop kick"),
        ("2d6 take high ground", "take high ground"),
        ("2d6 best 2 of 3", "best 2 of 3"),
        ("d20 hit; then run", "hit; then run"),
        ("d20 # first; 2d6 later", "first; 2d6 later"),
        ("d20 stealth adv", "stealth"),
    ],
)
def test_trailing_words_are_a_comment(text, comment):
    assert parse(text).comment == comment


@pytest.mark.parametrize(
    ("text", "cause", "spelling"),
    [
        ("", "Nothing to roll", "d20+5"),
        ("attack the orc", "No dice found", "d20+5"),
        ("2+2", "No dice found", "d20+5"),
        ("2d", "sides is missing", "2d6"),
        ("1d0", "at least one side", "1d6"),
        ("1d6/0", "divides by zero", "d20+5"),
        ("1d6/(1d4-2)", "could divide by zero", "d20+5"),
        ("1d1!", "never end", "d20+5"),
        ("1d1e1", "never end", "d20+5"),
        ("1d6!>0", "never end", "1d6!"),
        ("1d6rr<7", "never end", "1d6rr1"),
        ("1d6!7", "No face of a d6 is 7", "1d6!"),
        ("4d6kh5", "keep 5 of 4", "4d6kh3"),
        ("4d6dl2dh2", "drop 2 of 2", "4d6dl2dh1"),
        ("4d6kj3", "not a modifier", "4d6kh3"),
        ("4d6 kj3", "looks like notation", "4d6 kh3"),
        ("4d6k>3", "by how many", "4d6cs>3"),
        ("1d20 5", "operator is missing", "1d20 +5"),
        ("1d2\u200b0", "operator is missing", "1d2\u200b+0"),
        ("2d6 d%", "operator is missing", "2d6 +d%"),
        ("8d6 d4", "could drop dice", "8d6 +d4"),
        ("2 d6", "several rolls", "2d6"),
        ("3d6 !", "could explode", "3d6!"),
        ("2d6>=7", "no single d6", "(2d6)>=7"),
        ("3d6<=10", "every single d6", "(3d6)<=10"),
        ("10d10>=7+2", "count dice or test", "10d10cs>=7+2"),
        ("5d10>=8f2", "2 or less", "5d10>=8f<=2"),
        ("5d10f1", "after the successes", "5d10cs>=10f1"),
        ("1d10x10", "multiply by 10", "1d10*10"),
        ("1d20!=5", "is not 5", "1d20!5"),
        ("2d6r2", "could reroll", "2d6ro<=2"),
        ("1d6²", "not dice notation", "1d6"),
        ("2d6 adv", "single d20", "max(2d6, 2d6)"),
        ("d20 adv dis", "once", "d20+5"),
        ("1d20cs>=19+5", "marks a critical", "1d20+5"),
        ("1d20cs>19cf<2+5", "for a critical", "1d20+5"),
        ("1d8 and 1d6", "looks like notation", "1d8 + 1d6"),
        ("d20+5 vs AC 15 + 2", "looks like notation", "d20+5 [vs AC 15] + 2"),
        ("d20 no advantage", "looks like notation", "d20+5"),
        ("attack d8+5", "Dice come first", "d8+5 attack"),
        ("6d10r1>=8+2", "count dice or test", "6d10r1cs>=8+2"),
        ("2d6+2d8+1 take highest", "straight after", "d20+5"),
        ("{d20,d12}>=9", "count the group", "({d20,d12})>=9"),
        ("{4d6}kh3", "nothing to choose", "d20+5"),
        ("(d4/2)d6", "must be whole", "d20+5"),
        ("d20; 2d", "sides is missing", "d20; 2d6"),
        ("sw7", "Savage Worlds: a trait die", "d20+5"),
        ("(1d6", "never closed", "1d6"),
        ("1d6)", "never opened", "1d6"),
        ("d20+", "must follow", "d20"),
        ("2d{hit,,miss}", "face is empty", "2d{hit,miss}"),
        ("2d{coins}", "name a set", "2d{coin}"),
        ("2d{hit,miss}kh1", "take no modifier", "2d{hit,miss}=hit"),
        ("2d{hit,miss}=flag", "no such face", "2d{hit,miss}=hit"),
        ("2*d{hit,miss}", "only be added", "d20+5"),
    ],
)
def test_a_refusal_gives_the_cause_and_a_spelling_that_works(text, cause, spelling):
    with pytest.raises(DiceError, match=cause) as refusal:
        parse(text)
    assert spelling in refusal.value.spellings


def test_a_refusal_names_the_place():
    with pytest.raises(DiceError, match="At character 9, “kh5”"):
        parse("d20+ 4d6kh5")


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("d6 #" + "x" * 496, "d6 #" + "x" * 497, "500 characters"),
        ("1000d6", "1001d6", "1,000 dice"),
        ("500d6+500d8", "500d6+501d8", "1,000 dice"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("d1000000", "9999999d999999999", "1,000,000 sides"),
        ("20x d6", "21x d6", "20 repeats"),
        ("19x d6; d6", "20x d6; d6", "20 rolls"),
        ("500d6; 500d8", "500d6; 501d8", "1,000 dice"),
        ("(d100*9)d6", "(d100*11)d6", "1,000 dice"),
        ("sr50", "sr51", "1 to 50"),
        ("20x 500d6", "20x 501d6", "10,000 draws"),
        ("100d20!>1", "600d20!>1", "10,000 draws"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20 levels"),
        ("d6" + "r1" * 10, "d6" + "r1" * 11, "10 modifiers"),
        ("d1000000*d1000000", "d1000000*d1000000*d1000000", "limit for a number"),
    ],
)
def test_a_limit_is_named_when_it_is_passed(within, past, limit):
    assert parse(within).roll(Chance(b"seed")).totals
    with pytest.raises(DiceError, match=limit):
        parse(past)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("1d20r1", "1d20, reroll 1s once"),
        ("10d10>7", "10d10, count dice showing anything over 7"),
        ("3d6e6", "3d6, explode on 6s"),
        ("6x 4d6k3", "6 rolls of 4d6, keep the highest 3"),
        ("d20+3 adv", "2d20 (keep the highest) plus 3"),
        ("+d20", "1d20 (a leading + is only a sign: for advantage, type adv)"),
        ("(2d6)>=7", "pass if the total of (2d6) is at least 7"),
    ],
)
def test_the_reading_is_in_plain_words(text, reading):
    assert parse(text).reading == reading


SAVED = {
    "attack": "d20+7 # Longsword",
    "damage": "1d8+4",
    "crit": "damage+1d8",
    "stats": "6x 4d6kh3",
    "loop": "d6+loop",
    "round": "attack; damage",
    "echo": "d6; echo",
    "sr8": "d4",
    "long": "+".join(["d6"] * 60),
}


@pytest.mark.parametrize(
    ("text", "mean"),
    [("Attack", 17.5), ("attack+1d4", 20), ("2*damage", 17), ("crit", 13), ("attack adv", 20.825)],
)
def test_a_saved_roll_stands_in_brackets_within_a_larger_one(text, mean):
    assert parse(text, SAVED).odds().mean == pytest.approx(mean)


def test_several_rolls_give_their_totals_in_order_each_with_its_comment():
    roll = thrown("d20+4 to hit; 2x d8+2 damage", 10, 3, 4)
    assert roll.totals == [14, 5, 6]
    assert [line.rpartition(" · ")[2] for line in roll.shown().splitlines()][:2] == [
        "to hit",
        "damage",
    ]
    assert thrown("round", 10, 3, saved=SAVED).totals == [17, 7]


def test_a_saved_roll_outranks_a_system():
    assert parse("sr8", SAVED).odds().maximum == 4


def test_a_saved_roll_alone_brings_its_comment_and_repeats():
    assert parse("attack", SAVED).comment == "Longsword"
    assert parse("attack the orc", SAVED).comment == "the orc"
    assert parse("stats", SAVED).repeat == 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("loop", "uses itself"),
        ("round+1", "several rolls"),
        ("echo", "saved rolls included"),
        ("stats+1", "with repeats"),
        ("long+long+long", "saved rolls included"),
        ("d20+atack", "Try “d20\\+attack”"),
    ],
)
def test_a_saved_roll_that_cannot_be_used_is_refused(text, cause):
    with pytest.raises(DiceError, match=cause):
        parse(text, SAVED)


@pytest.mark.parametrize("name", ["d20", "adv", "df", "floor", "two words", "1st", "a-b", ""])
def test_a_name_may_not_look_like_notation(name):
    with pytest.raises(DiceError):
        name_for_saving(name)


@pytest.mark.parametrize("name", ["Dagger", "sneak_attack", "Épée", "disarm", "coin"])
def test_a_name_that_can_be_saved_can_be_rolled(name):
    assert parse(f"1+{name}", {name_for_saving(name): "d4"}).odds().maximum == 5
