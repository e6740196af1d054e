"""What a path's name asks for, and the names that would misdescribe the file."""

import io
import os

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


def path_of(file: object) -> str | None:
    """Return the path that a source or destination is, or None for an open file."""
    # Some libraries' open files are path-like too, and py.path has a write().
    if isinstance(file, str | bytes | os.PathLike) and not isinstance(file, io.IOBase):
        return os.fsdecode(file)
    return None


def compression_of(file: object) -> str:
    """Return a path's suffix if it names a compression, or else ""."""
    suffix = _last_suffix(path_of(file) or "")
    if not suffix:
        return ""
    from .._render.compression import COMPRESSIONS

    return suffix if suffix in COMPRESSIONS else ""


def default_format(file: object) -> str:
    """Return the name of the format that a destination gets by default.

    >>> default_format("moves.CSV.gz"), default_format("moves.txt")
    ('csv', 'htower')
    """
    suffix = _content_suffix(file)
    if suffix in _OTHER_TEXTS.split():
        raise ValueError(f"no format is made for {suffix} files; give your own, or {_choices()}")
    return _FORMATS.get(suffix, "htower")


def require_writable(file: object, content: str) -> None:
    """Refuse a path whose name promises other than its `content`: text, npy or parquet."""
    suffix, compression = _content_suffix(file), compression_of(file)
    compressed_twice = compression and compression_of(f"name{suffix}")
    if suffix in _OTHER_KINDS.split() or compressed_twice:
        pictures = "; `hanoi-c show` and svg() draw pictures" if suffix == ".svg" else ""
        raise ValueError(
            f"the moves cannot be written as a {suffix}{compression} file; {_choices()}{pictures}"
        )
    if content == "parquet" and compression:
        raise ValueError(f"Parquet is compressed within, and unreadable in {compression}; drop it")
    promised = _FORMATS[suffix] if suffix in (".npy", ".parquet") else "text"
    if suffix in _FORMATS and content != promised:
        raise ValueError(
            f"a {suffix} file is read as {_FORMATS[suffix]}; choose that format, or another name"
        )


def _choices() -> str:
    from .._render.compression import COMPRESSIONS

    return f"use .txt, {', '.join(_FORMATS)}, and to compress add {', '.join(COMPRESSIONS)}"


def _content_suffix(file: object) -> str:
    """Return the suffix that comes before any compression's."""
    return _last_suffix((path_of(file) or "").lower().removesuffix(compression_of(file)))


def _last_suffix(path: str) -> str:
    _, suffix = os.path.splitext(path)
    return suffix.lower()
