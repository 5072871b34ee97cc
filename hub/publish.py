"""Upload the staged repositories to a Hub namespace. Only files that changed are sent.

python -m hub.publish NAMESPACE --dry-run
"""

import argparse
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoCard, get_token
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError
from huggingface_hub.hf_api import RepoFile
from huggingface_hub.utils import httpx

from hub.cards import NAMESPACE
from suggestmine.errors import SuggestmineError

_ADVICE = {
    401: "The token is not valid. Run `hf auth login` with a token that can write.",
    402: "This needs a paid plan, as a Gradio Space does. Upgrade, or pass --only datasets models.",
    403: "The token may not write there. Use a write token, and a namespace that you belong to.",
    429: "That is its rate limit. Wait a few minutes and run this again; finished uploads stay.",
}
_KINDS = ("datasets", "models", "spaces")


@dataclass(frozen=True)
class Publisher:
    api: HfApi
    namespace: str
    dry_run: bool = False
    public_unlicensed: bool = False

    def publish(self, staged: Path, kinds: tuple[str, ...] = _KINDS) -> Iterator[str]:
        folders = [path for kind in kinds for path in sorted((staged / kind).glob("*/"))]
        if not folders:
            raise SuggestmineError(f"Nothing is staged in {staged}. Run: python -m hub.stage")
        for folder in folders:
            kind, name = folder.parent.name.removesuffix("s"), f"{self.namespace}/{folder.name}"
            # The library's messages can quote the request, so none of their text is shown.
            try:
                yield f"{kind} {name}: {self._sync(folder, kind, name)}"
            except HfHubHTTPError as error:
                status = error.response.status_code
                advice = _ADVICE.get(status, "Try again later; finished uploads stay.")
                raise SuggestmineError(f"The Hub answered {status} for {name}. {advice}") from None
            except (httpx.TransportError, ConnectionError):
                raise SuggestmineError(
                    f"The connection to the Hub failed during {name}. Check the network and run "
                    "this again; finished uploads stay."
                ) from None

    def _sync(self, folder: Path, kind: str, name: str) -> str:
        licence = RepoCard.load(folder / "README.md").data.get("license", "unknown")
        private = kind == "dataset" and licence == "unknown" and not self.public_unlicensed
        remote = self._remote_files(kind, name, private)
        local = self._local_files(folder)
        changed = [path for path in local if not _same(local[path], (remote or {}).get(path))]
        removed = sorted(set(remote or {}) - set(local) - {".gitattributes"})
        if not changed and not removed:
            return "up to date"
        if not self.dry_run:
            if remote is None:
                sdk = "gradio" if kind == "space" else None
                self.api.create_repo(
                    name, repo_type=kind, private=private, space_sdk=sdk, exist_ok=True
                )
            operations: list[CommitOperationAdd | CommitOperationDelete] = [
                *(CommitOperationAdd(path, local[path]) for path in changed),
                *(CommitOperationDelete(path) for path in removed),
            ]
            self.api.create_commit(name, operations, commit_message="Publish", repo_type=kind)
        return (
            f"{'would upload' if self.dry_run else 'uploaded'} {len(changed)} of {len(local)} files"
            + (f", removing {', '.join(removed)}" if removed else "")
            + (" (private: its sources state no licence)" if private else "")
        )

    def _remote_files(self, kind: str, name: str, private: bool) -> dict[str, RepoFile] | None:
        try:
            is_private = self.api.repo_info(name, repo_type=kind).private
        except RepositoryNotFoundError:
            return None
        if private and not is_private:
            raise SuggestmineError(
                f"{name} is public, but its sources state no licence. Make it private on the Hub, "
                "or pass --public-unlicensed."
            )
        tree = self.api.list_repo_tree(name, repo_type=kind, recursive=True)
        return {entry.path: entry for entry in tree if isinstance(entry, RepoFile)}

    def _local_files(self, folder: Path) -> dict[str, Path | bytes]:
        files: dict[str, Path | bytes] = {
            path.relative_to(folder).as_posix(): path
            for path in sorted(folder.rglob("*"))
            if path.is_file()
            and not re.search(r"(^|/)(\.|__pycache__)", path.relative_to(folder).as_posix())
        }
        card = (folder / "README.md").read_text(encoding="utf-8")
        return files | {"README.md": card.replace(f"{NAMESPACE}/", f"{self.namespace}/").encode()}


def _same(local: Path | bytes, remote: RepoFile | None) -> bool:
    if remote is None:
        return False
    content = local if isinstance(local, bytes) else local.read_bytes()
    if remote.lfs:
        return hashlib.sha256(content).hexdigest() == remote.lfs.sha256
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest() == remote.blob_id


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("namespace", help="your user or organisation on the Hub")
    parser.add_argument("--staged", type=Path, default=Path("build/hub"))
    parser.add_argument("--only", nargs="+", choices=_KINDS, default=_KINDS)
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and stop")
    parser.add_argument(
        "--public-unlicensed",
        action="store_true",
        help="make datasets with no stated licence public",
    )
    options = parser.parse_args()
    if not re.fullmatch(r"\w[\w.-]*", options.namespace) or options.namespace.startswith("hf_"):
        raise SystemExit("The namespace is a user or organisation name, without a slash.")
    if not options.dry_run and not get_token():
        raise SystemExit("There is no Hub token. Run `hf auth login`, or set HF_TOKEN.")
    publisher = Publisher(HfApi(), options.namespace, options.dry_run, options.public_unlicensed)
    try:
        for line in publisher.publish(options.staged, tuple(options.only)):
            print(line, flush=True)
    except SuggestmineError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
