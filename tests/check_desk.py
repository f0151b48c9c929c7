"""The desk as a process: in a real browser, against its guards, and when it is killed."""

import base64
import re
import shutil
import socket
import subprocess
import threading
from contextlib import suppress

import psutil
import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from desk import desk_on
from downloads import as_csv, column, saved, uploaded, worksheet
from full_run import full_course
from puzzle import puzzle_course
from support import (
    DOUBLE_YAML,
    RIGHT,
    ROOT,
    WRONG,
    Graded,
    command,
    doubling,
    grade_here,
    grader,
    notebook,
    snapshot,
    wait_until,
    write,
)

from grader.marks.marking import Marking

YAML = DOUBLE_YAML + "      - {id: essay, manual: true, points: 4}\n"
SCRIPT = (
    "<script>top.ran = 1; console.error('ran')</script><img src=x onerror=\"console.error('ran')\">"
)
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" '
    "onload=\"console.error('ran')\"><script>top.ran = 1</script></svg>"
)
PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9aw"
    "AAAABJRU5ErkJggg=="
)
OUTPUT = {"output_type": "display_data", "metadata": {}, "data": {"image/png": PNG}}
CELLS = (
    {"cell_type": "markdown", "source": "# My *plot*\n\n- one\n- two"},
    {"source": "plot()", "outputs": [OUTPUT]},
)
WORK = {
    "double.py": RIGHT,
    "essay.md": f"# Why\n\nBy Ada Alt. **Twice** is enough. {SCRIPT} [here](javascript:alert(1))",
    "notes.txt": "Größe\r\nzwei".encode("cp1252"),
    "page.html": SCRIPT,
    "drawing.svg": SVG,
    "photo.png": base64.b64decode(PNG),
    "scan.pdf": b"%PDF-1.4\n%%EOF\n",
    "fake.pdf": SCRIPT,
    "plots.ipynb": notebook(*CELLS),
    "<img src=x onerror=console.error(1)>.txt": "a",
}


@pytest.fixture
def page(browser):
    """No page may log an error, or load anything from elsewhere."""
    with browser.new_context() as context:
        page, trouble = context.new_page(), []
        page.on("console", lambda entry: "ran" in entry.text.split() and trouble.append(entry.text))
        page.on("pageerror", trouble.append)
        page.on(
            "request",
            lambda r: re.match("http://127.0.0.1:|data:|chrome", r.url) or trouble.append(r.url),
        )
        yield page
    assert trouble == []


@pytest.fixture
def course(tmp_path):
    students = {"Ada Alt": WORK, "ben": WRONG, "cem": WRONG + "# Cem\n"}
    grade_here(doubling(tmp_path, students, YAML))
    return tmp_path


def results(course):
    return Graded.read(course / "reports")


def grades(graded):
    return list(column(uploaded(graded), "Grade").values())


def pressing(page, *keys):
    """Presses keys, of which the last leads to another page."""
    for key in keys[:-1]:
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press(keys[-1])


def assert_fits_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    found = Axe().run(page, options={"iframes": False}).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


