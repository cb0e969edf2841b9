"""Times gensim's skip-gram with 128 dimensions on random walks, as in DeepWalk.

usage: gensim_peer.py EDGES NEGATIVES THREADS

It runs in an environment of its own; see scripts/bench. Prints the vector updates a second: one for
each pair of nodes, and one for each negative. Making the walks and the vocabulary is not timed.
"""

import sys
import tempfile
import time

import numpy as np
from gensim.models import Word2Vec

WALKS, LENGTH, WINDOW = 2, 80, 10


def main(path: str, negatives: int, threads: int) -> None:
    pairs = np.loadtxt(path, dtype=np.int64)
    arcs = np.unique(np.vstack([pairs, pairs[:, ::-1]]), axis=0)
    steps = [np.tile(np.unique(arcs[:, 0]), WALKS)]
    random = np.random.default_rng(0)
    for _ in range(LENGTH - 1):
        first, end = (np.searchsorted(arcs[:, 0], steps[-1] + offset) for offset in (0, 1))
        steps.append(arcs[random.integers(first, end), 1])
    with tempfile.NamedTemporaryFile() as corpus:
        np.savetxt(corpus.name, np.transpose(steps), fmt="%d")
        # Without subsampling or shrinking windows, the number of pairs is known.
        model = Word2Vec(
            vector_size=128,
            sg=1,
            negative=negatives,
            window=WINDOW,
            workers=threads,
            min_count=0,
            sample=0,
            shrink_windows=False,
        )
        model.build_vocab(corpus_file=corpus.name)
        start = time.perf_counter()
        words, _ = model.train(
            corpus_file=corpus.name, total_words=model.corpus_total_words, epochs=1
        )
        took = time.perf_counter() - start
    pairs_a_word = 2 * WINDOW - WINDOW * (WINDOW + 1) / LENGTH
    print(words * pairs_a_word * (1 + negatives) / took)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
