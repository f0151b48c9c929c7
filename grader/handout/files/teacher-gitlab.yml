# Keep this repository private: it holds the answers, and its logs and reports hold marks.
# A CI variable GRADER_SEED overrides the seed in tasks.yaml.
{% with job="grade" %}{% include "gitlab-job.yml" %}{% endwith %}
  script:
    - pip install -r ci/requirements.txt
    - grader verify --junit reports/verify.xml
    - if [ -d submissions ]; then grader grade --junit reports/grade.xml; fi
  artifacts:
    when: always
    expire_in: 30 days
    paths: [reports/]
    reports:
      junit: reports/*.xml
