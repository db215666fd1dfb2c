import pytest

from bot.services.maintenance import Maintenance
from bot.settings import Settings
from tests.discord.harness import DAY, HOUR
from tests.hosting.meddling import damage_game, run_sql

pytestmark = pytest.mark.logs_errors


async def rounds(server, maintenance, *gaps):
    """As one of the bot's timed jobs, it sees the simulated clock."""
    server.bot.jobs.append(maintenance.make_round)
    for gap in gaps:
        await server.wait(gap, step=gap)
    server.bot.jobs.remove(maintenance.make_round)


def messages_to(server, person):
    channel_id = server.env.backend.dm_channels.get(person.id)
    return [each.content for each in server.env.backend.messages.get(channel_id, {}).values()]


async def test_there_is_one_backup_a_day_in_the_chosen_folder_however_often_it_restarts(server):
    settings = Settings(backups="far/away", backups_kept=2)
    for _ in range(7):
        await rounds(server, Maintenance(server.bot, settings), DAY / 2)
    older, newer = settings.shelf.backups()
    assert (newer.made - older.made).days == 1
    assert (newer.made.day, newer.path.parent.name) == (4, "away")
    assert run_sql(newer.path, "SELECT count(*) FROM facts WHERE key = 'commands'") == [(1,)]


async def test_a_failed_backup_is_told_once_a_day_and_tried_again_each_hour(server):
    settings = Settings(host_id=server.dune.id)
    settings.shelf.folder.write_text("a file is in the way")
    await rounds(server, Maintenance(server.bot, settings), 60, HOUR)
    restarted = Maintenance(server.bot, settings)
    await rounds(server, restarted, HOUR)
    (told,) = messages_to(server, server.dune)
    assert "Cannot back up" in told
    await rounds(server, restarted, DAY)
    assert len(messages_to(server, server.dune)) == 2

    settings.shelf.folder.unlink()
    await rounds(server, restarted, HOUR)
    assert len(settings.shelf.backups()) == 1


async def test_a_low_disk_is_told_only_to_a_host_who_asked(server, disk, caplog):
    disk.free = 100_000_000
    await rounds(server, Maintenance(server.bot, Settings()), 60)
    assert ("only 100 MB" in caplog.text, server.env.backend.dm_channels) == (True, {})
    await rounds(server, Maintenance(server.bot, Settings(host_id=server.dune.id)), DAY)
    assert "only 100 MB" in messages_to(server, server.dune)[0]


async def test_a_damaged_game_is_told_within_a_minute_of_a_player_meeting_it(server):
    first, _ = await server.start()
    maintenance = Maintenance(server.bot, Settings(host_id=server.dune.id))
    await rounds(server, maintenance, 60)
    damage_game(server.database)
    await server.tap(first)
    await rounds(server, maintenance, 60)
    (told,) = messages_to(server, server.dune)
    assert ("Table 1" in told, "doctor --mend" in told) == (True, True)


async def test_every_game_is_checked_and_none_in_the_process_that_answers_clicks(
    server, monkeypatch
):
    for name in ("one", "two", "three"):
        await server.start(channel=server.guild.create_text_channel(name))
    for table_id in (1, 3):
        damage_game(server.database, table_id)
    monkeypatch.setattr("bot.services.maintenance._GAMES_A_JOB", 2)
    monkeypatch.setattr(
        "bot.store.upkeep.checkup.fault_in", lambda state: "Opened beside the clicks."
    )
    await rounds(server, Maintenance(server.bot, Settings(host_id=server.dune.id)), 60)
    told = messages_to(server, server.dune)
    assert [message.partition(",")[0] for message in told] == ["Table 1", "Table 3"]


async def test_word_to_the_host_outlasts_a_passing_refusal(server, disk):
    disk.free = 0
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=40003)
    await rounds(server, Maintenance(server.bot, Settings(host_id=server.dune.id)), 60, 60, 60)
    assert sum("MB free" in each for each in messages_to(server, server.dune)) == 1
