# Keep this repository private: it holds the answers, and its logs and reports hold marks.
name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
{% for step in github_steps %}
      {{ step|indent(6) }}
{% endfor %}
      - run: pip install -r ci/requirements.txt
      - run: grader verify --junit reports/verify.xml
      - run: grader grade --junit reports/grade.xml
        if: hashFiles('submissions/**') != ''
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: reports/
          retention-days: 30
    env:
      # Optional. An empty secret leaves the seed in tasks.yaml in force.
      GRADER_SEED: {{ "${{ secrets.GRADER_SEED }}" }}
