"""Draws the README's pictures: runs hubdiff in tmux, and turns each screen into SVG."""
import os
import re
import sys
import tempfile
from html import escape
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests/program"))
from support import SAMPLES, Tmux, command_line, make_demo_repo  # noqa: E402

WIDTH, HEIGHT, MARGIN = 8.4, 17, 10
PAPER, INK = "#16181d", "#d8dee9"
BASIC = ["#16181d", "#f0616d", "#7ec77e", "#e5c07b", "#61afef", "#d38aea", "#56c2d6", "#d8dee9"]
SWITCHES = {1: "bold", 2: "dim", 4: "underline", 7: "reverse"}
RESETS = {22: ["bold", "dim"], 24: ["underline"], 27: ["reverse"], 39: ["ink"], 49: ["paper"]}


def restyle(style, codes):
    for code in map(int, (codes or "0").split(";")):
        for key in list(style) if code == 0 else RESETS.get(code, []):
            style.pop(key, None)
        if code in SWITCHES:
            style[SWITCHES[code]] = True
        elif 30 <= code <= 37 or 40 <= code <= 47:
            style["ink" if code < 40 else "paper"] = BASIC[code % 10]


def draw_run(text, column, row, style):
    ink, paper = style.get("ink", INK), style.get("paper", PAPER)
    if "reverse" in style:
        ink, paper = paper, ink
    x, y = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
    if paper != PAPER:
        yield f'<rect x="{x:.1f}" y="{y}" width="{len(text) * WIDTH:.1f}" height="{HEIGHT}" fill="{paper}"/>'
    looks = {"bold": ' font-weight="bold"', "dim": ' opacity=".55"', "underline": ' text-decoration="underline"'}
    extra = "".join(look for key, look in looks.items() if key in style)
    for word in re.finditer(r"\S+( \S+)*", text):
        yield (f'<text x="{x + word.start() * WIDTH:.1f}" y="{y + 13}" textLength="{len(word[0]) * WIDTH:.1f}" '
               f'fill="{ink}"{extra}>{escape(word[0])}</text>')


def svg_of(screen, size):
    width, height = size[0] * WIDTH + 2 * MARGIN, size[1] * HEIGHT + 2 * MARGIN
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
             'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.95">',
             f'<rect width="100%" height="100%" rx="6" fill="{PAPER}"/>']
    style = {}
    for row, line in enumerate(screen.split("\n")):
        column = 0
        for number, piece in enumerate(re.split("\x1b\\[([0-9;]*)m", line)):
            if number % 2:
                restyle(style, piece)
            else:
                parts += draw_run(piece, column, row, style)
                column += len(piece)
    return "\n".join(parts) + "\n</svg>\n"


def draw(name, size, words, *steps):
    with Tmux(command_line(*words), size) as tmux:
        for keys, awaited in steps:
            tmux.press(*keys)
            tmux.shows(awaited)
        (HERE / f"{name}.svg").write_text(svg_of(tmux.screen("-e", "-N"), size), encoding="utf-8")


def main():
    os.environ["HUBDIFF"] = sys.argv[1]
    draw("browser", (120, 34), ["-C", SAMPLES, "tour"], ([], "slower on Galaxy S24 since"))
    draw("compare", (100, 15), ["-C", SAMPLES, "compare", "tour/variants.csv", "--filter=S24"], ([], "FASTEST"))
    draw("diff", (100, 25), ["-C", SAMPLES / "invented", "before.txt", "after.txt"], ([], "SLOWER"))
    draw("layers", (100, 22), ["-C", SAMPLES / "invented/transformer", "before.json", "after.json"],
         ([], "SLOWER"), (["L"], "by block"))
    with tempfile.TemporaryDirectory() as folder:
        make_demo_repo(f"{folder}/repo")
        draw("history", (100, 27), ["-C", f"{folder}/repo", "log", "decoder.txt"], ([], "spike"), (["n"], "run 9"))


if __name__ == "__main__":
    main()
