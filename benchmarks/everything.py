"""Every figure of docs/performance.md, with one command.

    python benchmarks/everything.py DATA                   # about 45 minutes on two cores
    python benchmarks/everything.py DATA --large           # then the millions: 80 minutes more
    python benchmarks/everything.py DATA --only waits routes

DATA is the folder of real exports that the tests use. Each benchmark runs alone, in a process of
its own, and is followed by its time and peak memory. One that fails does not stop the others.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from measuring import COMMAND, cost_of, hardware

from scholarmap.loaders.generated import generate, write_corpus

# A word that starts with @ is a corpus, and one with ~ the atlas built from it.
USUAL = {
    "waits": [],
    "interfaces": ["interfaces ~demo", "interfaces ~wos-archaeology"],
    "suggestions": ["suggestions ~wos-archaeology"],
    "loading": ["reading @wos-archaeology", "loading @wos-archaeology"],
    "networks": [
        "network_quality ~wos-archaeology papers",
        "network_quality ~wos-archaeology authors",
    ],
    "venues": ["trainer", "walks --gds"],
    "fields": ["fields speed --epochs 5"],
    "concepts": ["concepts"],
    "grants": ["grants ~nsf-2012-2016"],
    "aspects": ["aspects ~wos-archaeology"],
    "routes": ["routes"],
    "growth": ["scale 500000"],
}
LARGE = {
    "million": ["loading --generated 1000000 --skip bolt"],
    "questions": ["interfaces ~million"],
    "trails": [
        "trainer --trails 20000000 --timed-epochs 1",
        "walks --papers 50000000 --venues 20000 --trails 100000000",
    ],
    "scale": ["scale 5000000"],
}
BESIDE = {"wos-archaeology": "schemes/ucsd_journals.csv", "nsf-2012-2016": "skos"}


class Bench:
    def __init__(self, data, scratch):
        self.data, self.scratch = data, scratch

    def corpus(self, name):
        folder = self.scratch / name
        if name == "million":
            write_corpus(generate(1_000_000), folder / name)
        elif not folder.exists():
            [archive] = self.data.glob(f"*/{name}.tar.xz")
            shutil.unpack_archive(archive, folder, filter="data")
        [unpacked] = folder.iterdir()
        return unpacked

    def command(self, title, *words, **variables):
        run = partial(cost_of, env=os.environ | variables, stderr=subprocess.DEVNULL)
        print(f"{title}: {run(*COMMAND, *words)}", flush=True)

    def home(self, name):
        home = self.scratch / "homes" / name
        if home.exists():
            return home
        if name == "demo":
            self.command("demo", "demo", "--no-ui", "--home", home)
        else:
            beside = [self.data / BESIDE[name]] if name in BESIDE else []
            self.command(f"build {name}", "build", self.corpus(name), *beside, "--home", home)
        return home

    def waits(self):
        self.command("--help", "--help")
        first, kernels = self.scratch / "homes" / "first", str(self.scratch / "kernels")
        self.command("demo, compiling", "demo", "--no-ui", "--home", first, NUMBA_CACHE_DIR=kernels)
        for name in ("demo", "openalex-synergy", "wos-jpl", "wos-archaeology"):
            self.stop_servers()
            home = self.home(name)
        self.stop_servers()
        for title in ("starting the server", "again", "and again"):
            self.command(f"similar, {title}", "similar", "venues", "Antiquity", "--home", home)

    def script(self, line):
        name, *words = line.split()
        made = {"@": self.corpus, "~": self.home}
        given = [made[word[0]](word[1:]) if word[0] in made else word for word in words]
        print(f"\n### {line}", flush=True)
        script = Path(__file__).with_name(f"{name}.py")
        print(f"The benchmark took {cost_of(sys.executable, script, *given, stdout=None)}")

    def stop_servers(self):
        for home in self.scratch.glob("homes/*"):
            cost_of(*COMMAND, "db", "stop", "--home", home, stderr=subprocess.DEVNULL)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--only", nargs="+", choices=[*USUAL, *LARGE])
    given, failed = parser.parse_args(), []
    for name in [*os.environ]:  # never a database that somebody works with
        if name.startswith("SCHOLARMAP_NEO4J"):
            del os.environ[name]
    print(hardware())
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.data.resolve(), Path(scratch))
        for group in given.only or [*USUAL, *(LARGE if given.large else ())]:
            print(f"\n## {group}", flush=True)
            jobs = [partial(bench.script, line) for line in (USUAL | LARGE)[group]]
            for job in jobs or [bench.waits]:
                try:
                    job()
                except subprocess.CalledProcessError as error:
                    failed.append(str(error))
                finally:
                    bench.stop_servers()
    sys.exit("\n".join(failed) or None)


if __name__ == "__main__":
    main()
