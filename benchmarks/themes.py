"""Group the Banking77 test messages, beside BERTopic, without being told the number of groups.

python -m benchmarks.themes
"""

from functools import partial

from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
from sklearn.metrics import adjusted_rand_score

from benchmarks.measuring import parser, publish, timed
from suggestmine import Miner


def main() -> None:
    table = parser(__doc__).parse_args().datasets.read("banking77/test")
    texts = table["text"].tolist()
    # Both models are loaded before the clock starts.
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    systems = {
        "suggestmine group": Miner.from_pretrained().group,
        "BERTopic defaults": lambda texts: BERTopic(embedding_model=encoder).fit_transform(texts)[
            0
        ],
    }
    rows = []
    for name, group in systems.items():
        # BERTopic compiles its numerical code in its first call, so the second is shown too.
        (first, labels), (second, _) = (timed(partial(group, texts)) for _ in range(2))
        alone = [label if label >= 0 else -1 - at for at, label in enumerate(labels)]
        rows.append(
            {
                "system": name,
                "adjusted Rand index": round(adjusted_rand_score(table["intent"], labels), 3),
                "with each ungrouped text alone": round(
                    adjusted_rand_score(table["intent"], alone), 3
                ),
                "groups": max(labels) + 1,
                "ungrouped": list(labels).count(-1),
                "seconds, first call": round(first, 2),
                "seconds, second call": round(second, 2),
            }
        )
    publish("themes", rows, sentences=len(texts))


if __name__ == "__main__":
    main()
