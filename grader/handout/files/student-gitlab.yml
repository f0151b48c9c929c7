check:
  image: python:{{ versions.Python }}-bookworm
  before_script:
{% for test, packages in debian %}
    - {{ test }} || (apt-get update -qq && apt-get install -y -qq {{ packages }})
{% endfor %}
  script:
    - pip install -r requirements.txt
    - grader check --junit reports/junit.xml
  artifacts:
    when: always
    reports:
      junit: reports/junit.xml
