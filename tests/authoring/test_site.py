import base64

import pytest

from judge import cli
from judge.authoring.statements import render_statement, statement_file
from judge.course.locate import find_exercise
from tests.helpers import ROOT, serious_findings, visit, write_files

PIXEL = base64.b64decode("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=")


@pytest.fixture
def rendered(course):
    return lambda text: render_statement(find_exercise("som", course(statement=text)), "nl", "/m/")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("$$a_1$$ en $$b_2$$", '<math display="inline"><mrow><msub><mi>b</mi>'),
        ("$$\na\n- b\n$$", '<math display="block">'),
        ("$$\\text{a<b}$$ na", "<mtext>a&lt;b</mtext>"),
        ("$$\\frac{$$", "<"),
        ("<p>$$x$$</p>", "<mi>x</mi>"),
        ("van $5 naar $6, `$$x$$`", "van $5 naar $6, <code>$$x$$</code>"),
        ("|a|\n|-:|\n|1|\n{:.table}", '<td style="text-align:right">1</td>\n</tr>\n</tbody>'),
        ("|-+-|\n|a|b|\n|-|-|\n|1|2|\n|-+-|", "<td>2</td>\n</tr>\n</tbody>"),
        ("{: .callout}\n> let op{:.x}", "<blockquote>\n<p>let op</p>"),
        ('<div markdown="1">\n**a**\n</div>', "<strong>a</strong>"),
        ("![kaart](https://example.org/a.png)", '<a href="https://example.org/a.png"'),
    ],
)
def test_markdown(rendered, text, html):
    assert html in rendered(text)


@pytest.mark.parametrize(
    "text",
    [
        "<script>kwaad()</script>",
        "<style>@import 'kwaad'</style>",
        '<img src="x" onerror="kwaad()" srcset="//kwaad.example/a.png 1x">',
        '<a href="javascript:kwaad()">a</a> <a href="data:text/html,kwaad">b</a>',
        '<iframe src="https://kwaad.example"></iframe><form action="kwaad"></form>',
        '<table><tr><td style="background:url(//kwaad.example)">a</td></tr></table>',
        "$$\\href{javascript:kwaad()}{a}$$",
        '<svg><image href="https://kwaad.example"/></svg>',
    ],
)
def test_nothing_runs_or_loads(rendered, text):
    assert "kwaad" not in rendered(text)


def test_only_what_a_statement_shows_is_ever_served(course):
    names = ["a b.png", "media/data.txt", "exercise.yaml", "../../buiten.png", "link.png"]
    root = course(statement=" ".join(f"[x](<{name}>)" for name in names))
    folder = write_files(root / "exercises/som", dict.fromkeys([*names[:2], "toets.png"], PIXEL))
    (root / "buiten.png").write_bytes(PIXEL)
    (folder / "link.png").symlink_to(folder / "exercise.yaml")
    location = find_exercise(folder)
    assert [n for n in (*names, "toets.png", "\0") if statement_file(location, n)] == names[:2]
    assert 'href="/m/a%20b.png"' in render_statement(location, "nl", "/m/")


def test_an_exercise_that_has_not_opened_is_withdrawn(course, tmp_path):
    output = write_files(tmp_path / "site", {"CNAME": "mijn"})
    arguments = ["site", "--course", str(course()), "--output", str(output)]
    assert cli.run(arguments) == 0 and (output / "som/index.html").exists()
    course(yaml="opens: 2999-01-01")
    assert cli.run(arguments) == 0
    assert sorted(path.name for path in output.iterdir()) == [".judge-site", "CNAME", "index.html"]


def test_somebody_elses_page_is_not_overwritten(course, tmp_path):
    output = write_files(tmp_path / "site", {"index.html": "mijn"})
    assert cli.run(["site", "--course", str(course()), "--output", str(output)]) == 2
    assert (output / "index.html").read_text() == "mijn"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_work_in_a_browser(browser, course, tmp_path, scheme):
    statement = (ROOT / "exercises/woordzoeker/statement.md").read_text("utf-8")
    root = course(statement=f"{statement}\n![stip](stip.gif)\n", yaml="title: <b>Som</b>")
    write_files(root, {"exercises/som/stip.gif": PIXEL})
    assert cli.run(["site", "--course", str(root), "--output", str(tmp_path / "site")]) == 0
    phone = {"width": 360, "height": 700}
    page = visit(
        browser, (tmp_path / "site/index.html").as_uri(), color_scheme=scheme, viewport=phone
    )
    page.get_by_role("link", name="<b>Som</b>").click()
    page.wait_for_load_state()
    assert page.locator("h1").all_inner_texts() == ["<b>Som</b>"]
    assert page.locator("math").count() >= 3
    assert page.evaluate("[document.images[0].naturalWidth, document.body.scrollWidth]") == [1, 360]
    assert (page.complaints, serious_findings(page)) == ([], [])
