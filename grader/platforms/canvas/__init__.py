"""Canvas."""

from grader.platforms.canvas import download, gradebook
from grader.platforms.canvas.pairing import CanvasPairing
from grader.platforms.protocol import GradebookForm, Platform
from grader.wording import message

CANVAS = Platform(
    name=download.NAME,
    owns=download.owns,
    submissions=download.submissions,
    is_sure=download.is_sure,
    gradebook=GradebookForm(
        described=message("canvas_gradebook"),
        is_header=gradebook.is_header,
        read=gradebook.read,
        pairing=CanvasPairing,
        write=gradebook.write,
        upload_step=gradebook.upload_step,
    ),
)
