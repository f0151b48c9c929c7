check:
  image: python:{{ python }}-bookworm
  before_script:
    - command -v javac || (apt-get update -qq && apt-get install -y -qq default-jdk-headless)
  script:
    - python -m pip install -r requirements.txt
    - python -m grader check --junit reports/junit.xml
  artifacts:
    when: always
    reports:
      junit: reports/junit.xml
