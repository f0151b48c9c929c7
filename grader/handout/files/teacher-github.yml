# Keep this repository private: it holds the answers, and its logs and reports hold marks.
{% with job="grade", minutes=60 %}{% include "github-job.yml" %}{% endwith %}
      - run: pip install -r ci/requirements.txt
      - run: grader verify --junit reports/verify.xml
      - run: grader grade --junit reports/grade.xml
        if: hashFiles('submissions/**') != ''
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: reports/
          retention-days: 30
    env:
      # Optional. An empty secret leaves the seed in tasks.yaml in force.
      GRADER_SEED: {{ "${{ secrets.GRADER_SEED }}" }}
