"""Puts the YAML parser's complaints, which come only as English text, into our own words."""

import yaml

from grader.wording import first_worded, told

_COMPLAINTS = {
    "mapping values are not allowed": "yaml_says_colon",
    "sequence entries are not allowed": "yaml_says_dash",
    "mapping keys are not allowed": "yaml_says_question_mark",
    "cannot start any token": "yaml_says_odd_start",
    "found a tab character": "yaml_says_tab",
    "could not find expected ':'": "yaml_says_no_colon",
    "found unexpected ':'": "yaml_says_stray_colon",
    "expected ',' or ']'": "yaml_says_no_bracket",
    "expected ',' or '}'": "yaml_says_no_brace",
    "expected '-' indicator": "yaml_says_no_dash",
    "expected key": "yaml_says_no_key",
    "node content": "yaml_says_no_value",
    "unexpected end of stream": "yaml_says_no_end",
    "unexpected document": "yaml_says_marker",
    "unknown escape character": "yaml_says_escape",
    "hexdecimal number": "yaml_says_escape_code",
    "alphabetic or numeric character": "yaml_says_no_name",
    "comment or line break": "yaml_says_after_bar",
    "<document start>": "yaml_says_after_end",
}
"""Each sentence's key, by the words that tell the complaint."""


def syntax_cause(error: yaml.MarkedYAMLError) -> str:
    complaint = error.problem or ""
    key = next((key for sign, key in _COMPLAINTS.items() if sign in complaint), "yaml_says_other")
    cause = told("yaml_invalid", cause=told(key, complaint=complaint))
    if not (error.context and error.context_mark):
        return cause
    construct = "_".join(error.context.split()[-2:])  # As in "while parsing a flow mapping".
    context = told(first_worded((f"yaml_in_{construct}", "yaml_in_other")))
    return told("yaml_within", cause=cause, context=context, line=error.context_mark.line + 1)
