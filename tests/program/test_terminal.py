"""The screens in a real terminal: tmux."""
import os
import shutil
import signal
import subprocess
from pathlib import Path

from support import AFTER, BEFORE, SAMPLES, ProgramTest, Tmux, command_line, make_demo_repo, page, wait_for, write

BROWSE = command_line("-C", SAMPLES, "real")


def mouse(button, x, y):
    return "\x1b[M" + "".join(chr(32 + number) for number in (button, x, y))


def sgr_mouse(button, ending):
    return f"\x1b[<{button};10;5{ending}"


class Terminal(ProgramTest):
    def test_browse_mark_diff_and_quit(self):
        with Tmux(BROWSE) as tmux:
            tmux.shows("Jobs · 4")
            tmux.press("Space", "j", "d")
            tmux.shows("12.0× FASTER")
            tmux.press("Escape")
            tmux.shows("Jobs · 4")
            tmux.press("q")
            tmux.shows("exit=0", without="Jobs")

    def test_history_of_a_job_down_to_a_diff(self):
        make_demo_repo(".")
        with Tmux(command_line()) as tmux:
            tmux.shows("Jobs · 3")
            tmux.press("H")
            tmux.shows("14 points")
            tmux.press("n", "Enter")
            tmux.shows("1.55× SLOWER", "12 layers left the NPU")

    def test_reload_takes_in_a_new_file(self):
        write("a.txt", page())
        with Tmux(command_line()) as tmux:
            tmux.shows("Jobs · 1")
            write("b.txt", page(name="other"))
            tmux.press("R")
            tmux.shows("Jobs · 2")

    def test_any_size_and_back(self):
        with Tmux(BROWSE) as tmux:
            tmux.shows("Jobs")
            for width, height in ((1, 1), (9, 3), (200, 60)):
                tmux.call("resize-window", "-x", width, "-y", height)
                tmux.press("j")
            tmux.shows("(?m)^┌.{198}┐$")

    def test_terminals_of_every_kind(self):
        for setting, patterns in (("TERM=no-such-terminal", ["not known here", "┌"]), ("TERM=vt100", ["Jobs"]),
                                  ("TERM=dumb", ["trocr_decoder", "exit=0"]), ("LC_ALL=C", [r"\A[ -~\n]*Jobs[ -~\n]*\Z"])):
            with self.subTest(setting), Tmux(f"{setting} {BROWSE}") as tmux:
                tmux.shows(*patterns)

    def test_colours_suit_the_terminal(self):
        diff = command_line(BEFORE, AFTER, "--theme", "dark")
        for setting, eight, many in (("", False, True), ("TERM=xterm", True, False), ("NO_COLOR=1", False, False)):
            with self.subTest(setting), Tmux(f"{setting} {diff}") as tmux:
                tmux.shows("SLOWER")
                painted = tmux.screen("-e")
                self.assertEqual(("\x1b[31m" in painted, "38;5;" in painted), (eight, many))

    def test_a_direct_colour_terminal_gets_the_colours_of_the_palette(self):
        setter = r"\E[%?%p1%{8}%<%tN%p1%d%eN8;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d%;m"
        write("direct", f"direct|direct colour,\n RGB, colors#0x1000000, setaf={setter.replace('N', '3')},\n"
              f" setab={setter.replace('N', '4')}, ccc@, initc@, use=xterm-256color,\n")
        subprocess.run(["tic", "-x", "-o", "terminfo", "direct"], check=True, capture_output=True)
        for theme, code in (("dark", "48;2;215;0;0m"), ("default", "[31m")):
            diff = command_line(BEFORE, AFTER, "--theme", theme)
            with self.subTest(theme), Tmux(f"TERMINFO=terminfo TERM=direct {diff}") as tmux:
                tmux.shows("SLOWER", without="not known")
                self.assertIn(code, tmux.screen("-e"))

    def test_printed_colours_suit_the_terminal(self):
        diff = command_line(BEFORE, AFTER, "--theme=dark", "--format=text")
        for setting, eight, many in (("", False, True), ("TERM=xterm-color", True, False), ("TERM=vt100", False, False),
                                     ("TERM=xterm-mono", False, False), ("TERM=xterm COLORTERM=truecolor", False, True),
                                     ("TERM=no-such-terminal", False, True), ("NO_COLOR=1", False, False)):
            with self.subTest(setting), Tmux(f"{setting} {diff}", size=(100, 60)) as tmux:
                tmux.shows("exit=0")
                painted = tmux.screen("-e")
                self.assertEqual(("\x1b[31m" in painted, "38;5;" in painted), (eight, many))

    def test_forced_colour_suits_the_terminal_too(self):
        for term, many in (("linux", False), ("dumb", False), ("xterm-256color", True)):
            text = self.text(BEFORE, AFTER, "--theme=dark", "--color=always", env={"TERM": term})
            self.assertEqual(("\x1b[" in text, "38;5;" in text), (True, many), term)

    def test_a_relative_config_folder_is_ignored(self):
        for folder, colour in (("here", 201), ("home/.config", 202)):
            write(f"{folder}/hubdiff/themes/default.json", f'{{"roles": {{"verdict_bad": "{colour}"}}}}')
        environment = {"XDG_CONFIG_HOME": "here", "HOME": f"{self.folder}/home", "TERM": "xterm-256color"}
        self.assertIn("38;5;202m", self.text(BEFORE, AFTER, "--theme=default", "--color=always", env=environment))

    def test_the_tour_fills_the_panes_and_leads_to_a_history_a_diff_and_layers(self):
        with Tmux(command_line("-C", shutil.copytree(SAMPLES / "tour", "tour")), size=(120, 36)) as tmux:
            tmux.shows("demo_captioner is 1.44× slower", "2 Inputs", "3 Stages", "4 Runtime options", "5 Layers", "6 Runs")
            tmux.press("l", "j", "Space", *"jjjjjjj", "d")
            tmux.shows("SLOWER", "3 layers left the NPU")
            tmux.press("L")
            tmux.shows("Gelu", without="Compute units")
            tmux.press("q", "q", "H")
            tmux.shows("8 points", "spike", "step")

    def test_keys_after_a_paste_act_on_the_filtered_rows(self):
        with Tmux(BROWSE) as tmux:
            tmux.shows("Jobs · 4")
            tmux.call("load-buffer", write("pasted", "/" + "r " * 5000 + "trocr\r\r"))
            tmux.call("paste-buffer")
            tmux.shows("jpxlm8k1p", without="Jobs ·")

    def test_no_screen_chooses_a_job_that_a_slower_one_has_replaced(self):
        write("r.csv", "Model,Device,Precision,Date,Latency (ms)\notter,S24,float,2026-01-01,10\n"
                       "otter,S24,w8a8,2026-01-01,11\notter,S24,w8a16,2026-01-01,11.5\notter,S24,float,2026-02-01,15\n")
        with Tmux(command_line("r.csv", "--filter=time<12ms")) as tmux:
            tmux.shows("Jobs · 3 of 4", r"\* 11.0 ms")
            for key, sign in (("b", "best time"), ("c", "2 jobs side by side"), ("p", "against time")):
                tmux.press(key)
                tmux.shows(sign, "w8a16", without="float")
                tmux.press("q")
                tmux.shows("Jobs · 3 of 4")

    def test_an_older_job_under_another_name_has_the_variants_of_its_series(self):
        rows = (("01", "float", 10), ("02", "float", 11), ("02", "w8a8", 5))
        write("r.csv", "model,device,precision,date,latency_ms\n" + "".join(
            f"otter_2026-{month}-01,S24,{precision},2026-{month}-01,{ms}\n" for month, precision, ms in rows))
        with Tmux(command_line("r.csv")) as tmux:
            tmux.shows(r">.*otter_2026-01-01")
            tmux.press("c")
            tmux.shows("w8a8, 2.20× faster than float")

    def test_the_keys_of_a_job_on_a_models_row(self):
        rows = [f"otter,S24,{threads},{threads}.0,jdemo{threads:04}" for threads in range(1, 14)] + ["wren,,1,2.0,jdemo0099"]
        write("r.csv", "model,device,threads,latency_ms,job_id\n" + "\n".join(rows))
        with Tmux(command_line("r.csv")) as tmux:
            tmux.shows("2 models · 14 jobs")
            tmux.press("g", "Space")
            tmux.shows("This is a model")
            tmux.press("v")
            tmux.shows("otter,S24,1,1.0")
            tmux.press("q", "G", "k")
            tmux.shows(r">.*wren")
            tmux.press("Space")
            tmux.shows(r"\*.*wren.*baseline")

    def test_a_wide_table_starts_with_the_best_of_the_model_in_hand(self):
        rows = [f"{model},S24,w{bits}a16,{20 - bits}.0" for model in ("otter", "wren") for bits in range(2, 9)]
        write("r.csv", "model,device,precision,latency_ms\n" + "\n".join(rows))
        with Tmux(command_line("r.csv"), (80, 24)) as tmux:
            tmux.shows("14 jobs")
            tmux.press("G", "b")
            tmux.shows(r">wren +\* 12.0 ms · w8a16")

    def test_long_fields_do_not_crowd_out_a_column(self):
        write("r.csv", f"precision,device,latency_ms,{'long_' * 9}field\nfloat,S24,4.0,{'a' * 45}\nw8a8,S24,2.0,{'b' * 45}\n")
        with Tmux(command_line("compare", "r.csv"), (80, 24)) as tmux:
            tmux.shows(r"Inference +4.0+ ms +2.0+ ms")

    def test_a_table_counts_the_notes_about_files_in_its_frame(self):
        write("r.csv", "Model,Device,Precision,Latency (ms)\notter,S24,float,10\notter,S24,w8a8,5\notter,Apple M2,float,3\n")
        with Tmux(command_line("r.csv", "--by=precision"), (80, 24)) as tmux:
            tmux.shows("best time", "! 1 note", without="Apple")
            tmux.press("!")
            tmux.shows("Apple M2")

    def test_a_character_may_arrive_in_pieces(self):
        with Tmux(BROWSE) as tmux:
            tmux.shows("Jobs · 4")
            tmux.press("-H", *(f"{byte:x}" for byte in "/a模".encode()[:-1]))
            tmux.shows("/a")
            tmux.press("-H", *(f"{byte:x}" for byte in "模".encode()[-1:] + b"\xe6b"))
            tmux.shows("/a模b")

    def test_no_mouse_report_holds_up_a_signal(self):
        for term, report in (("xterm-256color", sgr_mouse(0, "M") + sgr_mouse(0, "m")),
                             ("xterm-256color", sgr_mouse(2, "M")), ("xterm-256color", "\x1b[<0;1"),
                             ("tmux-256color", mouse(2, 10, 4)), ("tmux-256color", "\x1b[M ")):
            with self.subTest(report), Tmux(f"TERM={term} sh -c 'echo $$ >pid; exec {BROWSE} --mouse'") as tmux:
                tmux.shows("Jobs · 4")
                # The screen changes only once the report behind the key has been read.
                tmux.press("-l", "G" + report)
                tmux.shows(">[ !]*(trocr|whisper)")
                os.kill(int(Path("pid").read_text()), signal.SIGTERM)
                tmux.shows("exit=143")

    def test_wide_and_combining_characters_keep_columns_straight(self):
        write("a.txt", page(name="模型模型"))
        write("b.txt", page(name="cafe\u0301_net"))
        with Tmux(command_line()) as tmux:
            wide, combined = (next(line for line in tmux.shows("Jobs · 2").splitlines() if name in line)
                              for name in ("模型", "_net"))
            self.assertEqual(wide.index("tflite") + 4, combined.index("tflite") - 1)

    def test_keys_work_with_piped_input(self):
        with Tmux(f"cat {BEFORE} | {command_line('-')}") as tmux:
            tmux.shows("demo_decoder")
            tmux.press("q")
            tmux.shows("exit=0")

    def test_clicks_and_the_wheel(self):
        with Tmux(f"{BROWSE} --mouse") as tmux:
            tmux.shows("> *pi05")
            tmux.press("-l", mouse(0, 10, 5) + mouse(3, 10, 5))
            tmux.shows("> *trocr")
            tmux.press("-l", mouse(64, 10, 4))
            tmux.shows("> *pi05")

    def test_a_mouse_report_in_two_pieces_is_no_keys(self):
        click = sgr_mouse(0, "M") + sgr_mouse(0, "m")
        for cut in (3, 6):
            with self.subTest(cut), Tmux(f"TERM=xterm-256color {BROWSE} --mouse") as tmux:
                tmux.shows("> *pi05")
                tmux.press("-l", "G" + click[:cut])
                tmux.shows(">[ !]*whisper")
                tmux.press("-l", click[cut:])
                tmux.shows("> *trocr")

    def test_the_editor_gets_the_line_and_the_path_as_one_argument(self):
        write("a b;c.csv", "model,device,latency_ms\notter,Samsung Galaxy S24,5.0\n")
        editor = write("editor", '#!/bin/sh\nprintf "%s|" "$@" >opened; sed -i s/5.0/7.0/ "$2"\n')
        os.chmod(editor, 0o755)
        with Tmux(f"VISUAL=./editor {command_line()}") as tmux:
            tmux.shows("5.0 ms")
            tmux.press("e")
            tmux.shows("7.0 ms")
        self.assertRegex(Path("opened").read_text(), r"^\+2\|[^|]*a b;c\.csv\|$")

    def test_copy_reaches_the_clipboard(self):
        with Tmux(command_line(BEFORE, AFTER)) as tmux:
            tmux.shows("SLOWER")
            tmux.press("y")
            self.assertIn("1.55× SLOWER", wait_for(lambda: tmux.call("show-buffer"), tmux.screen))

    def test_suspend_and_resume(self):
        with Tmux("PS1=prompt: bash --norc") as tmux:
            tmux.shows("prompt:")
            tmux.press(BROWSE, "Enter")
            tmux.shows("Jobs · 4")
            tmux.press("C-z")
            tmux.shows("Stopped", without="Jobs ·")
            tmux.press("fg", "Enter")
            tmux.shows("Jobs · 4")
            tmux.press("j")
            tmux.shows("> *trocr")

    def test_every_way_out_restores_the_terminal(self):
        for way in ("Q", "C-c", signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            run = f"trap : INT; stty -g >before; sh -c 'echo $$ >pid; exec {BROWSE} --mouse'; stty -g >after"
            with self.subTest(way), Tmux(run) as tmux:
                tmux.shows("Jobs")
                if isinstance(way, str):
                    tmux.press(way)
                else:
                    os.kill(int(Path("pid").read_text()), way)
                tmux.shows("exit=")
                self.assertEqual(Path("before").read_text(), Path("after").read_text())
                self.assertEqual(tmux.call("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"), "001\n")
