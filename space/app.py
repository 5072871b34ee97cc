"""The Space's entry point. Staging puts the package beside this file."""

import os

from suggestmine import Miner
from suggestmine.web import serve

# The Hub sets SPACE_ID and SPACE_AUTHOR_NAME. Anywhere else, this listens on 127.0.0.1 only.
models = os.environ.get("SUGGESTMINE_MODELS") or os.environ.get("SPACE_AUTHOR_NAME")
app = serve(Miner.from_pretrained(), models, hosted="SPACE_ID" in os.environ)
print(f"Serving {app.local_url}", flush=True)
app.block_thread()
