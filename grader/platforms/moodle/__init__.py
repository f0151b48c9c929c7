"""Moodle."""

from grader.platforms.moodle import download, upload, worksheet
from grader.platforms.moodle.pairing import MoodlePairing
from grader.platforms.protocol import GradebookForm, Platform
from grader.wording import message

MOODLE = Platform(
    name=download.NAME,
    owns=download.owns,
    submissions=download.submissions,
    gradebook=GradebookForm(
        described=message("moodle_worksheet"),
        is_header=worksheet.is_header,
        read=worksheet.read,
        pairing=MoodlePairing,
        write=upload.write,
        upload_step=upload.upload_step,
        keeps_marks=True,
    ),
    feedback_name=upload.feedback_name,
)
