# Keep this repository private: it holds the answers, and its logs and reports hold marks.
# A CI variable GRADER_SEED overrides the seed in tasks.yaml.
grade:
  image: python:{{ versions.Python }}-bookworm
  before_script:
{% for test, packages in debian %}
    - {{ test }} || (apt-get update -qq && apt-get install -y -qq {{ packages }})
{% endfor %}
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
