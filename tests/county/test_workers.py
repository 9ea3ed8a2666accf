"""The same bytes in the same order from this process, a pool of processes and a Dask cluster."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from county.exports import acris, examine, flat, save, save_all
from county.fatal import Fatal

from evals.specimen_scans import scanned, typed_page
from titlechain.workbench.batch.processes import Processes
from titlechain.workbench.batch.workers import in_order
from titlechain.workbench.benchmark.certificates import certificate

DEED = """WARRANTY DEED
KNOW ALL MEN BY THESE PRESENTS, that {0}, Grantor, for ten dollars, does hereby grant, bargain, sell
and convey unto {1}, Grantee, Lot 4, Block 2, Tern Addition, to have and to hold forever.
In witness whereof Grantor has signed this deed on June 2, {2}.
"""
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def mixed_folder():
    save_all(acris(), "job")
    save("job/index.csv", [*flat(), ["garbage"]])
    for number in range(9):
        save(f"job/abstract-{number}.txt", certificate(number)[0])
    save("job/deed-1.txt", DEED.format("Ann Orr", "Bo Pell", 1950))
    save("job/deed-2.txt", DEED.format("Bo Pell", "Cy Rudd", 1960))
    Path("job/damaged.pdf").write_bytes(b"%PDF-1.4\n%broken")
    return "job"


def scans():
    """One file that a worker reads whole, and one that is shared out by the page."""
    lines = [["1. Deed from Ann Orr to Bo Pell, dated June 2, 1950."]]
    lines += [[f"{n}. Deed from Bo Pell to Cy Rudd, dated May 1, 196{n}."] for n in (2, 3)]
    pages = [scanned(typed_page(text, "Times-Roman", 12), "clean") for text in lines]
    first, *others = (page.crop((0, 0, page.width, page.height // 7)) for page in pages)
    Path("scans").mkdir()
    first.save("scans/one.png")
    first.save("scans/three.tif", save_all=True, append_images=others)
    return "scans"


def all_of(result):
    messages = [
        line for line in result.stderr.splitlines() if not line.startswith(("Reading", "Examining"))
    ]
    return result.stdout, messages, result.exit_code


@pytest.fixture
def cluster(tmp_path_factory):
    """The workers start in another folder, so the client's relative paths mean nothing to them."""
    folder = tmp_path_factory.mktemp("cluster")
    contact = folder / "scheduler.json"
    environment = os.environ | {"TITLECHAIN_HOME": str(folder), "TMPDIR": str(folder)}
    started = []

    def start(kind, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *LOOPBACK, *options]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command += ["--scheduler-file", str(contact)]
        started.append(subprocess.Popen(command, cwd=folder, env=environment, **quiet))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny")
        from distributed import Client

        for _ in range(1200):
            if contact.exists() and contact.read_text().rstrip().endswith("}"):
                break
            time.sleep(0.05)
        address = json.loads(contact.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
            yield address, client, started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_processes_give_what_one_gives():
    folder = mixed_folder()
    alone = examine(folder, "--json")
    assert (len(alone.stdout.splitlines()), alone.exit_code) == (9 + 14 + 14 + 1, 2)
    assert all_of(examine(folder, "--json", "--workers", "2")) == all_of(alone)


def test_scans_are_read_alike_by_workers(monkeypatch, tmp_path):
    folder = scans()
    monkeypatch.setenv("TITLECHAIN_HOME", str(tmp_path / "here"))
    alone = examine(folder, "--json")
    assert [len(json.loads(line)["entries"]) for line in alone.stdout.splitlines()] == [1, 3]
    monkeypatch.setenv("TITLECHAIN_HOME", str(tmp_path / "there"))
    assert all_of(examine(folder, "--json", "--workers", "2")) == all_of(alone)


def test_a_cluster_that_loses_a_worker_gives_the_same_output(cluster, monkeypatch):
    address, client, workers = cluster
    folder = mixed_folder()
    save("job/a-county.tsv", flat(40), "\t")
    alone = examine(folder, "--json")
    from titlechain.workbench.batch.cluster import Cluster

    start, sent = Cluster.start, []

    def start_then_kill(self, task):
        """Kills a worker once the scheduler shows it at work on one of the first tasks."""
        sent.append(wait := start(self, task))
        if len(sent) == 6:
            pids = client.run(os.getpid)
            while not (busy := [name for name, keys in client.processing().items() if keys]):
                sent.append(start(self, task))
            next(worker for worker in workers if worker.pid == pids[busy[0]]).kill()
        return wait

    monkeypatch.setattr(Cluster, "start", start_then_kill)
    assert all_of(examine(folder, "--json", "--scheduler", address)) == all_of(alone)
    assert len(client.nthreads()) == 1 < len(sent) - 6


def test_a_unit_that_kills_its_process_is_the_only_one_lost():
    with closing(Processes(1)) as workers:
        assert list(in_order(workers, [Fatal(None, ["fatal", "b"])])) == ["lost fatal", "B"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--scheduler", "nonsense://127.0.0.1"), "no Dask scheduler answered"),
        (("--scheduler", "tcp://127.0.0.1:1", "--workers", "2"), "not both"),
    ],
)
def test_a_wrong_cluster_is_a_wrong_call(options, cause):
    result = examine(save("index.csv", flat()), *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)
