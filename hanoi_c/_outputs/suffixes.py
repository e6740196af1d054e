"""What a path's name asks for, and the names that would misdescribe the file."""

import os

from .._files.destinations import path_of
from ..formats import DEFAULT_FORMAT

COMPRESSIONS = "gz", "zst", "xz", "bz2"
_FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".npy": "npy",
    ".parquet": "parquet",
}
# No format makes these. Any suffix that is not listed, such as .out or .20, is for text.
_OTHER_KINDS = """
    .7z .br .bz .bzip2 .cab .gzip .lz .lz4 .lzma .lzo .rar .snappy .sz .z .zip .zlib .zstd
    .tar .taz .tbz .tbz2 .tgz .txz .tzst
    .arrow .arrows .avro .bson .cbor .db .dta .duckdb .feather .h5 .hdf .hdf5 .ipc .joblib .mat
    .msgpack .nc .npz .orc .parq .pb .pickle .pkl .pq .pt .pth .rda .rdata .rds .safetensors .sav
    .sqlite .sqlite3 .tfrecord .zarr
    .doc .docx .epub .numbers .odp .ods .odt .pdf .ppt .pptx .xls .xlsb .xlsm .xlsx
    .apng .avif .bmp .gif .heic .ico .jpeg .jpg .png .svg .svgz .tif .tiff .webp
    .avi .flac .mid .midi .mkv .mov .mp3 .mp4 .ogg .wav .webm
"""
# No format is the default for these, but a template can make them.
_OTHER_TEXTS = ".htm .html .ipynb .json5 .rtf .toml .xhtml .xml .yaml .yml"
# These say that a file is not compressed. Parquet is left out, since no name may compress it.
_PLAIN = {*_FORMATS, ".txt", *_OTHER_TEXTS.split()} - {".parquet"}
# These say only that a file is not finished yet. It will be renamed without them.
_TEMPORARY = "tmp", "temp", "part", "partial", "incomplete", "new"


def default_format(destination: object) -> str:
    """Return the name of the format that a path, or an open file with a name, gets by default.

    >>> default_format("moves.CSV.gz"), default_format("moves.txt")
    ('csv', 'htower')
    """
    path = path_of(destination)
    name = path or path_of(getattr(destination, "name", None) or getattr(destination, "path", None))
    suffix, _ = _suffixes(name or "")
    if path and suffix in _OTHER_TEXTS.split():
        raise ValueError(
            f"there is no named format for {suffix} files; give a format, or {_choices()}"
        )
    return _FORMATS.get(suffix, DEFAULT_FORMAT)


def compression_for(path: str, content: str, wanted: str | None) -> str | None:
    """Return a path's compression. Refuse a name that promises other than what it would get.

    The `content` is text, npy or parquet. The caller may have `wanted` a compression.
    """
    suffix, compression = _suffixes(path)
    _require_known_kind(suffix, compression)
    _require_content(suffix, content)
    if wanted is None or wanted == compression:
        return compression
    if compression:
        raise _not_compressed_as(wanted, f".{compression}")
    if suffix in _PLAIN:
        raise _not_compressed_as(wanted, suffix)
    return wanted


def _require_known_kind(suffix: str, compression: str | None) -> None:
    """Refuse a name such as a.zip, or a.gz.xz."""
    if suffix in _OTHER_KINDS.split() or suffix[1:] in COMPRESSIONS:
        whole = f"{suffix}.{compression}" if compression else suffix
        pictures = "; `hanoi-c show` and svg() draw pictures" if suffix == ".svg" else ""
        raise ValueError(f"the moves cannot be written as a {whole} file; {_choices()}{pictures}")


def _require_content(suffix: str, content: str) -> None:
    """Refuse text in a.npy, or Parquet in a.csv. Any text may go in a.csv."""
    if suffix not in _FORMATS:
        return
    format = _FORMATS[suffix]
    promised = format if format in ("npy", "parquet") else "text"
    if content != promised:
        raise ValueError(
            f"a {suffix} file is read as {format}, so it cannot hold {content}; "
            f"use the format {format}, or another suffix"
        )


def _not_compressed_as(wanted: str, suffix: str) -> ValueError:
    return ValueError(
        f"a {suffix} file is not compressed as {wanted}; "
        f"end its name in .{wanted}, or do not compress"
    )


def _choices() -> str:
    return f"use .txt, {', '.join(_FORMATS)}, and to compress add .{', .'.join(COMPRESSIONS)}"


def _suffixes(path: str) -> tuple[str, str | None]:
    """Return the suffix that tells a file's content, and the compression that follows it."""
    stem, suffix = os.path.splitext(_finished(path.lower()))
    if suffix[1:] not in COMPRESSIONS:
        return suffix, None
    return os.path.splitext(_finished(stem))[1], suffix[1:]


def _finished(name: str) -> str:
    """Return a name without a temporary ending, and the numbers that go with that.

    >>> _finished("a.csv.tmp"), _finished("a.csv.4711.part2"), _finished("a.csv.20")
    ('a.csv', 'a.csv', 'a.csv.20')
    """
    stem, is_temporary = name, False
    while True:
        shorter, suffix = os.path.splitext(stem)
        word = suffix[1:].rstrip("0123456789-_")
        if not suffix or (word and word not in _TEMPORARY):
            return stem if is_temporary else name
        stem, is_temporary = shorter, is_temporary or bool(word)
