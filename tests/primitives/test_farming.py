from primitives.base.outcome import call


def test_a_plot_that_dries_out_before_it_is_sown_is_tilled_again(stepped):
    async def script(residents, stage):
        await stage.command("gamerule randomTickSpeed 200")
        return await residents["Ada"].act(call("farm"), "test")

    row = 'residents = [{ name = "Ada", at = [0, 64, 0], inventory = { wheat_seeds = 24, iron_hoe = 1 } }]'
    acted = stepped.stage(row, script)
    tilled = [effect.at for effect in acted.outcome.effects if effect.kind == "tilled"]
    assert len(tilled) > len(set(tilled))
    assert (acted.outcome.status, acted.contradictions) == ("done", [])
    assert "Sowed 24 wheat" in acted.outcome.message
