"""Files that are known by their first bytes, and are not what we read."""

from evaluators.formats.problems import reject

ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")

_ARCHIVES = {
    b"Rar!\x1a": "RAR",
    b"7z\xbc\xaf": "7z",
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ": "xz",
    b"BZh91AY": "bzip2",
    b"\x28\xb5\x2f\xfd": "Zstandard",
}
_DOCUMENTS = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "Office 97–2003 (.xls, .doc)",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"PAR1\x15": "Parquet",
    b"\x93NUMPY": "NumPy",
    b"\x80\x04\x95": "pickle",
    b"\x80\x05\x95": "pickle",
    b"<!DOCTYPE html": "HTML",
    b"<!doctype html": "HTML",
    b"<html": "HTML",
    b"<?xml": "XML",
}


def refuse_other_formats(head: bytes, name: str) -> None:
    if head[257:263] in (b"ustar\0", b"ustar "):
        reject("other-archive", name, format="tar")
    for code, formats in (("other-archive", _ARCHIVES), ("other-format", _DOCUMENTS)):
        for start, kind in formats.items():
            if head.startswith(start):
                reject(code, name, format=kind)
