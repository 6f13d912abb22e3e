"""The man page, and the completions as the real shells offer them. What is expected comes from the help."""
import re
import subprocess

import pexpect
import pytest
from conftest import Lookmeter

FILES = {"a.png", "my scene.json", "shots"}


class Terminal:
    """An interactive shell. Its setup makes it print each candidate between << and >>."""

    def __init__(self, folder, command, setup):
        env = {"PATH": "/usr/bin:/bin", "HOME": str(folder.parent), "TERM": "dumb"}
        self.shell = pexpect.spawn(command, cwd=folder, env=env, encoding="utf-8", dimensions=(500, 500), timeout=30)
        self.shell.delaybeforesend = None
        self.shell.sendline(f"{setup}; echo RE''ADY")
        self.shell.expect("READY")

    def type(self, keys):
        # ^A ^K clears the line. Between two prompts, the terminal itself would act on a ^U.
        self.shell.send(f"{keys}\x01\x0becho DO''NE\n")
        self.shell.expect("DONE")
        return self.shell.before


def bash(folder):
    """Esc * puts every candidate on the line, which is then printed word by word."""
    terminal = Terminal(folder, "bash --norc --noprofile", "source ../bash; lookmeter() { printf '<<%s>>' \"$@\"; }")

    def offered(line):
        words = re.findall("<<(.*?)>>", terminal.type(f"{line}\x1b*\n"))
        start = len(line.split(" ")) - 2
        return {re.sub("^--[a-z-]+=", "", word) for word in words[start:]} - {line.split(" ")[-1], ""}
    return offered, terminal


def zsh(folder):
    (folder.parent / "_lookmeter").write_text((folder.parent / "zsh").read_text())
    (folder.parent / "setup").write_text("""
        fpath=(${PWD:h} $fpath); autoload compinit; compinit -u -D; unsetopt autolist; bindkey -e
        compadd() {
            [[ ${@[1,(i)(-|--)]} == *-[OAD]\\ * ]] && { builtin compadd "$@"; return }
            local -a found
            builtin compadd -O found "$@"
            printf '<<%s>>' ${(Q)found}
            builtin compadd "$@"
        }""")
    terminal = Terminal(folder, "zsh -f", "source ../setup")
    return lambda line: set(re.findall("<<(.*?)>>", terminal.type(line + "\t"))) - {""}, terminal


def fish(folder):
    def offered(line):
        done = subprocess.run(["fish", "-c", "source ../fish; complete -C $argv[1]", line], cwd=folder, text=True,
                              capture_output=True, env={"PATH": "/usr/bin:/bin", "HOME": str(folder.parent)})
        assert done.stderr == ""
        return {re.sub("^--[a-z-]+=|/$", "", row.split("\t")[0]) for row in done.stdout.splitlines()}
    return offered, None


@pytest.fixture(scope="module", params=[bash, zsh, fish])
def offered(request, tmp_path_factory):
    program = Lookmeter(tmp_path_factory.mktemp("shell"))
    name = request.param.__name__
    program.write(name, program.run("help", "--generate", name).stdout)
    for file in "a.png", "my scene.json", "shots/b.png":
        program.write(f"work/{file}", "")
    complete, terminal = request.param(program.folder / "work")
    yield lambda line: complete("lookmeter " + line)
    if terminal:
        terminal.shell.close()


@pytest.fixture(scope="module")
def helps(tmp_path_factory):
    """For each command, the term and the meaning of each option."""
    program = Lookmeter(tmp_path_factory.mktemp("help"))
    listed = program.run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return {name: re.findall(r"^  (-.*?)  +(.*)", program.run("help", name).stdout, re.M)
            for name in re.findall(r"^  (\w+)", listed, re.M)}


def test_commands_and_their_options_are_those_of_the_help(offered, helps):
    assert offered("") == offered("help ") == set(helps)
    assert offered("--v") == {"--version"}
    for command, options in helps.items():
        assert offered(f"{command} --") == {re.search(r"--[\w-]+", term)[0] for term, _ in options}, command


@pytest.mark.parametrize("line, expected", [
    ("render ", FILES), ("render my", {"my scene.json"}), ("render a.png ", set()), ("diff a.png ", FILES),
    ("render --time 0..2:1 --set a=1 --json ", FILES), ("measure a.png a.png ", FILES), ("color ", set()),
    ("render a.png -o ", FILES), ("render a.png --looks ", FILES), ("check -o ", {"shots"}),
    ("check --junit=a", {"a.png"}), ("render --size ", set()), ("render --samples ", {"1", "4"}),
    ("render --gl=", {"osmesa", "egl"}), ("render --tone-mapping=a", {"aces", "agx"}), ("render --phase ", {"all"}),
    ("render --pipeline ", {"direct", "composer"}), ("explain --measure warm", {"warmCoverage"}),
    ("look res", {"resolve", "reset"}), ("look --json list ", FILES), ("look set a.png ", set()),
])
def test_choices_where_they_are_fixed_and_files_where_files_go(offered, line, expected):
    found = offered(line)
    assert found == expected or (not expected and all(word.startswith("-") for word in found))  # zsh turns to options


@pytest.mark.parametrize("option", ["--blending", "--tone-mapping"])
def test_every_choice_that_is_offered_is_taken(offered, lookmeter, helps, option):
    meaning = next(meaning for term, meaning in helps["color"] if term.startswith(option))
    choices = offered(f"color {option} ")
    assert choices == set(re.findall(r"\w+", meaning)) - {"the", "default", "or"}
    for choice in choices:
        lookmeter.run("color", "red", option, choice)


def test_the_man_page_is_sound_and_says_all_that_the_help_does(lookmeter, helps):
    page = lookmeter.run("help", "--generate", "man", env={"SOURCE_DATE_EPOCH": "86400"}).stdout
    assert page.startswith(".TH LOOKMETER 1 1970-01-02 ")
    lint = subprocess.run(["mandoc", "-Tlint", "-Wwarning"], input=page, capture_output=True, text=True)
    assert (lint.returncode, lint.stdout) == (0, "")
    shown = subprocess.run(["mandoc", "-Tascii", "-Owidth=300"], input=page, capture_output=True, text=True).stdout
    shown = " ".join(re.sub(".\b", "", shown).split())
    for command, options in helps.items():
        assert f"lookmeter {command} " in shown
        assert [term for term, meaning in options if f"{term} {meaning}" not in shown] == []


def test_a_mistake_in_asking_is_named(lookmeter):
    assert "man, bash, zsh, fish" in lookmeter.run("help", "--generate", "tcsh", status=2).stderr
    assert "leave out the command" in lookmeter.run("help", "render", "--generate", "man", status=2).stderr
