#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"
export DEBIAN_FRONTEND=noninteractive

install() { apt-get update -qq && apt-get install -y -qq --no-install-recommends "$@"; }
is_fit() { "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11, 0, "final"))' 2> /dev/null; }

# Gradescope's own harness needs the system's python3 as it is, so another goes beside it.
python=python{{ versions.Python }}
is_fit "$python" || ! is_fit python3 || python=python3
is_fit "$python" || install "$python" "$python-venv" || true
if ! is_fit "$python"; then
  install software-properties-common gpg-agent
  add-apt-repository -y ppa:deadsnakes/ppa
  install "$python" "$python-venv"
fi
{% for test, packages in debian %}
{{ test }} > /dev/null 2>&1 || install {{ packages }} libseccomp2
{% endfor %}

"$python" -m venv ../venv
../venv/bin/python -m pip install --quiet --requirement requirements.txt
chmod 700 .
