{% with job="check" %}{% include "gitlab-job.yml" %}{% endwith %}
  script:
    - pip install -r requirements.txt
    - grader check --junit reports/junit.xml
  artifacts:
    when: always
    reports:
      junit: reports/junit.xml
