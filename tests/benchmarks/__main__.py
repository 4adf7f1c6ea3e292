"""Wordkin and its peers in turn, on one corpus. Run from tests/: python -m benchmarks FOLDER"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

import numpy as np
from benchmarks import billion, collection, contrasts, corpora, keys, peers, quality, senses, stability
from pseudo_terminal import WORDKIN

from wordkin.corpus import load
from wordkin.engine import Workbench, matrix
from wordkin.engine.pipeline import reduction

PEER = [sys.executable, peers.__file__]
THOROUGH = ("--preset", "thorough")
EQUAL = ("--word-order", "0", "--discount", "0", "--reliable-count", "0")  # as 0.1.0 and hyperhyper have them
UNTUNED = ("--smoothing", "0.75", "--subsample", "0", "--shift", "1")

# A child inherits its parent's peak memory, so a small process in between does the measuring.
METER = """
import os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""

LAYER = """
import sys, time
from wordkin.corpus import load
from wordkin.engine import Workbench
bench = Workbench(load(sys.argv[1], language="en"))
began = time.perf_counter()
bench.using(**{sys.argv[2]: True}).corpus
print(time.perf_counter() - began)
"""


def run(*command):
    """The seconds and peak MiB of a whole process."""
    done = subprocess.run([sys.executable, "-c", METER, *map(str, command)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return tuple(map(float, done.stdout.split()))


def in_turn(commands, repeats):
    """The median time and the highest peak of each command."""
    rounds = [[run(*command) for command in commands] for _ in range(repeats)]
    return [(statistics.median(s for s, _ in each), max(m for _, m in each)) for each in zip(*rounds, strict=True)]


def shown(measured):
    return "{:.2f} s, {:,.0f} MiB".format(*measured)


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def export(corpus, path, *flags):
    return [*WORDKIN, "export", "vectors", corpus, "-o", path, "--force", *flags]


def speed(corpus, scratch, args):
    small, chinese = corpora.small_files(corpus), args.folder / "peoples-daily-raw.txt"
    searchers = {name: name.replace("-", "_") for name in ("scikit-learn", "tantivy", "bm25s")}

    def search(source):
        return [*WORDKIN, "search", peers.QUERY, source], {
            name: [*PEER, job, source] for name, job in searchers.items()
        }

    neighbours = [*WORDKIN, "neighbours", peers.QUERY, corpus]
    tuned = export(corpus, scratch / "tuned.bin")
    jobs = {
        "A command on `pets`": ([*WORDKIN, "neighbours", "鱼", "--example", "pets"], {}),
        "gcide → search": search(corpus),
        "10,000 small files → search": search(small),
        **({"Raw People's Daily → search": ([*WORDKIN, "search", "经济", chinese], {})} if chinese.exists() else {}),
        "gcide → neighbours": (neighbours, {}),
        "The same at equal settings": (neighbours, {}),
        "gcide → vectors": (tuned, {}),
        "The same at hyperhyper's settings": (tuned, {}),
    }

    def rows():
        for job, (command, others) in jobs.items():
            equal = EQUAL if job.startswith("The same") else ()
            ours = [[*prefix(env), *command, *(() if env else equal)] for env in versions(args).values()]
            times = in_turn([*ours, *others.values()], args.repeats)
            beside = dict(zip(others, times[len(ours) :], strict=True))
            if "neighbours" in job:  # these peers are too slow to repeat
                beside["hyperhyper"] = run(*PEER, "hyperhyper_ppmi", corpus)
            if "hyperhyper" in job:
                beside["hyperhyper"] = run(*PEER, "hyperhyper_svd", corpus, scratch / "hyperhyper.bin")
            before = [f"{shown(each)} ({each[0] / times[0][0]:.1f}×)" for each in times[1 : len(ours)]]
            against = "; ".join(f"{name} {shown(each)} ({each[0] / times[0][0]:.1f}×)" for name, each in beside.items())
            yield job, shown(times[0]), *before, against

    table(("Job", *versions(args), "Peers"), rows())


def svd_tab(corpus, scratch, args):
    setups = {name: (env,) for name, env in versions(args).items()} | {"Now, at equal settings": ({}, *EQUAL)}
    rounds = [{name: keys.svd_tab(corpus, *setup) for name, setup in setups.items()} for _ in range(args.repeats)]

    def medians(name):
        return {row: f"{statistics.median(each[name][row] for each in rounds):.2f} s" for row in rounds[0][name]}

    side_by_side("The SVD tab", {name: medians(name) for name in setups})


def vectors(corpus, scratch, args):
    def rows():
        run(*PEER, "skip_gram", corpus, scratch / "skip-gram.bin")
        for peer in ("hyperhyper", "skip-gram"):
            if (scratch / f"{peer}.bin").exists():
                yield corpus.stem, peer, *quality.score(scratch / f"{peer}.bin")
        others = corpora.dictionary("wn", args.folder), corpora.wikipedia(args.folder), corpora.prose(args.folder)
        for each in filter(None, (corpus, *others)):
            for name, flags in (("Wordkin, thorough", THOROUGH), ("Wordkin, tuned", ()), ("Wordkin, plain", UNTUNED)):
                run(*export(each, scratch / "ours.bin", *flags))
                yield each.stem, name, *quality.score(scratch / "ours.bin")

    table(("Corpus", "Vectors", *quality.COLUMNS), rows())
    print(f"\nLargest error of the kept singular values, against PROPACK: {singular_value_error(corpus):.2%}")


def lists(corpus, scratch, args):
    def measured(env, *job):
        script = Path(__file__).with_name("first_lists.py")
        return json.loads(subprocess.check_output([*prefix(env), sys.executable, script, *job]).splitlines()[-1])

    def rows():
        for name in ("state_union", "gutenberg/melville-moby_dick.txt", "movie_reviews", corpus):
            job = "neighbours", args.folder / name
            others = (measured({}, *job, peer) for peer in ("skip_gram", "hyperhyper"))
            yield Path(name).stem, *(measured(env, *job) for env in versions(args).values()), *others
        for title, job in (
            ("Same author", ("authors", args.folder / "gutenberg")),
            ("MAP", ("cranfield", args.cranfield)),
        ):
            if job[1]:
                yield title, *(measured(env, *job) for env in versions(args).values()), "", ""

    table(("Related; shared by halves; frequent", *versions(args), "skip-gram", "hyperhyper"), rows())


def latent(corpus, scratch, args):
    """The SVD of one TF-IDF matrix by each, with the largest error of its singular values against PROPACK's."""
    from scipy.sparse.linalg import svds
    from sklearn.decomposition import TruncatedSVD

    bench = Workbench(load(corpus), svd_of="tfidf", unit_documents=False)
    weights = matrix(bench, "tfidf").values
    exact = np.sort(svds(weights, 100, solver="propack", return_singular_vectors=False, rng=0))[::-1]

    def ours():
        reduction.document_vectors(bench)
        return reduction.decomposition(bench).values

    def theirs(**options):
        return lambda: TruncatedSVD(100, random_state=0, **options).fit(weights).singular_values_

    def rows():
        jobs = {"Wordkin": ours, "TruncatedSVD": theirs(), "TruncatedSVD, ARPACK": theirs(algorithm="arpack")}
        for name, job in jobs.items():
            began = time.perf_counter()
            error = np.abs(job() / exact - 1).max()
            yield name, f"{time.perf_counter() - began:.1f} s", f"{error:.2%}"

    table(("LSA in 100 dimensions", "Time", "Error"), rows())
    if args.cranfield:
        files = [args.cranfield / name for name in ("qrels.txt", "documents.xml", "queries.tsv")]
        command = [*WORDKIN, "evaluate", *files[:2], "--queries", files[2], "--format", "json"]

        def scored(flags):
            means = json.loads(subprocess.check_output([*command, *flags.split()], stderr=subprocess.DEVNULL))
            return flags, *(f"{each['score']:.3f}" for each in means), shown(run(*command, *flags.split()))

        tried = "--scoring bm25", "--scoring cosine", "--space svd --dims 200 --stop-words english"
        table(("Cranfield", "MAP", "nDCG@10", "P@10", "Whole command"), map(scored, tried))


def whole(corpus, scratch, args):
    header = "NPMI, held out", "Topics", "Wordkin", "NMF", "LDA", "Stable topics that recur", "Time on all of it"
    table(header, collection.topics(args.folder))
    table(("Job", "Wordkin", "Peer"), chain(collection.classifying(args.folder), collection.duplicates(corpus)))


def singular_value_error(corpus):
    from scipy.sparse.linalg import svds

    bench = Workbench(load(corpus), reliable_count=0)
    ours, values = reduction.decomposition(bench).values, reduction.reduced_matrix(bench).astype(float)
    exact = np.sort(svds(values, len(ours), solver="propack", return_singular_vectors=False, rng=0))[::-1]
    return np.abs(ours / exact - 1).max()


def versions(args):
    """The environment of each version that is measured, by its name."""
    return {"Now": keys.version()} | ({"Before": keys.version(args.against)} if args.against else {})


def prefix(env):
    return ["env", *map("=".join, env.items())]


def side_by_side(title, columns):
    first = next(iter(columns.values()))
    table((title, *columns), ((row, *(each.get(row, "") for each in columns.values())) for row in first))


def latency(corpus, scratch, args):
    side_by_side(corpus.name, {name: keys.measure(corpus, env) for name, env in versions(args).items()})


def layers(corpus, scratch, args):
    """Each in a new process, so that simplemma loads its dictionary and remembers nothing."""

    def seconds(layer):
        command = [sys.executable, "-c", LAYER, corpus, layer]
        return statistics.median(float(subprocess.check_output(command)) for _ in range(args.repeats))

    table(("Turning on", "Median"), ((f"`--{each}`", f"{seconds(each):.2f} s") for each in ("phrases", "lemmas")))


def index(corpus, scratch, args):
    """Each version builds its own index, unless --indexes gives them."""
    columns = {}
    for i, (name, env) in enumerate(versions(args).items()):
        wordkin = [*prefix(env), *WORDKIN]
        saved = args.indexes[i] if args.indexes else scratch / "large.wk"
        rows = {}
        if not args.indexes:
            for each in (corpus, corpora.tenfold(corpus)):
                rows[f"Indexing {each.name}"] = shown(billion.build([*wordkin, "index", each, "-o", saved, "--force"]))
        rows["On disk"] = f"{saved.stat().st_size / 2**20:,.0f} MiB"
        rows["`neighbours`"] = shown(*in_turn([[*wordkin, "neighbours", peers.QUERY, saved]], args.repeats))
        columns[name] = rows | keys.measure(saved, env)
    side_by_side("Saved index", columns)


def cluster(corpus, scratch, args):
    """How the work of a build divides between the command and two worker processes."""
    from distributed import Client, LocalCluster

    local = LocalCluster(2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, memory_limit=0)
    with local, Client(local) as client:
        before = os.times().children_user + os.times().children_system
        flags = "-o", scratch / "cluster.wk", "--scheduler", local.scheduler_address
        built = billion.build([*WORDKIN, "index", corpora.tenfold(corpus), *flags])
        own = os.times().children_user + os.times().children_system - before
        workers = ", ".join(f"{each:.0f} s" for each in client.run(time.process_time).values())
    table(("On Dask", "The command's CPU", "Each worker's"), [(shown(built), f"{own:.0f} s", workers)])


def generated(corpus, scratch, args):
    if args.tokens:
        side_by_side(
            "Generated text", {f"{each:,}": billion.measure(corpus, each, str(scratch)) for each in args.tokens}
        )


def trust(corpus, scratch, args):
    """Each module's `rows(folder)` yields a test, its target, and its result on each of the three corpora."""
    modules = [stability, senses, contrasts]
    rows = (row for module in modules for row in module.rows(args.folder))
    table(("Test", "Target", "movie_reviews", "state_union", "gcide"), rows)


def main():
    jobs = speed, svd_tab, lists, vectors, latent, whole, latency, layers, index, cluster, generated, trust
    parts = {part.__name__: part for part in jobs}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("folder", type=Path, help="where corpora are kept, and built if they are missing")
    parser.add_argument("--corpus", type=Path, help="an English text file to use in place of GCIDE")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--against", type=Path, help="a checkout of another version, to time its keys and index too")
    parser.add_argument("--indexes", type=Path, nargs="+", help="large indexes to reuse: ours, then that of --against")
    parser.add_argument("--cranfield", type=Path, help="a folder with documents.xml, queries.tsv and qrels.txt")
    parser.add_argument("--tokens", type=int, nargs="+", help="sizes of generated text to index; a billion needs 40 GB")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    corpus = args.corpus or corpora.dictionary("gcide", args.folder)
    print(f"{corpus.name}, {os.cpu_count()} cores, {time.strftime('%Y-%m-%d')}")
    with tempfile.TemporaryDirectory(dir=args.folder) as scratch:
        for name in args.only:
            parts[name](corpus, Path(scratch), args)


if __name__ == "__main__":
    main()
