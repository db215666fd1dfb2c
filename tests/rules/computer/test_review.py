from msgspec.structs import replace

from benchmarks.calibration import Forecast, cells, forecasts
from rules import Match
from rules.computer.review import Choice, chance_then, chances_over, choices_from, costliest_goes
from tests.playing import play_all
from tests.rules.computer.clock import Ticks


def choice(stones, move):
    return Choice(Match.start("stones", 2, {"stones": str(stones)}, seed=b"").view(0), move)


def recorded(match, *inputs):
    """Each input is a seat and a move, or `undo`."""
    records = [match.undo(s) if move == "undo" else match.play(s, move) for s, move in inputs]
    withdrawn = {number for record in records for number in record.withdraws}
    return [(record, record.number not in withdrawn) for record in records]


def test_the_go_that_threw_a_win_away_is_found():
    goes = {0: [choice(3, "take 3")], 2: [choice(2, "take 1")], 4: [choice(4, "take 2")]}
    (mistake,), weighed = costliest_goes(goes, 5, Ticks())
    assert (mistake.turn, mistake.played.move, mistake.better.move) == (2, "take 1", "take 2")
    assert (mistake.cost > 0.5, weighed) == (True, 3)


def test_good_play_has_no_costly_go():
    goes = {0: [choice(7, "take 3")], 2: [choice(3, "take 3")]}
    assert costliest_goes(goes, 5, Ticks()) == ([], 2)


def test_three_goes_are_given_each_once_and_the_worst_first():
    goes = {turn: [choice(2 + turn % 2, "take 1")] * 2 for turn in range(5)}
    mistakes = costliest_goes(goes, 5, Ticks()).mistakes
    assert len({each.turn for each in mistakes}) == len(mistakes) == 3
    assert [each.cost for each in mistakes] == sorted((m.cost for m in mistakes), reverse=True)


def test_an_endless_game_takes_no_longer_and_says_how_far_it_got():
    clock = Ticks()
    verdict = costliest_goes(dict.fromkeys(range(5000), (choice(6, "take 1"),)), 1, clock)
    assert clock.now < 1.2
    assert 0 < verdict.goes_weighed < 5000


def test_a_chart_that_runs_out_of_time_still_spans_the_game():
    views = dict.fromkeys(range(17), choice(7, "").view)
    assert sorted(chances_over(views, 0.0035, Ticks())) == [0, 4, 8, 12, 16]
    assert sorted(chances_over(views, 1, Ticks())) == list(views)


def test_a_move_that_was_taken_back_or_was_anothers_is_not_judged():
    match = Match.start("armadora", 2, seed=b"")
    start = Match.load(match.dump())
    inputs = (0, "warrior 5 c4"), (0, "undo"), (0, "warrior 1 a1"), (1, "warrior 1 a2")
    (only,) = choices_from(start, recorded(match, *inputs), 0)
    assert (only.move, only.view.seat, only.view.board.warriors) == ("warrior 1 a1", 0, {})


def test_judging_stops_where_the_record_no_longer_fits_the_rules():
    match = Match.start("stones", 2, {"twist": "alone"}, seed=b"")
    dump = match.dump()
    first, second, third = recorded(match, *[(0, "take 1")] * 3)
    illegal = replace(second[0], input=replace(second[0].input, move="take 9")), True
    other_dice = replace(second[0], draws=("a die",)), True
    assert len(list(choices_from(Match.load(dump), [first, illegal, third], 0))) == 1
    assert len(list(choices_from(Match.load(dump), [first, other_dice, third], 0))) == 2


def test_a_chance_is_blind_to_a_face_down_warrior():
    def chances(seat):
        matches = (
            play_all(Match.start("armadora", 2, seed=b""), "warrior 2 c4", f"warrior {strength} d4")
            for strength in (1, 5)
        )
        return {chance_then(match.view(seat)) for match in matches}

    assert (len(chances(0)), len(chances(1))) == (1, 2)


def test_calibration_sets_each_band_against_its_results():
    found = [Forecast(0.1, 0), Forecast(0.9, 1), Forecast(1.0, 0)]
    assert list(cells(found, 2)) == [
        "10% → 0% (1)",
        *["None"] * 3,
        "95% → 50% (2)",
        "0.340 / 0.250",
    ]
    played = forecasts("armadora", 2, "a test", 0)
    assert (len(played), sum(each.won for each in played)) == (20, 10)
