"""Canvas."""

from grader.platforms.canvas import download, gradebook
from grader.platforms.canvas.pairing import CanvasPairing
from grader.platforms.protocol import GradebookForm, Platform

CANVAS = Platform(
    name=download.NAME,
    owns=download.owns,
    submissions=download.submissions,
    is_sure=download.is_sure,
    gradebook=GradebookForm(
        described="Canvas's gradebook, with Student and ID",
        is_header=gradebook.is_header,
        read=gradebook.read,
        pairing=CanvasPairing,
        upload_step=gradebook.upload_step,
    ),
)
