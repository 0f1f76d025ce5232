"""Gets each chosen file once: from disk, the cache or the network, and checks it."""

import os
import re
import tempfile
import threading
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from ortinstall._base.cache import sha256_of
from ortinstall._base.errors import OperationError
from ortinstall._base.files import file_hash, stamp
from ortinstall._base.progress import Progress, Reporter
from ortinstall._base.redaction import redacted
from ortinstall._base.threads import Queue, in_parallel, results, spawn
from ortinstall._base.wording import counted
from ortinstall._fetch.checks import check_contents, check_hash, check_other_hash, check_requested_hashes
from ortinstall._fetch.choosing.finder import Offer
from ortinstall._fetch.choosing.indexes import Indexes
from ortinstall._fetch.choosing.wheel_tags import WheelTags
from ortinstall._fetch.http.listing import Link
from ortinstall._fetch.http.remote_zip import RangeReader
from ortinstall._fetch.http.web import Web, WebError
from ortinstall._fetch.installers.pip_search import PipSearch
from ortinstall._fetch.metadata import BadFileError, parse_metadata, read_metadata
from ortinstall._fetch.source_builds import build_wheel
from ortinstall._fetch.storage.cache import Cache, Entry, Record
from ortinstall._fetch.storage.store import Unpacked
from ortinstall._fetch.storage.transfer import Transfer, head
from ortinstall._fetch.storage.usage import cache_errors, require_space
from ortinstall._fetch.wheel import Wheel
from ortinstall._model.options import Sources
from ortinstall._model.request import Context
from ortinstall._packages.direct_urls import describe_source
from ortinstall._packages.requirements import Package

_PARALLEL_DOWNLOADS = 8
# Each large download keeps a core busy. Few run at once, largest first, so that none is left to run alone.
_LARGE, _PARALLEL_LARGE_DOWNLOADS = 30 * 10**6, min(max(os.cpu_count() or 1, 2), _PARALLEL_DOWNLOADS)
_PARALLEL_UNPACKING = 4  # of wheels that are on disk already
_COMMIT = "commit"  # the file beside a built wheel that names the commit which it is from
_SMALL = 1 << 20  # below this, the whole wheel is quicker than its parts


