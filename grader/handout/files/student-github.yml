{% with job="check", minutes=15 %}{% include "github-job.yml" %}{% endwith %}
      - run: pip install -r requirements.txt
      - run: grader check --junit reports/junit.xml
