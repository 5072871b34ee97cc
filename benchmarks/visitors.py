"""Twenty visitors at once on the web interface, while a large file is being mined.

python -m benchmarks.visitors
"""

import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from gradio_client import Client, handle_file

from benchmarks.interfaces import write_export
from benchmarks.measuring import parser, publish, timed, unseen_sentences

_VISITORS = 20
_REQUESTS = 8
_FILE_SENTENCES = 50_000


def _visit(client: Client, texts: list[str]) -> list[float | None]:
    """Each request's seconds, or ``None`` where it failed or answered another visitor's text."""
    waits = []
    for text in texts:
        try:
            seconds, answer = timed(partial(client.predict, text, api_name="/classify"))
        except Exception:  # Any failure counts against the server.
            seconds, answer = 0, []
        waits.append(seconds if answer and answer[0]["text"] in text else None)
        time.sleep(0.5)
    return waits


def _crowd(load: str, clients: list[Client], sentences: list[str]) -> dict[str, Any]:
    texts = [sentences[at::_VISITORS][:_REQUESTS] for at in range(_VISITORS)]
    with ThreadPoolExecutor(_VISITORS) as pool:
        waits = [wait for visit in pool.map(_visit, clients, texts) for wait in visit]
    median, slow = np.percentile([wait for wait in waits if wait is not None], [50, 95])
    return {
        "load": load,
        "requests": len(waits),
        "errors": waits.count(None),
        "median seconds": round(median, 2),
        "95th percentile": round(slow, 2),
    }


def main() -> None:
    sentences = unseen_sentences(parser(__doc__).parse_args().datasets)
    command = [sys.executable, "-m", "suggestmine", "app"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        tempfile.TemporaryDirectory() as scratch,
    ):
        try:
            assert server.stdout is not None
            url = re.findall(r"http://\S+", server.stdout.readline())[0]
            connect = partial(
                Client, url, verbose=False, analytics_enabled=False, download_files=False
            )
            clients = [connect() for _ in range(_VISITORS)]
            rows = [_crowd("20 visitors", clients, sentences)]
            export = write_export(Path(scratch) / "export.csv", sentences, _FILE_SENTENCES)
            started = time.perf_counter()
            job = connect().submit([handle_file(export)], api_name="/mine")
            time.sleep(1)
            rows.append(_crowd("20 visitors and a file", clients, sentences))
            if job.done():
                raise SystemExit("The file finished before the visitors did. Use a larger one.")
            job.result()
            seconds = round(time.perf_counter() - started, 1)
            rows.append(
                {"load": f"that file, {_FILE_SENTENCES:,} sentences", "median seconds": seconds}
            )
        finally:
            server.terminate()
    publish("visitors", rows)


if __name__ == "__main__":
    main()
