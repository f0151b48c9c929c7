"""Moodle."""

from grader.platforms.moodle import download, upload, worksheet
from grader.platforms.moodle.pairing import MoodlePairing
from grader.platforms.protocol import GradebookForm, Platform

MOODLE = Platform(
    name=download.NAME,
    owns=download.owns,
    submissions=download.submissions,
    gradebook=GradebookForm(
        described="Moodle's grading worksheet, with the columns Identifier and Grade "
        "(ID and Bewertung)",
        is_header=worksheet.is_header,
        read=worksheet.read,
        pairing=MoodlePairing,
        upload_step=upload.upload_step,
    ),
    feedback_name=upload.feedback_name,
)
