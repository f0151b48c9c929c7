check:
  image: python:3.11-bookworm
  before_script:
    - command -v javac || (apt-get update -qq && apt-get install -y -qq default-jdk-headless)
  script:
    - pip install -r requirements.txt
    - grader check --junit reports/junit.xml
  artifacts:
    when: always
    reports:
      junit: reports/junit.xml
