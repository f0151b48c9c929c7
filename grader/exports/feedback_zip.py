"""Moodle's feedback zip: one page a student or team, named as in the download."""

import io
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress

from grader.intake.entries import DAMAGE
from grader.intake.submission import Submission

FEEDBACK_ZIP = "feedback.zip"
_MAX_NAME_BYTES = 100


def feedback_name(submission: Submission) -> str:
    """Empty if Moodle could not deliver it. It goes by the number after the first underscore."""
    if not (submission.label and submission.number):
        return ""
    name = re.sub(r"[^\w ,.'()-]|_", " ", submission.label).lstrip(" .-'")
    name = (
        " ".join(name.replace("..", " ").split()).encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
    )
    return f"{name or 'Student'}_{submission.number}_assignsubmission_file_/feedback.html"


def feedback_zip(pages: Mapping[str, bytes]) -> bytes:
    """The same pages give the same bytes, so that an unchanged zip is not written again."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, page in sorted(pages.items()):
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, page, zipfile.ZIP_DEFLATED, compresslevel=1)
    return data.getvalue()


def pages_in(data: bytes, names: set[str]) -> dict[str, bytes]:
    with suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in names.intersection(archive.namelist())}
    return {}
