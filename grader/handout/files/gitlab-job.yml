{{ job }}:
  image: python:{{ versions.Python }}-bookworm
  before_script:
{% for test, packages in debian %}
    - {{ test }} || (apt-get update -qq && apt-get install -y -qq {{ packages }})
{% endfor %}
