import pytest
from workbench_driver import menu, workbench

PLOT = menu("plot two")
TABLES = {
    "a row of zeros": "word,x,y\nnone,0,0\ncat,3,1\ndog,1,2\n",
    "a column of zeros": "word,x,y\nnone,2,0\ncat,3,0\n",
    "one count": "word,x,y\nnone,0,0\ncat,1,0\n",
    "one cell": "word,x\nnone,1\n",
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
async def test_every_plot_is_drawn(write, table):
    async with workbench(write("t.csv", table), tab="corpus", query="none", reading={"counts": True}) as screen:
        assert "count by rank" in await screen.press("ctrl+n", "ctrl+n")
        for keys in (
            ["f6"],
            ["ctrl+n"],
            ["ctrl+n"],
            ["f5", "ctrl+n", *PLOT, "right", *PLOT],
            ["down"],
            ["escape", *menu("map")],
        ):
            assert "Wordkin" in await screen.press(*keys)