class Downloader:
    """Turns offers into checked wheels. Safe to share between threads."""

    def __init__(
        self,
        context: Context,
        sources: Sources,
        platform: WheelTags,
        indexes: Indexes,
        web: Web,
        cache: Cache,
        report: Reporter,
    ) -> None:
        self._context, self._sources, self._platform = context, sources, platform
        self._indexes, self._web, self._cache, self._report = indexes, web, cache, report
        self._started: dict[Offer, Future[Wheel]] = {}
        self._sizes: dict[str, int | None] = {}
        self._slots = threading.Semaphore(_PARALLEL_DOWNLOADS)
        self._large = Queue(_PARALLEL_LARGE_DOWNLOADS)
        self._unpacking_slots = threading.Semaphore(_PARALLEL_UNPACKING)
        self._current: set[str] = set()  # URLs whose cached file is taken unasked
        self._lock = threading.Lock()

    def start(self, offer: Offer, size: int = 0) -> Future[Wheel]:
        with self._lock:
            if offer not in self._started:
                self._started[offer] = (self._large.spawn if size > _LARGE else spawn)(self._wheel, offer)
            return self._started[offer]

    def start_all(self, offers: Sequence[Offer]) -> list[Future[Wheel]]:
        """Begin the downloads, largest first, if all of them fit on the disk."""
        sizes = dict(zip(offers, in_parallel(self.bytes_to_fetch, offers), strict=True))
        require_space(self._cache.folder, total := sum(sizes.values()))
        if count := sum(map(bool, sizes.values())):
            self._report(Progress("download", f"Downloading {counted(count, 'file')} ({total / 1e6:,.1f} MB)"))
        for offer in sorted(offers, key=sizes.__getitem__, reverse=True):
            self.start(offer, sizes[offer])
        return list(map(self.start, offers))

    def size(self, offer: Offer) -> int | None:
        link = offer.links[0]
        if size := offer.known.size if offer.known else link.size:
            return size
        if link.url not in self._sizes:
            self._sizes[link.url] = None if link.is_local else head(self._web, link.url).size
        return self._sizes[link.url]

    def bytes_to_fetch(self, offer: Offer) -> int:
        link = offer.links[0]
        entry = self._entry(offer, link)
        if not link.url.startswith("http") or offer in self._started or self._cache.record(entry):
            return 0
        if self._stored(offer, link):
            return 0
        have = entry.partial.stat().st_size if entry.partial.exists() else 0
        return max((self.size(offer) or 0) - have, 0)

    def has(self, offer: Offer) -> bool:
        """Whether the file is on this machine. If so, no server is later asked whether it is still the same."""
        link = offer.links[0]
        if link.is_local:
            entry = self._cache.entry_at(link.path)
            return bool(self._cache.record(entry)) if entry else link.path.is_file()
        record = self._cache.record(self._entry(offer, link))
        if record and record.file == link.file:
            self._current.add(link.url)
        return link.url in self._current

    def wind_up(self) -> None:
        """Give cancelled work a moment to close its files and delete its drafts. A stalled one is left behind."""
        wait(list(self._started.values()), timeout=1)

    def describe(self, offer: Offer) -> Package:
        """A file's metadata, without downloading a large wheel if the server lets us."""
        text = self._metadata_alone(offer) if offer.is_wheel else None
        package = parse_metadata(text or "")
        if package.name != offer.name:
            (wheel,) = results([self.start(offer)])
            package = _package(wheel.path, wheel.unpacked, offer.file)
        return package._replace(version=offer.version or package.version)

    def _entry(self, offer: Offer, link: Link) -> Entry:
        return self._cache.entry(offer.name, offer.expected_sha256(link), link.url + (link.other_hash or ""))

    def _stored(self, offer: Offer, link: Link) -> Unpacked | None:
        """The stored wheel with the expected hash, from whichever source."""
        sha256 = offer.expected_sha256(link)
        return self._cache.store.find(sha256) if sha256 and not self._cache.needs_archive(offer.name) else None

    def _metadata_alone(self, offer: Offer) -> str | None:
        link = offer.links[0]
        if link.is_local:  # with other links, it may be the wrong build, which only its hash shows
            is_plain_file = len(offer.links) == 1 and not self._cache.entry_at(link.path) and link.path.is_file()
            return read_metadata(link.path, redacted(link.url)) if is_plain_file else None
        entry, has_hash = self._entry(offer, link), offer.expected_sha256(link)
        if link.url in self._current or (has_hash and self._cache.record(entry)):
            return None
        if has_hash and (cached := entry.read("metadata")):
            return cached
        metadata = self._remote_metadata(offer, link)
        if metadata and has_hash:
            with cache_errors(self._cache.folder):
                entry.write("metadata", metadata)
        return metadata

    def _remote_metadata(self, offer: Offer, link: Link) -> str | None:
        """Fetch the metadata from beside the wheel, or from a part of it. A failure is left to the download."""
        with suppress(WebError):
            if link.has_metadata:
                text = self._web.retrying(link.url, lambda: self._web.open(f"{link.url}.metadata").content)
                return text.decode(errors="replace")
        with suppress(WebError, BadFileError):
            if (size := self.size(offer) or 0) > _SMALL:
                return read_metadata(RangeReader(self._web, link.url, size), link.file)
        return None

    def _wheel(self, offer: Offer) -> Wheel:
        """The wheel from the first link that gives the right file."""
        if (reason := offer.links[0].yanked) is not None:
            text = f"{offer.name} {offer.version} was yanked by its publisher: {reason or 'no reason is given'}"
            self._report(Progress("note", text))
        failures = []
        for link in offer.links:
            try:
                return self._wheel_from(offer, link)
            except (WebError, BadFileError) as error:
                failures.append(error)
        raise failures[0]

    def _wheel_from(self, offer: Offer, link: Link) -> Wheel:
        is_tree = link.path.is_dir() if link.is_local else not link.url.startswith("http")
        source_sha256, seen = "" if is_tree else link.source_sha256, None
        if is_tree:
            path, sha256 = self._built(offer, self._web.expanded(offer.requested_url), None)
        else:
            seen = stamp(link.path) if link.is_local and offer.is_wheel else None
            path, sha256 = self._local(offer, link) if link.is_local else self._downloaded(offer, link)
            check_requested_hashes(offer, path, source_sha256 or sha256, self._context.request.hashes)
            if not offer.is_wheel:
                source_sha256 = sha256
                inside = "".join(re.findall(r"[#&](subdirectory=[^&]+)", offer.requested_url))
                path, sha256 = self._built(offer, f"{path.as_uri()}#{inside}".rstrip("#"), source_sha256)
        unpacked = self._unpacked(path, sha256, redacted(link.url), seen) if self._sources.installs else None
        version = check_contents(offer, _package(path, unpacked, redacted(link.url)), link.url)
        url = redacted(offer.requested_url).partition("#")[0] or link.origin or link.url
        size, direct = unpacked.size if unpacked else path.stat().st_size, bool(offer.requested_url)
        wheel = Wheel(offer.name, version, path, url, sha256, size, offer.index, direct, source_sha256, unpacked)
        if not direct:
            return wheel
        built = self._cache.entry_at(path)
        commit = built.read(_COMMIT) if built else ""
        return replace(wheel, direct_url=describe_source(offer.requested_url, source_sha256 or sha256, commit))

    def _unpacked(self, path: Path, sha256: str, label: str, stamp_when_hashed: list[int] | None) -> Unpacked:
        store = self._cache.store
        if found := store.find(sha256):
            return found
        with self._unpacking_slots, cache_errors(store.folder), store.unpacker(sha256) as unpacker:
            if found := store.find(sha256):  # another run was at it
                return found
            draft = store.draft(unpacker, label, path)
            if stamp_when_hashed not in (None, stamp(path)):
                raise BadFileError(f"{path} changed while it was read.", "Run the command again.")
            return store.keep(draft, sha256)

    def _local(self, offer: Offer, link: Link) -> tuple[Path, str]:
        entry = self._cache.entry_at(link.path)
        record = entry and self._cache.record(entry)
        if not (record or link.path.is_file()):
            raise BadFileError(f"{link.path} does not exist.", "Check the path.")
        sha256 = record.sha256 if record else sha256_of(link.path)
        check_hash(offer, link, sha256)
        check_other_hash(link, link.path)
        if offer.is_wheel and not (offer.expected_sha256(link) or self._sources.installs):
            read_metadata(link.path, redacted(link.url), check_all=True)
        return link.path, sha256

    def _downloaded(self, offer: Offer, link: Link) -> tuple[Path, str]:
        entry = self._entry(offer, link)
        if link.sha256:
            check_hash(offer, link, link.sha256)  # the index's own word may rule it out unseen
        record = self._cache.record(entry)
        if not (record and self._is_current(record, offer, link)):
            try:
                record = self._renewed(offer, link, entry, record)
            except WebError as error:
                is_unanswered = error.transient and error.status is None
                if not (is_unanswered and record and record.file == link.file and self._sources.installs):
                    raise
                self._report(Progress("note", f"{error.message} The cached copy is used."))
        check_hash(offer, link, record.sha256)
        return entry.folder / record.file, record.sha256

    def _renewed(self, offer: Offer, link: Link, entry: Entry, outdated: Record | None) -> Record:
        with self._slots, cache_errors(self._cache.folder), self._cache.writing(entry) as record:
            if record and record != outdated and self._is_current(record, offer, link):
                return record  # another run has just fetched it
            return self._fetched(offer, link, entry)

    def _is_current(self, record: Record, offer: Offer, link: Link) -> bool:
        """Whether the cached file is the offered one. Without a hash, only the server can say."""
        if record.file != link.file:
            return False
        if expected := offer.expected_sha256(link):
            return record.sha256 == expected
        if link.url in self._current:
            return True
        return bool(record.validator) and head(self._web, link.url).validator == record.validator

    def _fetched(self, offer: Offer, link: Link, entry: Entry) -> Record:
        """Download a file. A wheel for the store is unpacked as it arrives, and its archive is not kept."""
        store, label = self._cache.store, redacted(link.url)
        origin = label if offer.requested_url else self._indexes.origin(offer.index, offer.name)
        if (sha256 := offer.expected_sha256(link)) and (stored := self._stored(offer, link)):
            return entry.keep(Record(link.file, sha256, label, origin, size=stored.size), None)
        is_for_store = offer.is_wheel and not self._cache.needs_archive(offer.name)

        def show(done: int, total: int | None) -> None:
            self._report(Progress("download", f"{offer.name} {offer.version}".strip(), done, total))

        def check(sha256: str) -> None:
            check_hash(offer, link, sha256)
            check_other_hash(link, entry.partial)

        with store.unpacker(entry.folder.name) if is_for_store else nullcontext() as unpacker:
            transfer = Transfer(self._web, link, entry, offer.expected_sha256(link), unpacker, show)
            sha256 = transfer.run(check)
            try:
                if unpacker:
                    store.keep(store.draft(unpacker, label), sha256)
                elif offer.is_wheel and not offer.expected_sha256(link):
                    read_metadata(entry.partial, label, check_all=True)
            except BadFileError:
                entry.partial.write_bytes(b"")
                raise
        record = Record(link.file, sha256, label, origin, transfer.validator, transfer.size)
        entry.keep(record, None if is_for_store else entry.partial)
        entry.partial.unlink(missing_ok=True)
        return record

    def _built(self, offer: Offer, url: str, source_sha256: str | None) -> tuple[Path, str]:
        """Build a wheel: from an archive once for each platform, and from a folder or a repository every time."""
        source = f"{source_sha256}#{url.partition('#')[2]}" if source_sha256 else offer.requested_url
        entry = self._cache.entry(offer.name, None, f"{source} {next(iter(self._platform.ranks), '')}")
        with cache_errors(self._cache.folder), self._cache.writing(entry) as record:
            if not (source_sha256 and record):
                self._report(Progress("download", f"Building {offer.name} {offer.version}".strip()))
                with tempfile.TemporaryDirectory(dir=entry.folder) as folder:
                    search = PipSearch(self._indexes, self._web, self._context.target, self._sources.offline)
                    path, commit = build_wheel(offer.name, url, Path(folder), search, self._sources)
                    entry.write(_COMMIT, commit)
                    if self._platform.rank(path.name) is None:
                        raise OperationError(
                            f"{offer.name} has no wheel for {self._platform.label}, only {path.name}.",
                            "Run this on a machine of that kind, or ask for a version that has a wheel.",
                        )
                    record = entry.keep(Record(path.name, file_hash(path), size=path.stat().st_size), path)
        return entry.folder / record.file, record.sha256


def _package(archive: Path, unpacked: Unpacked | None, label: str) -> Package:
    return parse_metadata(unpacked.read(unpacked.metadata_name) if unpacked else read_metadata(archive, label))
