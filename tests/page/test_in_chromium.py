import http.server
import re
import signal
import threading

import pytest
from playwright.sync_api import expect

from colony.dashboard.report import write_report
from colony.ledger import events

pytestmark = pytest.mark.slow

HOSTILE = (
    "</script><script>document.title='owned'</script><img src=/owned onerror=\"document.title='owned'\">"
    "<!-- ${1} &lt; \u202e" + "W" * 150
)
ROGUE = "<img src=/owned>"
NIGHT, END = 15_000, 25_000

PIXEL = """([right, down]) => {
  const map = document.getElementById('map')
  return [...map.getContext('2d').getImageData(map.width / 2 + right, map.height / 2 + down, 1, 1).data]
}"""
SPY_ON_LABELS = """{
  const write = CanvasRenderingContext2D.prototype.fillText
  window.labels = {}
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    if (text) labels[text] = [x, y, this.measureText(text).width]
    write.call(this, text, x, y)
  }
}"""
FAINT_TEXT = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
  const luminance = (colours) => {
    for (pen.fillStyle of colours) pen.fillRect(0, 0, 1, 1)
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
  }
  const grounds = (node) => node ? [...grounds(node.parentElement), getComputedStyle(node).backgroundColor] : []
  return [...document.querySelectorAll('body *')]
    .filter((node) => node.checkVisibility() && [...node.childNodes].some((child) => child.data?.trim()))
    .filter((node) => {
      const [ground, ink] = [luminance(grounds(node)), luminance([getComputedStyle(node).color])]
      return Math.max(ground / ink, ink / ground) < 4.5
    })
    .map((node) => node.outerHTML)
}"""


def a_day(run, words="Good morning", other="Bo"):
    """Ada works, gives, talks and lights a torch; the other dies in the night."""
    run.begin("Ada", other, model=words)
    logs = {"oak_log": 5}
    run(events.Items(tick=500, actor="Ada", reason="gathered", source="oak_log", changes=logs, inventory=logs))
    given = {"changes": {"oak_log": -2}, "inventory": {"oak_log": 3}}
    run(events.Items(tick=600, actor="Ada", reason="given", other=other, **given))
    got = {"oak_log": 2}
    run(events.Items(tick=600, actor=other, reason="received", other="Ada", changes=got, inventory=got))
    run(events.Transfer(tick=600, actor="Ada", to=other, item="oak_log", count=2))
    job = {"job": 1, "change": "requested", "requester": other, "worker": None, "item": "bread", "count": 2}
    run(events.JobChanged(tick=650, actor=other, **job))
    run(*(events.Speech(tick=700 + n, actor="Ada", text=words, to=None) for n in range(3)))
    tokens = {"request_characters": 1, "input_tokens": 900, "output_tokens": 100, "cached_tokens": 0}
    billed = {"estimated": False, "cost_usd": 0.25, "seconds": 1, "error": None, **tokens}
    run(events.Usage(tick=800, actor="Ada", model=words, purpose="decision", mode="tools", **billed))
    run.fail(800, "Ada", words, reason=words, message=words)
    run(events.BlockChanged(tick=9000, actor="Ada", change="placed", block="torch", at=(-10, 64, 10)))
    run(events.Surface(tick=9000, columns=[(x, z, "snow_block", 63, 0) for x in range(8, 13) for z in range(8, 13)]))
    run(events.Diary(tick=12_100, actor="Ada", day=1, text=f"I made 9 bread. {words}", author="llm"))
    run(events.Whereabouts(tick=NIGHT, actor="Ada", time=NIGHT, position=(0.5, 64, 0.5)))
    run(events.Death(tick=20_000, actor=other, damage="mob_attack", message=f"Slain by {words}"))
    run(events.Whereabouts(tick=END, actor="Ada", time=END, position=(0.5, 64, 0.5)))
    run(events.Ended(tick=END, why="days_over", cpu_seconds=1))


def slide(page, tick):
    page.locator("#time").fill(str(tick))
    expect(page.locator("body")).to_have_attribute("data-tick", str(tick))


def drawn(page, script, argument=None):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate(script, argument)


def test_a_real_run_is_watched_live_at_the_address_that_its_terminal_prints(colony, tab):
    process = colony.start("run", "--bots", 2, "--days", 1, "--speed", 2, "--seed", 1, "--out", "run", "--json")
    address = next(found[0] for line in process.stderr if (found := re.search(r"http://127\S+", line)))
    page = tab.open(address)
    expect(page.locator("#title")).to_contain_text("Live")
    expect(page.locator("#answers")).to_contain_text("2 of 2 alive")
    expect(page.locator("#cards .card").first).to_contain_text("collect(")
    expect(page.locator("#map-readout")).to_contain_text(re.compile(r", y \d+|water"))
    expect(page.locator("body")).not_to_have_attribute("data-tick", page.locator("body").get_attribute("data-tick"))

    tab.expected = ("net::ERR_",)
    process.send_signal(signal.SIGINT)
    colony.finish(process)
    expect(page.locator("#notice")).to_contain_text("colony watch RUN")
    expect(page.locator("#cards .card")).to_have_count(2)


def test_the_slider_takes_every_panel_and_the_map_back_in_time(run, tab):
    a_day(run)
    page = tab.open(run.serve())
    expect(page.locator("#answers")).to_contain_text("1 of 2 alive")
    expect(page.locator("#answers")).to_contain_text("Survival")
    expect(page.locator("#chat li")).to_have_text([re.compile("Good morning.3")])
    expect(page.locator("#cost")).to_contain_text("$0.25")
    expect(page.locator("#jobs")).to_contain_text("2 bread")
    expect(page.locator("#help")).to_contain_text("2 oak log")
    expect(page.locator("#diaries .mismatch")).to_contain_text("9 claimed, 0 in the ledger")
    expect(page.locator("#promises li").last).to_have_text("Delivered2")
    # At 11 pixels to the block.
    places = {"grass": (-110, -110), "lake": (240, -110), "snow": (110, 110), "torchlit": (-110, 135)}
    day = {name: drawn(page, PIXEL, at) for name, at in places.items()}
    assert day["grass"][1] > day["grass"][2] and day["lake"][2] > day["lake"][1] and min(day["snow"]) > 200

    slide(page, NIGHT)
    expect(page.locator("#now")).to_have_text("Day 121:00 night")
    night = {name: drawn(page, PIXEL, at) for name, at in places.items()}
    assert night["grass"][1] < day["grass"][1] / 2 < night["torchlit"][1]

    slide(page, 100)
    expect(page.locator("#answers")).to_contain_text("2 of 2 alive")
    expect(page.locator("#chat")).to_have_text("Nobody has spoken yet.")
    expect(page.locator("#gdp")).to_have_text("Nothing of value has been made yet.")
    assert drawn(page, PIXEL, places["snow"])[2] < 120

    page.locator("#speed").select_option("120")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#chat")).to_contain_text("Good morning")


@pytest.mark.parametrize("form", ["served", "report"])
def test_hostile_text_stays_text_and_fits_a_phone(run, tab, tmp_path, form):
    a_day(run, HOSTILE, ROGUE)
    write_report(run.folder, tmp_path / "report.html")
    tab.page.set_viewport_size({"width": 320, "height": 640})
    page = tab.open(run.serve() if form == "served" else (tmp_path / "report.html").as_uri())
    for place in ("#chat", ".card .diary", ".card .reason", "#diaries", "#failures", "#answers", "#title", "#cost"):
        expect(page.locator(place).first).to_contain_text(HOSTILE[:100])
    expect(page.locator("#chat li .badge")).to_have_text(["\N{MULTIPLICATION SIGN}3"])
    for place in ("#roster", "#cards", "#help", "#jobs"):
        expect(page.locator(place)).to_contain_text(ROGUE)
    page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true")
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.locator("#failures").get_by_role("button", name="1 of 1 call").click()
    expect(page.locator("dialog pre")).to_contain_text("unknown_name")
    expect(page.locator("dialog pre")).to_contain_text("<img src=/owned")
    assert page.evaluate("evidence.scrollWidth <= evidence.clientWidth")
    page.get_by_role("button", name="Close").click()
    page.locator("#time").fill("100")
    expect(page.locator("#answers")).to_contain_text("2 of 2 alive")

    assert page.title() == "run · colony-bridge"
    assert page.locator("img").count() == 0
    assert not any("owned" in url for url in tab.requests)
    assert form == "served" or [url for url in tab.requests if not url.startswith("data:")] == [page.url]


def test_the_keyboard_reaches_the_events_behind_a_figure_the_map_and_the_time(run, tab):
    a_day(run)
    page = tab.open(run.serve())
    focused = page.locator(":focus")

    def tab_to(selector):
        for _ in range(100):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reached {selector}")

    tab_to(".skip")
    page.keyboard.press("Enter")
    tab_to("#time")
    assert page.evaluate("scrollY") == 0
    page.locator("#theme").focus()

    tab_to("#map")
    expect(page.locator("#map-readout")).to_contain_text("x 0, z 0 · grass block")
    for key in ["ArrowRight"] * 4:
        page.keyboard.press(key)
    expect(page.locator("#map-readout")).to_contain_text("water, 6 deep")
    tab_to("#roster button")
    page.keyboard.press("Enter")
    expect(focused).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#map-readout")).to_contain_text("x 0, z 0")

    tab_to("#gdp .bars button")
    expect(focused).to_have_css("outline-style", "solid")
    assert focused.bounding_box()["y"] < page.locator(".dock").bounding_box()["y"] - 10
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Value added: Forestry")).to_contain_text("+5 oak_log")
    page.keyboard.press("Escape")
    expect(page.locator("#gdp .bars button").first).to_be_focused()

    page.locator("#time").focus()
    page.keyboard.press("Home")
    page.keyboard.press("PageUp")
    expect(focused).to_have_attribute("aria-valuetext", re.compile("Day 1, 0(8:59|9:00)"))

    assert not re.search(r"- (button|slider|link|img|combobox)(:|$)", page.locator("body").aria_snapshot(), re.M)
    page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true")
    slide(page, END)
    assert page.evaluate(FAINT_TEXT) == []
    page.get_by_role("button", name="Dark theme").press("Enter")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 21, 20)")
    assert page.evaluate(FAINT_TEXT) == []


def test_news_takes_neither_focus_nor_scroll_nor_selection_and_a_lost_server_is_found_again(run, tab):
    run.begin("Ada", "Bo")
    run.fail(10, "Ada", "cake", "hungry", "No such thing.")
    run(events.Speech(tick=20, actor="Ada", text="first", to=None))
    page = tab.open(run.serve())
    page.locator("#pillars summary").first.click()
    figure = page.locator("#failures button")
    figure.focus()
    page.locator(".card .reason").first.evaluate("(node) => getSelection().selectAllChildren(node)")
    figure.evaluate("(node) => { window.held = node; window.stood = node.getBoundingClientRect().top }")

    run.fail(30, "Ada", "pie", "still hungry", "Nor that.")
    run(events.Speech(tick=40, actor="Bo", text="second", to=None))
    expect(page.locator("#chat li")).to_contain_text(["second", "first"])
    expect(figure).to_have_text("2 of 2 calls")
    assert page.evaluate("document.activeElement === held && Math.abs(held.getBoundingClientRect().top - stood) < 2")
    assert page.evaluate("String(getSelection())") == "hungry"
    assert page.locator("#pillars details[open]").count() == 1
    page.evaluate("getSelection().removeAllRanges()")
    expect(page.locator(".card .reason").first).to_have_text("still hungry")

    tab.expected = ("net::ERR_",)
    run.stop()
    expect(page.locator("#notice")).to_contain_text("The server went away")
    page.locator("#time").press("Home")
    expect(page.locator("#time")).to_have_value("40")
    figure.click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    run(events.Speech(tick=50, actor="Bo", text="third", to=None))
    run.serve()
    expect(page.locator("#chat")).to_contain_text("third")
    expect(page.locator("#notice")).to_be_empty()


def test_from_an_empty_ledger_to_a_hundred_residents_names_stay_apart(run, tab):
    tab.page.add_init_script(SPY_ON_LABELS)
    page = tab.open(run.serve())
    expect(page.locator("#answers")).to_contain_text("Nobody has joined")

    run.begin("R0")
    expect(page.locator("#answers")).to_contain_text("1 of 1 alive")
    run(*(events.Joined(tick=2, actor=f"R{n}", time=2, position=(0.5, 64, 0.5)) for n in range(1, 10)))
    expect(page.locator("#answers")).to_contain_text("10 of 10 alive")
    labels = drawn(page, "labels")
    assert labels.keys() == {f"R{n}" for n in range(10)}
    for name, (x, y, width) in labels.items():
        covered = [other for other, (u, v, _) in labels.items() if x <= u < x + width and abs(v - y) < 12]
        assert covered == [name]

    run(*(events.Joined(tick=3, actor=f"R{n}", time=3, position=(0.5, 64, 0.5)) for n in range(10, 100)))
    expect(page.locator("#roster li")).to_have_count(100)
    assert "and 97 more" in drawn(page, "labels")
    page.get_by_role("button", name="Show 88 more").click()
    expect(page.locator(".card")).to_have_count(100)


class Elsewhere(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()

    def log_message(self, *_):
        pass


def test_another_origin_can_neither_read_nor_frame_it(run, tab):
    a_day(run)
    address = run.serve()
    read = "(url) => fetch(url).then((answer) => answer.text(), () => 'refused')"
    assert "Good morning" in tab.open(address).evaluate(read, f"{address.rstrip('/')}/api/events?kind=speech")

    tab.expected = ("CORS", "net::ERR_", "403", "frame-ancestors", "X-Frame-Options")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Elsewhere) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        tab.page.goto(f"http://127.0.0.1:{site.server_port}/")
        site.shutdown()
    assert tab.page.evaluate(read, f"{address.rstrip('/')}/api/events?kind=speech") == "refused"
    frame = "(src) => new Promise((onload) => document.body.append(Object.assign(document.createElement('iframe'), "
    tab.page.evaluate(frame + "{ src, onload }))).then(() => true)", address)
    assert tab.page.frames[1].locator("#answers").count() == 0
