"""The exports that there are."""

from grader.exports.grades_csv import GRADES_CSV
from grader.exports.gradescope import GRADESCOPE
from grader.exports.junit import JUNIT
from grader.exports.protocol import Export
from grader.exports.results_json import RESULTS_JSON

EXPORTS: tuple[Export, ...] = (GRADES_CSV, RESULTS_JSON, JUNIT, GRADESCOPE)
