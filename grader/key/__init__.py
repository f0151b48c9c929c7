"""The answer key: a course's cases as language-neutral data, and its file."""
