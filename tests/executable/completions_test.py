"""Asks each shell that is installed to complete some command lines: completions_test.py MODFILE."""

import shutil
import subprocess

from harness import InSamples, main

# What has been typed, and all that the shell should offer.
CASES = {
    "modfile val": {"validate"},
    "modfile validate --write-b": {"--write-baseline"},
    "modfile validate --format j": {"json", "junit"},
    "modfile validate --engine ph": {"phobos"},
    "modfile checks zero-div": {"zero-divisor"},
    "modfile archive ex": {"extract"},
}

BASH = """
source "$1"
read -ra COMP_WORDS <<<"$2"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_modfile
printf '%s\\n' "${COMPREPLY[@]}"
"""

# zsh completes only in its line editor, so this types into one and has compadd write its matches down.
ZSH = """
zmodload zsh/zpty
cat >setup.zsh <<END
autoload -U compinit; fpath=(${1:h} \\$fpath); compinit -u -D
compadd() {
    if [[ \\${@[1,(i)(-|--)]} != *-(O|A|D)\\\\ * ]]; then
        local -a found; builtin compadd -O found "\\$@"; print -l -- \\$found >>matches
    fi
    builtin compadd "\\$@"
}
comppostfuncs=(exit)
END
: >matches
zpty shell zsh -f -i
zpty -w shell 'source setup.zsh'
zpty -w shell "$2"$'\\t'
while zpty -r shell line; do :; done
cat matches
"""

POWERSHELL = """
param($script, $line)
. $script
(TabExpansion2 $line $line.Length).CompletionMatches.CompletionText
"""


class Completions(InSamples):
    def check(self, shell: str, script: str, command: list[str]) -> None:
        if shutil.which(command[0]) is None:
            self.skipTest(f"{command[0]} is not installed")
        path = self.folder / self.write(script, self.modfile("completions", shell))
        for line, expected in CASES.items():
            with self.subTest(line):
                said = subprocess.check_output([*command, path, line], cwd=self.folder, text=True, timeout=60)
                self.assertEqual({offer.split()[0] for offer in said.splitlines() if offer}, expected)

    def test_bash(self) -> None:
        self.check("bash", "modfile.bash", ["bash", self.write("ask.bash", BASH)])

    def test_zsh(self) -> None:
        self.check("zsh", "functions/_modfile", ["zsh", "-f", self.write("ask.zsh", ZSH)])

    def test_fish(self) -> None:
        self.check(
            "fish", "modfile.fish", ["fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]"]
        )

    def test_powershell(self) -> None:
        self.check("powershell", "modfile.ps1", ["pwsh", "-NoProfile", self.write("ask.ps1", POWERSHELL)])


if __name__ == "__main__":
    main()
