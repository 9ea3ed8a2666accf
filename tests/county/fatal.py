"""A task that takes its process down, in a module that a new process can import."""

import os

from titlechain.workbench.batch.tasks import Task


class Fatal(Task):
    def perform(self, unit):
        return os._exit(1) if unit == "fatal" else unit.upper()

    def lost(self, unit):
        return f"lost {unit}"
