name: Check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
{% for step in github_steps %}
      {{ step|indent(6) }}
{% endfor %}
      - run: pip install -r requirements.txt
      - run: grader check --junit reports/junit.xml
