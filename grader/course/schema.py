"""The JSON Schema of `tasks.yaml`, with which editors complete and check the file."""

import json

from grader.course.model import Settings

SCHEMA_FILE = "tasks.schema.json"


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(schema | Settings.model_json_schema(), indent=2) + "\n"
