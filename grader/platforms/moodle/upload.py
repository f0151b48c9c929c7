"""How Moodle takes a worksheet and a zip of feedback back."""

import re

from grader.intake.submission import Submission
from grader.results.gradebook import Gradebook
from grader.wording import Message, message

_MAX_NAME_BYTES = 100
_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}


def feedback_name(submission: Submission) -> str:
    """Returns a page's name, by whose first number Moodle delivers it. Empty if it could not."""
    if not (submission.label and submission.number):
        return ""
    name = re.sub(r"[^\w ,.'()-]|_", " ", submission.label).lstrip(" .-'")
    name = " ".join(name.replace("..", " ").split())
    name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
    return f"{name or 'Student'}_{submission.number}_assignsubmission_file_/feedback.html"


def upload_step(book: Gradebook, file: str) -> Message:
    step, separator = message("upload_moodle", file=file), _SEPARATORS[book.table.separator]
    if (book.table.encoding, separator) == ("utf-8", "comma"):
        return step
    encoding = book.table.encoding.upper().replace("CP", "WINDOWS-").replace("16-", "16")
    return message("upload_form", step=step, encoding=encoding, separator=message(separator))
