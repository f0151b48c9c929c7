name: {{ job|capitalize }}
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  {{ job }}:
    runs-on: ubuntu-latest
    timeout-minutes: {{ minutes }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
{% for step in github_steps %}
      {{ step|indent(6) }}
{% endfor %}
