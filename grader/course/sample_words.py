"""Puts the sample course's titles and comments into another language. Its code stays."""

from grader.wording import catalogue


def in_language(text: str, lang: str) -> str:
    """Returns a file of the sample course with the catalogue's `in_sample_` texts replaced."""
    for key, english in catalogue("en").items():
        if key.startswith("in_sample_"):
            text = text.replace(english, catalogue(lang)[key])
    return text
