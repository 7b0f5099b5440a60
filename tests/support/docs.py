"""Running the examples of a page of the docs, in order.

A `python` block runs with the names of the blocks before it. In a `console` block each command must
print what follows it, where `...` is any text, and exit with 0 unless `echo $?` shows otherwise.
The words after the fence say what else to do:

    file=NAME, append=NAME    write the block to that file
    into=NAME                 put it before the file's last brace
    shows=NAME                the file holds exactly the block
    requires=NAME             leave the block out without that module or tool
    excerpt                   it is a piece of a larger program, and does not run
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

_PRELUDE = f"""
irdlvm() {{ "{sys.executable}" -m irdlvm "$@"; }}
lit() {{ "{sys.executable}" -c 'from lit.main import main; main()' -j1 "$@"; }}
exec 2>&1
"""
_END = "\x1e"


def code_blocks(page):
    """The fenced blocks of a Markdown page, as (language, options, text)."""
    found = re.findall(r"(?m)^```(\w*)(.*)\n((?:.*\n)*?)```$", page.read_text(encoding="utf-8"))
    return [
        (language, dict(word.partition("=")[::2] for word in words.split()), text)
        for language, words, text in found
    ]


def is_available(name):
    return shutil.which(name) is not None or find_spec(name) is not None


class Reader:
    """Follows a page in a folder, with one shell for all its commands."""

    def __init__(self, folder):
        self.home = self.folder = folder
        self.names = {}
        self.shell = subprocess.Popen(
            ["bash"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, encoding="utf-8"
        )
        self.shell.stdin.write(_PRELUDE)

    def follow(self, page):
        with self.shell:
            for language, options, text in code_blocks(page):
                if is_available(options.get("requires", "os")) and "excerpt" not in options:
                    self._block(language, options, text)

    def _block(self, language, options, text):
        if "file" in options:
            (self.folder / options["file"]).write_text(text)
        elif "append" in options:
            path = self.folder / options["append"]
            path.write_text(path.read_text() + text)
        elif "into" in options:
            path = self.folder / options["into"]
            path.write_text(path.read_text().rstrip().removesuffix("}") + text + "}\n")
        elif "shows" in options:
            assert (self.folder / options["shows"]).read_text() == text
        elif language == "python":
            with chdir(self.home):
                exec(compile(text, f"<{text.splitlines()[0]}>", "exec"), self.names)
        elif language == "console":
            self._session(text)

    def _session(self, text):
        status, output = 0, ""
        for step in re.split(r"(?m)^\$ ", re.sub(r"\\\n", "", text))[1:]:
            command, _, shown = step.partition("\n")
            assert status == (int(shown) if command == "echo $?" else 0), output
            status = 0
            if command != "echo $?":
                status, output = self._run(command)
                assert shown.strip() != "...", f"'{command}' must show some of its output"
                matches = doctest.OutputChecker().check_output
                assert matches(shown.strip(), output, doctest.ELLIPSIS), f"{command}\n{output}"
        assert status == 0, output

    def _run(self, command):
        self.shell.stdin.write(f'{{ {command}\n}} < {os.devnull}\necho "{_END}$? $PWD"\n')
        self.shell.stdin.flush()
        output = ""
        while _END not in output:
            line = self.shell.stdout.readline()
            assert line, f"the shell ended at '{command}': {output}"
            output += line
        output, _, ending = output.partition(_END)
        status, folder = ending.rstrip("\n").split(" ", 1)
        self.folder = Path(folder)
        return int(status), output.strip()
