"""What a resident knows of others who are out of sight."""

from primitives.base.outcome import call

WALLED = """
blocks = [{ at = [4, 64, -6], to = [4, 68, 6], block = "stone" }]
residents = [
  { name = "Ada", at = [0, 64, 0] }, { name = "Bo", at = [8, 64, 0] }, { name = "Cy", at = [0, 64, 5] }]"""


def test_a_wall_hides_what_somebody_is_doing_unless_all_are_omniscient(stepped):
    async def script(residents, _):
        ada, seen = residents["Ada"], []
        await residents["Bo"].act(call("wait", seconds=0.1), "test")
        await residents["Cy"].act(call("go_to", x=0, z=4), "test")
        for ada.state.board.omniscient in (False, True):
            doings = {each.name: each.doing for each in (await ada.view()).neighbours}
            await ada.act(call("wait", seconds=0.1), "test")
            seen.append((doings, ada.latest.as_seen("Bo"), ada.latest.as_seen("Cy")))
        return seen

    assert stepped.stage(WALLED, script) == [
        ({"Bo": None, "Cy": "go_to"}, "Somebody", "Cy"),
        ({"Bo": "wait 0.1", "Cy": "go_to"}, "Bo", "Cy"),
    ]


def test_a_job_leads_to_where_it_was_posted_and_not_to_where_its_requester_is(stepped):
    async def script(residents, stage):
        ada, bo, jobs = residents["Ada"], residents["Bo"], []

        async def move(resident, x):
            await stage._rcon.run(f"tp {resident.name} {x} 64 0")
            for each in (resident, ada):
                await each.act(call("wait", seconds=2), "test")
            jobs.append((await ada.view()).jobs[0])

        await bo.act(call("request", item="dirt"), "test")
        await move(bo, 400)
        await move(ada, 30)
        return jobs

    cast = (
        'residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 1 } }, { name = "Bo", at = [30, 64, 0] }]'
    )
    far, there = stepped.stage(cast, script)
    assert far.step == call("go_to", x=30, z=0)
    assert (there.step, there.blocker) == (None, "Bo is out of sight: ask where")