@pytest.mark.timeout(900)
def test_the_sample_classs_reviews_are_settled_and_a_part_is_marked(tmp_path, page, jdk):
    settings = yaml.safe_load((ROOT / "tasks.yaml").read_text("utf-8"))
    number = [each["id"] for each in settings["tasks"]].index("pebbles")
    settings["tasks"][number]["parts"].append({"id": "style", "manual": True, "points": 3})
    write(tmp_path, {"tasks.yaml": yaml.safe_dump(settings)})
    for folder in ("reference", "submissions"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    names = sorted(each.name for each in ROOT.glob("submissions/*/"))
    rows = worksheet({n: {"name": name} for n, name in enumerate(names, 1)}, maximum="15.00")
    graded = grade_here(tmp_path, "--gradebook", saved(tmp_path / "grades.csv", as_csv(rows)))
    assert grades(graded) == [""] * 12
    with desk_on(tmp_path) as desk:
        page.goto(desk.address)
        assert_fits_a_phone(page)
        page.get_by_role("button", name="Grade pebbles.py").click()
        desk.settled()
        page.reload()
        mia = page.locator(".question", has_text="mia")
        assert "Day11.java" in mia.inner_text() and "greta" not in page.inner_text("main")
        mia.get_by_role("textbox").fill("2,5")
        mia.get_by_role("button", name="Give points").click()
        page.get_by_text("No review is open").wait_for(timeout=120_000)
        page.get_by_role("link", name="style").click()
        for text, points in (("Clear names", "2"), ("Comments", "1")):
            page.locator("#rubric summary").click()
            page.locator(".edit").last.get_by_label("text").fill(text)
            page.locator(".edit").last.get_by_label("Points").fill(points)
            with page.expect_navigation():
                page.get_by_role("button", name="Add").click()
        assert_fits_a_phone(page)
        for name, keys in zip(names, ("12", "2", "") * 4, strict=True):
            assert page.locator("h1").first.inner_text() == name
            pressing(page, *keys, "Enter")
        assert "12 of 12" in page.inner_text(".progress")
        desk.settled()
    graded = results(tmp_path)
    parts = {name: graded.students[name]["tasks"][number]["parts"] for name in names}
    assert [own[-1]["points"] for own in parts.values()] == [3, 1, 0] * 4
    assert parts["mia"][0]["points"] == 2.5 and "+1 Comments" in graded.text("ben")
    share = 15 / graded.students["amira"]["max_points"]
    marks = [float(each) for each in grades(graded)]
    assert marks == pytest.approx([graded.points()[name] * share for name in names], abs=0.005)
    assert not (tmp_path / "overrides.yaml").exists()


def test_work_is_shown_in_place_and_never_runs(course, page):
    with desk_on(course) as desk:
        page.goto(desk.address + "part/double.essay")
        work = page.locator(".work")
        assert work.locator("h2").first.inner_text() == "essay.md"
        assert work.locator("strong").inner_text() == "Twice" and "Größe" in work.inner_text()
        assert work.locator("em").inner_text() == "plot" and work.locator("li").count() == 2
        assert work.locator("iframe").get_attribute("title") == "scan.pdf"
        assert (
            page.evaluate("[...document.images].map(each => each.naturalWidth > 0)") == [True] * 3
        )
        assert page.locator("script, [onerror], [href^=javascript]").count() == 1
        addresses = {
            each.split(desk.root)[1]
            for each in re.findall(r'src="([^"]*/file/[^"]*)', page.content())
        }
        token = next(iter(addresses)).split("/")[1]
        for number, name in enumerate(sorted(WORK)):
            _, headers, _ = desk.ask(f"file/{token}/{number}")
            is_confined = "sandbox" in headers["Content-Security-Policy"]
            assert is_confined or name == "scan.pdf"
            assert (
                "html" not in headers["Content-Type"]
                and headers["X-Content-Type-Options"] == "nosniff"
            )
        page.goto(f"{desk.address}file/{token}/{sorted(WORK).index('drawing.svg')}")
        assert page.evaluate("window.ran") is None


def test_points_comments_undo_and_hidden_names_by_keyboard(course, page):
    with desk_on(course) as desk:
        page.goto(desk.address + "part/double.essay")
        page.locator('[data-file="double.py"] [data-line="2"]').click()
        page.keyboard.type("Well done.")
        pressing(page, "Escape", "p", "3", "Enter")
        assert page.locator("#reused option").get_attribute("value") == "Well done."
        for key in ("5", "Enter"):
            page.keyboard.press(key)
        assert "0 to 4" in page.evaluate("document.activeElement.validationMessage")
        pressing(page, "Backspace", "4", "Enter")
        pressing(page, "u")
        pressing(page, "1", "Escape", "ArrowLeft")
        assert page.locator("h1").inner_text() == "ben"
        page.goto(desk.address + "part/double.double")
        pressing(page, "ArrowRight")
        page.get_by_label("Comment for all 2").check()
        page.get_by_label("Comment", exact=True).fill("Times two!")
        with page.expect_navigation():
            page.get_by_role("button", name="Save only").click()
        with page.expect_navigation():
            page.get_by_role("button", name="Hide names").click()
        for _ in range(3):
            assert not re.search(r"\b(Ada|Alt|ben|Cem)\b", page.content())
            pressing(page, "ArrowRight")
        page.goto(desk.address + "history")
        assert page.locator(".undone").count() == 1 and "Tutor A" in page.inner_text(".entry")
        assert_fits_a_phone(page)
    graded = results(course)  # Ending the desk waits for the last regrade.
    assert [graded.parts(name)[1]["points"] for name in graded.students] == [3, None, 1]
    assert "line 2 return 2 * n Well done." in graded.text("Ada Alt")
    assert all("Times two!" in graded.text(name) for name in ("ben", "cem"))


def test_each_guard_refuses_and_a_get_changes_nothing(course):
    with desk_on(course) as desk:
        page = desk.page("part/double.essay")
        fields = dict(re.findall(r'name="(student|work|target)" value="(.*?)"', page))
        form, before = fields | {"what": "points", "points": "1"}, snapshot(course)
        port = int(desk.host.partition(":")[2])
        listening = [
            e.laddr
            for e in psutil.Process(desk.process.pid).net_connections()
            if e.status == "LISTEN"
        ]
        assert set(listening) == {("127.0.0.1", port)}
        for root in ("/", "/other-key/", desk.root[:-2] + "/", "/%C3%A4/"):
            assert desk.ask(root=root)[0] == desk.ask("decide", form, root=root)[0] == 403
        for host in ("grader.example", f"grader.example:{port}", "127.0.0.1:1"):
            assert desk.ask(Host=host)[0] == 403
            assert desk.ask("decide", form, Host=host, Origin=f"http://{host}")[0] == 403
        for origin in (None, "null", "http://grader.example", "http://127.0.0.1:1"):
            assert desk.ask("decide", form, Origin=origin)[0] == 403
        assert desk.ask("status", Origin="http://grader.example")[0] == 403
        query = "&".join(map("=".join, form.items()))
        assert desk.ask(f"decide?{query}")[0] == desk.ask("names")[0] == 405
        assert desk.ask("reports/../tasks.yaml")[0] == desk.ask("reports/results.json")[0] == 404
        for wrong in ("5", "-1", "1/2", "one", ""):
            assert desk.ask("decide", form | {"points": wrong})[0] == 400
        assert desk.ask("decide", form | {"work": "another"})[0] == 400
        assert desk.ask("decide", form | {"text": "a" * 5001})[0] == 400
        for path in ("", "history", "reports/index.html", "part/double.double"):
            desk.page(path)
        assert snapshot(course) == before
        assert desk.ask("decide", form)[0] == 303


def test_a_kill_in_mid_save_loses_nothing(course):
    saved_so_far = 0
    for round_ in range(3):
        with desk_on(course) as desk:
            page, done = desk.page("part/double.essay"), []

            def comment_on(desk=desk, page=page, done=done):
                with suppress(Exception):
                    while desk.send(page, "Save only", what="comment", text="a" * 4000) == 303:
                        done.append(1)

            writers = [threading.Thread(target=comment_on) for _ in range(3)]
            for each in writers:
                each.start()
            wait_until(lambda done=done, least=15 + 7 * round_: len(done) > least)
            children = psutil.Process(desk.process.pid).children()
            desk.process.kill()
            for each in writers:
                each.join()
            psutil.wait_procs(children, 60)
        saved_so_far += len(done)
        assert saved_so_far <= len(Marking(course).entries) <= saved_so_far + 3 * (round_ + 1)
    with desk_on(course) as desk:  # It catches up with what the killed one left.
        desk.settled()
    assert results(course).text("Ada Alt").count("a" * 4000) == len(Marking(course).entries)


def test_a_grade_at_the_same_time_damages_nothing(course):
    with desk_on(course) as desk:
        call = command("grade", "--course", course, "--trust", "--no-cache")
        with subprocess.Popen(call, stdout=subprocess.DEVNULL) as other:
            for points in "123":
                assert desk.send(desk.page("part/double.essay"), "Save, and", points=points) == 303
        assert other.returncode == 0
        desk.settled()
    assert results(course).points() == {"Ada Alt": 3, "ben": 2, "cem": 3}


def test_two_markers_split_the_class_and_settle_where_they_differ(course, tmp_path_factory):
    copy = shutil.copytree(course, tmp_path_factory.mktemp("other") / "course")
    with desk_on(copy, marker="Tutor B") as desk:
        for points in "12":
            desk.send(desk.page("part/double.essay"), "Save, and", points=points)
    with desk_on(course) as desk:
        desk.send(desk.page("part/double.essay"), "Save, and", points="4")
        [theirs] = copy.glob("marking/*.jsonl")
        shutil.copy(theirs, course / "marking")
        desk.settled()
        assert results(course).students["Ada Alt"]["needs_review"]
        assert desk.send(desk.page(), "Take the 1 points of Tutor B") == 303
    assert [results(course).parts(name)[1]["points"] for name in ("Ada Alt", "ben")] == [1, 2]


def test_a_team_is_marked_once_in_a_platforms_download(tmp_path):
    course, download, book = full_course(tmp_path)
    grade_here(course, download, "--gradebook", book)
    with desk_on(course, "--lang", "de") as desk:
        assert "double.pdf" in desk.page()
        assert desk.send(desk.page(), "Punkte geben", points="1") == 303
        page = desk.page("part/double.double")
        following = re.search(r'id="next" href="[^"]*/(part/[^"]*)"', page)[1]
        page = desk.page(following)
        assert "Blau" in page and "2 von 4" in page
        assert desk.send(page, "Speichern und", points="2") == 303
    marks = grades(results(course))
    assert marks[1] == marks[2] != marks[4] != ""


def test_the_desk_says_that_it_would_waive_a_late_penalty(tmp_path):
    rules = "deadline: 2025-12-02 23:59\ntimezone: UTC\nlate_penalty: {percent: 10, per: day}\n"
    course = doubling(tmp_path / "course", {}, DOUBLE_YAML + rules)
    grade_here(course, saved(tmp_path / "d.zip", {"ada_LATE_1_9001_double.py": RIGHT}))
    with desk_on(course) as desk:
        assert "handed_in" in desk.page()
        assert desk.send(desk.page(), "Waive the late penalty: 2 of 2 points") == 303
    assert not results(course).students["1"]["needs_review"]


def test_a_reading_is_taken_and_a_doubt_is_kept(tmp_path):
    unclear = """
        words = open("input.txt").read().split()
        print("Words:", len(words))
        print("Sum:", sum(int(word) for word in words if word != "20"))
    """
    needy = "import absent_module\ndef part_one(text): return 1"
    students = {"two": {"sums.py": unclear}, "needs": {"sums.py": needy}}
    graded = grade_here(puzzle_course(tmp_path, students))
    assert all(each["needs_review"] for each in graded.students.values()), graded.terminal
    with desk_on(tmp_path) as desk:
        for answer in ("reading, for 4.5 points", "reading, for 0 points", "Keep 0 of 9 points"):
            assert desk.send(desk.page(), answer) == 303
            desk.settled()
    graded = results(tmp_path)
    assert graded.points() == {"needs": 0, "two": 4.5}
    assert not any(each["needs_review"] for each in graded.students.values())


def test_without_a_run_or_a_port_it_says_why(tmp_path, course):
    done = grader("review", "--course", course, "--out", course / "none", "--no-browser")
    assert done.returncode == 2 and "Run `grader grade` first" in done.stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = grader(
            "review",
            "--out",
            course / "reports",
            "--port",
            taken.getsockname()[1],
            cwd=course / "reference",
        )
    assert done.returncode == 2 and "cannot be used" in done.stderr
