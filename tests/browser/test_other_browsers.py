"""Firefox, and what keeps the page working in the oldest browsers."""

import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.firefox import firefox
from tests.browser.pages.room import Viewer

CLIENT = Path(__file__).parents[2] / "client-js"
LOG = '[aria-label="Log"]'


def actor(view):
    """Whose turn it is, or who must answer."""
    return (view["prompt"] or {}).get("token") or view["combat"]["current"]


async def test_a_player_in_firefox_joins_fights_and_talks(server, tmp_path):
    table = await server.new_table(demo=True)
    gm = await table.referee()
    bobbi = gm.token("Bobbi")
    viktors_moves = [{"action": "pass"}, {"action": "punch", "target": bobbi}, {"action": "yield"}]
    async with firefox(tmp_path / "profile") as ana:
        await ana.open(table.link("player"))
        await ana.click("form input")
        await ana.type("Ana\n")
        await ana.find(".connection", "Live")
        seat = next(key for key, seat in (await gm.sync())["seats"].items() if seat["name"] == "Ana")
        await gm.do("token.edit", token=bobbi, owner=seat)
        await ana.find(".token")
        assert (await ana.run("() => document.querySelector('.token').getBoundingClientRect().width"))["value"] > 20

        blows = 0
        while gm.view["combat"]:
            if actor(gm.view) == bobbi:
                asked = gm.view["prompt"] is not None
                # A page that is behind would still offer its last button.
                await gm.do("chat.say", text=(cue := f"Your move, number {len(gm.frames)}."))
                await ana.find(LOG, cue)
                await ana.click(".prompt.yours .prompt-choice" if asked else '[aria-busy="false"] [data-action=punch]')
                await gm.next_of("update")
                blows += not asked
            elif gm.view["prompt"]:
                await gm.do(**gm.view["offers"][0]["do"])
            else:
                await gm.do("combat.act", **viktors_moves[min(blows, 2)])
        await ana.find(LOG, "The combat is over")

        await ana.click('[aria-label="Chat"]')
        await ana.type("Good fight\n")
        await gm.until(lambda view: view["log"][-1]["text"] == "Good fight")
        assert (blows > 0, ana.errors) == (True, [])
    await gm.close()


async def test_the_board_and_the_overlay_are_drawn_without_the_array_methods_that_obs_30_lacks(server, room):
    table = await server.new_table(demo=True)
    context = await room.browser.new_context()
    await context.add_init_script(
        'for (const m of ["toSorted","toReversed","toSpliced","with"]) delete [].__proto__[m]'
    )
    room.viewers.append(obs := Viewer(await context.new_page(), touch=False))
    await obs.page.goto(table.link("spectator"))
    await expect(obs.page.locator(".token")).to_have_count(2)
    copies = """() => {
        const a = [3, 1, 2];
        return [a.toSorted((x, y) => y - x), a.toReversed(), a.toSpliced(1, 1, 8, 9), a.toSpliced(1), a.with(-1, 7), a];
    }"""
    assert await obs.page.evaluate(copies) == [[3, 2, 1], [2, 1, 3], [3, 8, 9, 2], [3], [3, 1, 7], [3, 1, 2]]
    await obs.page.goto(f"{server.url}?overlay#{table.keys['spectator']}")
    await expect(obs.page.get_by_text("Bobbi").first).to_be_visible()


def node(*arguments):
    if not (shutil.which("node") and (CLIENT / "node_modules/@mdn").exists()):
        pytest.skip("The client's tools are not installed. Run: npm --prefix client-js ci")
    return subprocess.run(["node", *map(str, arguments)], cwd=CLIENT, capture_output=True, text=True, timeout=60)


def test_the_check_names_what_is_too_new(tmp_path):
    (tmp_path / "board").mkdir()
    (tmp_path / "board/a.css").write_text(".a:has(b) {\n  scale: 2;\n  top: 2lh;\n  height: 9dvh;\n}\n")
    (tmp_path / "form.css").write_text(".a:has(b) {\n  /* where-supported */\n  field-sizing: content;\n}\n")
    (tmp_path / "a.ts").write_text("menu.showPopover();\nAbortSignal.any([]);\nitems.findLast(Boolean);\n")
    result = node("check-browsers.mjs", tmp_path)
    found = {(line.split(": ")[0], line.split(" lacks ")[1].split(". ")[0]) for line in result.stderr.splitlines()}
    css = {("board/a.css:1", "has"), ("board/a.css:2", "scale"), ("board/a.css:3", "lh")}
    assert (result.returncode, found) == (1, css | {("a.ts:1", "showPopover"), ("a.ts:2", "AbortSignal.any")})


def test_the_check_of_layers_names_an_import_that_runs_up_or_across_and_a_folder_in_no_layer(tmp_path):
    sources = {
        "board/a.ts": 'import "./a.css";\nimport { b } from "../ui/b.ts";\nimport type { C } from "../net/c.ts";',
        "features/forms/a.tsx": 'const B = lazy(() => import("../tokens/B.tsx"));',
        "features/new/a.ts": "",
    }
    for name, text in sources.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    result = node("check-layers.mjs", tmp_path)
    assert result.returncode == 1
    assert [line.split(": ")[1].split(". ")[0] for line in result.stderr.splitlines()] == [
        "board may not import net",
        "features/forms may not import features/tokens",
        "features/new is in no layer",
    ]


def test_a_rule_with_dvh_or_a_mix_of_colours_is_followed_by_a_plainer_one():
    rule = ".a{top:5dvh;color:color-mix(in srgb,var(--a, var(--b)) 35%,white);fill:color-mix(in srgb,red 60%,#000)}"
    script = "console.log((await import('./browsers.mjs')).withFallbacks(process.argv[1]))"
    lowered = node("--input-type=module", "-e", script, f".b{{top:0}}{rule}").stdout.strip()
    assert (
        lowered
        == f".b{{top:0}}{rule}@supports not (color:color-mix(in srgb,red,red)){{.a{{top:5vh;color:white;fill:red}}}}"
    )
