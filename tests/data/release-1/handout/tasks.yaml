# The students' copy of a course. `grader check` and `pytest` read practice/answer-key.json.
handout: 1
title: "Steine"
