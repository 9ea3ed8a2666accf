"""A title file worked on from the command line, with invented runsheets."""

import shlex

from typer.testing import CliRunner

import titlechain
from titlechain.cli.app import app

HEADINGS = "Instrument,Dated,Reference,Grantor,Grantee,Remarks"
FIRST = "WD,1950-05-03,Book 150 Page 10,Nora Vane,Mary Holt,"
SECOND = "WD,1960-05-03,Book 160 Page 10,Mary Holt,Ida Pell,"
MARRIED = SECOND.replace("Mary Holt", "Mary Vance")
JOIN = 'same-party "Mary Holt" "Mary Vance"'


def runsheet(*rows, header=""):
    return "\n".join((header, HEADINGS, *rows)).lstrip("\n") + "\n"


class Job:
    def __init__(self, folder):
        self.folder, self.path = folder, folder / "job.title"

    def run(self, line, exits=0):
        result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result.output

    def add_file(self, name, text, options="", exits=0):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.run(f"add job.title {name} {options}", exits)

    def add(self, *rows, name="runsheet.csv", header="", options=""):
        return self.add_file(name, runsheet(*rows, header=header), options)

    def decide(self, line, exits=0):
        return self.run(f"decide job.title {line} --reason 'Seen of record' --by Examiner", exits)

    def refused(self, line):
        before = self.path.read_bytes()
        message = self.decide(line, exits=2)
        assert self.path.read_bytes() == before
        return message

    @property
    def results(self):
        return titlechain.examine(self.path)

    @property
    def result(self):
        [result] = self.results
        return result

    @property
    def owners(self):
        return "; ".join(sorted(f"{o.party} {o.interest} {o.estate}" for o in self.result.owners))

    @property
    def outcome(self):
        return self.result.verdict, self.owners

    def codes(self, kind):
        return [notice.code for notice in getattr(self.result, kind)]

    def entry(self, entry_id):
        return next(entry for entry in self.result.entries if entry.entry == entry_id)
