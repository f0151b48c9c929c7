"""The platforms that there are."""

from grader.platforms.blackboard import BLACKBOARD
from grader.platforms.canvas import CANVAS
from grader.platforms.ilias import ILIAS
from grader.platforms.moodle import MOODLE
from grader.platforms.protocol import Platform

PLATFORMS: tuple[Platform, ...] = (MOODLE, BLACKBOARD, CANVAS, ILIAS)
"""Those whose names are the most telling come first."""
GRADEBOOKS = {platform.name: platform.gradebook for platform in PLATFORMS if platform.gradebook}


def platform_named(name: str | None) -> Platform | None:
    return next((each for each in PLATFORMS if each.name == name), None)
