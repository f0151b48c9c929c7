"""Knows a page of ours by how it begins, which is the same since the first release."""

import re

_START = re.compile(
    rb'<!doctype html>\s*<html lang="\w+">\s*<head>\s*<meta charset="utf-8">\s*'
    rb'<meta name="viewport" [^>]*>\s*<meta http-equiv="Content-Security-Policy" '
    rb"content=\"default-src 'none'; style-src 'unsafe-inline'; [^>]*>\s*"
    rb'<link rel="icon" href="data:,">'
)


def is_page(data: bytes) -> bool:
    return bool(_START.match(data))
