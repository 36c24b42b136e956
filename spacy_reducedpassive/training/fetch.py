"""Fetching pinned files. weasel's own `assets` reports a wrong checksum and carries on."""

import csv
import hashlib
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from pathlib import Path

from tqdm import tqdm

from ..errors import InputError
from ..storage import write_bytes

UPSTREAM = "https://raw.githubusercontent.com"


def read_manifest(manifest: Path) -> list[dict[str, str]]:
    """Rows with a `path` (OWNER/REPO/COMMIT/FILE), its `sha256`, its `use` and its `licence`."""
    with manifest.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def listed_files(manifest: Path, folder: Path, use: str, suffix: str) -> list[Path]:
    rows = read_manifest(manifest)
    return [folder / row["path"] for row in rows if row["use"] == use and row["path"].endswith(suffix)]


def fetch(manifest: Path, folder: Path, source: str = UPSTREAM) -> None:
    """Fetch what `folder` lacks from `source`, which is a URL or a folder laid out alike."""
    base = source.rstrip("/") if "://" in source else Path(source).resolve().as_uri()
    rows = read_manifest(manifest)
    with ThreadPoolExecutor(4) as pool:
        for _ in tqdm(
            pool.map(partial(_fetch_file, base, folder), rows), "Fetching", len(rows), disable=None
        ):
            pass


def _fetch_file(base: str, folder: Path, row: dict[str, str]) -> None:
    target, url = folder / row["path"], f"{base}/{row['path']}"
    if target.is_file() and hashlib.sha256(target.read_bytes()).hexdigest() == row["sha256"]:
        return
    try:
        with urllib.request.urlopen(url, timeout=60) as response:
            data = response.read()
    except (OSError, HTTPException) as error:
        raise InputError(f"{url} cannot be fetched: {error}") from error
    if hashlib.sha256(data).hexdigest() != row["sha256"]:
        raise InputError(f"{url} does not have the SHA-256 that the manifest pins.")
    write_bytes(target, data)
